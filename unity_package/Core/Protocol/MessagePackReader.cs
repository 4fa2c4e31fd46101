using System;
using System.Text;

namespace HandCue.Protocol
{
    /// <summary>Reads MessagePack. Anything truncated or of the wrong type is a <see cref="ProtocolException"/>.</summary>
    sealed class MessagePackReader
    {
        const byte k_Nil = 0xC0;

        readonly NameTable m_Names = new NameTable();
        byte[] m_Buffer;
        int m_Position;
        int m_End;

        public void Reset(ArraySegment<byte> message)
        {
            m_Buffer = message.Array;
            m_Position = message.Offset;
            m_End = message.Offset + message.Count;
        }

        /// <summary>Consumes the next value if it is nil.</summary>
        public bool TryReadNil()
        {
            if (Peek() != k_Nil)
                return false;
            m_Position++;
            return true;
        }

        public int ReadMapHeader() => TryReadMapHeader(out var count) ? count : throw Expected("a map");

        public int ReadArrayHeader() => TryReadArrayHeader(out var count) ? count : throw Expected("a list");

        public bool ReadBool() => m_Buffer[Take(1)] switch
        {
            0xC2 => false,
            0xC3 => true,
            _ => throw Expected("true or false"),
        };

        /// <summary>Reads any integer or float.</summary>
        public double ReadNumber()
        {
            int tag = m_Buffer[Take(1)];
            if (tag <= 0x7F || tag >= 0xE0)
                return (sbyte)tag;
            if (tag == 0xCA)
                return BitConverter.Int32BitsToSingle((int)ReadBigEndian(4));
            if (tag == 0xCB)
                return BitConverter.Int64BitsToDouble((long)ReadBigEndian(8));
            if (tag >= 0xCC && tag <= 0xCF)
                return ReadBigEndian(1 << (tag - 0xCC));
            if (tag < 0xD0 || tag > 0xD3)
                throw Expected("a number");
            var size = 1 << (tag - 0xD0);
            var unused = 64 - 8 * size;
            return (long)(ReadBigEndian(size) << unused) >> unused;
        }

        public string ReadString()
        {
            var size = ReadStringHeader();
            return Encoding.UTF8.GetString(m_Buffer, Take(size), size);
        }

        /// <summary>Reads a string that recurs, such as a key, and allocates only the first time.</summary>
        public string ReadName()
        {
            var size = ReadStringHeader();
            return m_Names.Get(m_Buffer, Take(size), size);
        }

        /// <summary>Passes over one value of any type. It counts instead of recursing, so depth costs no stack.</summary>
        public void Skip()
        {
            for (long pending = 1; pending > 0; pending--)
            {
                if (TryReadMapHeader(out var count))
                    pending += 2L * count;
                else if (TryReadArrayHeader(out count))
                    pending += count;
                else
                    SkipScalar();
            }
        }

        void SkipScalar()
        {
            int tag = Peek();
            if (IsString(tag))
            {
                Take(ReadStringHeader());
            }
            else if (tag == k_Nil || tag == 0xC2 || tag == 0xC3)
            {
                m_Position++;
            }
            else if (tag >= 0xC4 && tag <= 0xC9)
            {
                // bin and ext; an ext has a type byte after its length.
                Take(ReadLength(1 << ((tag - 0xC4) % 3)) + (tag >= 0xC7 ? 1 : 0));
            }
            else if (tag >= 0xD4 && tag <= 0xD8)
            {
                Take(2 + (1 << (tag - 0xD4)));
            }
            else
            {
                ReadNumber();
            }
        }

        static bool IsString(int tag) => (tag & 0xE0) == 0xA0 || (tag >= 0xD9 && tag <= 0xDB);

        int ReadStringHeader()
        {
            int tag = Peek();
            if (!IsString(tag))
                throw Expected("text");
            return tag >= 0xD9 ? ReadLength(1 << (tag - 0xD9)) : m_Buffer[Take(1)] & 0x1F;
        }

        bool TryReadMapHeader(out int count) => TryReadCount(0x80, 0xDE, out count);

        bool TryReadArrayHeader(out int count) => TryReadCount(0x90, 0xDC, out count);

        bool TryReadCount(int fixedTag, int tag16, out int count)
        {
            int tag = Peek();
            if ((tag & 0xF0) == fixedTag)
                count = m_Buffer[Take(1)] & 0x0F;
            else if (tag == tag16 || tag == tag16 + 1)
                count = ReadLength(tag == tag16 ? 2 : 4);
            else
                count = -1;
            return count >= 0;
        }

        // Reads a tag and the length after it. Nothing can have more elements than the message has bytes.
        int ReadLength(int size)
        {
            Take(1);
            var length = ReadBigEndian(size);
            return length <= (ulong)(m_End - m_Position) ? (int)length : throw Truncated();
        }

        ulong ReadBigEndian(int size)
        {
            ulong value = 0;
            for (var i = Take(size); i < m_Position; i++)
                value = (value << 8) | m_Buffer[i];
            return value;
        }

        byte Peek() => m_Position < m_End ? m_Buffer[m_Position] : throw Truncated();

        int Take(int size)
        {
            if (size > m_End - m_Position)
                throw Truncated();
            m_Position += size;
            return m_Position - size;
        }

        static ProtocolException Truncated() => new ProtocolException("a message was cut short");

        static ProtocolException Expected(string what) => new ProtocolException($"a message held something else in place of {what}");
    }
}
