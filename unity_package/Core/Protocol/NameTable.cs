using System.Collections.Generic;
using System.Text;

namespace HandCue.Protocol
{
    /// <summary>Turns UTF-8 into strings, and returns the same string for a short ASCII name that it has seen.</summary>
    sealed class NameTable
    {
        const int k_MaxNames = 1024;
        const int k_MaxLength = 64;

        readonly Dictionary<int, string> m_ByHash = new Dictionary<int, string>();

        public string Get(byte[] bytes, int offset, int size)
        {
            var hash = size;
            for (var i = 0; i < size; i++)
                hash = unchecked(hash * 131 + bytes[offset + i]);
            if (m_ByHash.TryGetValue(hash, out var name) && Matches(name, bytes, offset, size))
                return name;

            name = Encoding.UTF8.GetString(bytes, offset, size);
            if (size <= k_MaxLength && m_ByHash.Count < k_MaxNames)
                m_ByHash[hash] = name;
            return name;
        }

        static bool Matches(string name, byte[] bytes, int offset, int size)
        {
            if (name.Length != size)
                return false;
            for (var i = 0; i < size; i++)
            {
                if (name[i] != bytes[offset + i])
                    return false;
            }
            return true;
        }
    }
}
