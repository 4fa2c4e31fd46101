using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace HandCue.Harness
{
    /// <summary>Damages examples in a few random ways each. A seed gives the same results on every run.</summary>
    sealed class Mutator
    {
        // Bytes that mean something to one of the parsers: huge lengths, odd numbers, brackets, quotes and escapes.
        static readonly byte[][] k_Tokens = new[]
        {
            "\u00dd\u007f\u00ff\u00ff\u00ff", "\u00df\u00ff\u00ff\u00ff\u00ff", "\u00db\0\u00ff\u00ff\u00ff", "\u00c9\0\0\0\u0001", "\u00dc\0\u0020",
            "\u00cb\u007f\u00f8\0\0\0\0\0\0", "\u00cf\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff", "\u00c0", "\u00c1", "\u0091", "\u0081\u00a0",
            "\u0002\0\0\0\0\0\u007f\u00ff\u00ff", "\u0004\u0005\u0004PING", "\0", "\u00ff",
            "{", "}", "[", "]", "\"", "\\", "\\u", "\\ud800", "\\c", "\\x", ":", ",", ";", "\t", "\r", "\n", " ", "-", ".", "e38", "e999", "nan", "null", "0",
        }.Select(Encoding.GetEncoding("iso-8859-1").GetBytes).ToArray();

        readonly Random m_Random;
        readonly IReadOnlyList<byte[]> m_Examples;

        public Mutator(int seed, IReadOnlyList<byte[]> examples) => (m_Random, m_Examples) = (new Random(seed), examples);

        /// <summary>One example, changed.</summary>
        public byte[] Next()
        {
            var example = Pick(m_Examples);
            var bytes = example.ToList();
            do
                Change(bytes, m_Random.Next(bytes.Count + 1));
            while (m_Random.Next(2) == 0 || bytes.SequenceEqual(example));
            return bytes.ToArray();
        }

        T Pick<T>(IReadOnlyList<T> choices) => choices[m_Random.Next(choices.Count)];

        void Change(List<byte> bytes, int at)
        {
            var span = Math.Min(1 + m_Random.Next(1 << m_Random.Next(6)), bytes.Count - at);
            switch (m_Random.Next(8))
            {
                case 0 when span > 0: bytes[at] ^= (byte)(1 << m_Random.Next(8)); break;
                case 1 when span > 0: bytes[at] = (byte)m_Random.Next(256); break;
                case 2: bytes.RemoveRange(at, span); break;
                case 3: bytes.RemoveRange(at, bytes.Count - at); break;
                case 4: bytes.InsertRange(at, Enumerable.Repeat(bytes.GetRange(at, span), 1 << m_Random.Next(6)).SelectMany(run => run)); break;
                case 5: bytes.InsertRange(at, Pick(m_Examples).Skip(m_Random.Next(256)).Take(span)); break;
                case 6: bytes.RemoveRange(at, span); goto default;
                default: bytes.InsertRange(at, Pick(k_Tokens)); break;
            }
        }
    }
}
