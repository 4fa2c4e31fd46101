using System;
using System.Text;

namespace HandCue.Protocol
{
    /// <summary>Writes MessagePack into one buffer, which is reused from message to message.</summary>
    sealed class MessagePackWriter
    {
        byte[] m_Buffer = new byte[1024];
        int m_Length;

        /// <summary>What was written since <see cref="Clear"/>. The next write invalidates it.</summary>
        public ArraySegment<byte> written => new ArraySegment<byte>(m_Buffer, 0, m_Length);

        public void Clear() => m_Length = 0;

        public void WriteMapHeader(int count) => WriteLength(count, 0x80, 15, 0xDE);

        public void WriteArrayHeader(int count) => WriteLength(count, 0x90, 15, 0xDC);

        public void Write(bool value) => WriteTagged(value ? 0xC3 : 0xC2, 0, 0);

        public void Write(double value) => WriteTagged(0xCB, BitConverter.DoubleToInt64Bits(value), 8);

        public void Write(long value)
        {
            if (value >= 0 && value <= 0x7F)
                WriteTagged((int)value, 0, 0);
            else
                WriteTagged(0xD3, value, 8);
        }

        public void Write(string value)
        {
            var size = Encoding.UTF8.GetByteCount(value);
            WriteLength(size, 0xA0, 31, 0xDA);
            var offset = Claim(size);
            Encoding.UTF8.GetBytes(value, 0, value.Length, m_Buffer, offset);
        }

        /// <summary>Writes a short ASCII string, such as a key, without the cost of an encoder.</summary>
        public void WriteName(string name)
        {
            var offset = Claim(1 + name.Length);
            m_Buffer[offset++] = (byte)(0xA0 | name.Length);
            foreach (var letter in name)
                m_Buffer[offset++] = (byte)letter;
        }

        /// <summary>Writes floats as one <c>bin</c>, in the machine's order: little-endian wherever Unity runs.</summary>
        public void WritePacked(float[] values, int count) => WriteBinary(values, 0, count * sizeof(float));

        public void Write(ArraySegment<byte> bytes) => WriteBinary(bytes.Array, bytes.Offset, bytes.Count);

        void WriteBinary(Array values, int start, int size)
        {
            if (size <= byte.MaxValue)
                WriteTagged(0xC4, size, 1);
            else
                WriteLength(size, 0, 0, 0xC5);
            var offset = Claim(size);
            Buffer.BlockCopy(values, start, m_Buffer, offset, size);
        }

        // In every family the tag of the 32-bit length follows that of the 16-bit one.
        void WriteLength(int length, int fixedTag, int fixedLimit, int tag16)
        {
            if (length <= fixedLimit)
                WriteTagged(fixedTag | length, 0, 0);
            else if (length <= ushort.MaxValue)
                WriteTagged(tag16, length, 2);
            else
                WriteTagged(tag16 + 1, length, 4);
        }

        void WriteTagged(int tag, long bigEndian, int size)
        {
            var offset = Claim(1 + size);
            m_Buffer[offset] = (byte)tag;
            for (var i = size; i > 0; i--, bigEndian >>= 8)
                m_Buffer[offset + i] = (byte)bigEndian;
        }

        int Claim(int size)
        {
            var offset = m_Length;
            m_Length += size;
            if (m_Length > m_Buffer.Length)
                Array.Resize(ref m_Buffer, 2 * m_Length);
            return offset;
        }
    }
}
