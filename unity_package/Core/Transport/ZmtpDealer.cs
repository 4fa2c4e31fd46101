using System;
using System.IO;
using System.Text;
using HandCue.Protocol;

namespace HandCue.Transport
{
    /// <summary>
    /// The DEALER's side of ZMTP 3.1 with the NULL mechanism (ZeroMQ RFC 37), over any stream. It uses only the
    /// stream's byte[] overloads, because under Mono the Span ones allocate.
    /// </summary>
    sealed class ZmtpDealer
    {
        public const int MaxMessageSize = 8 << 20;

        const int k_More = 1, k_Long = 2, k_Command = 4;
        const int k_GreetingSize = 64, k_SignatureSize = 10, k_MechanismOffset = 12;
        const int k_MaxPingContext = 16;
        const string k_Ready = "\u0005READY", k_Ping = "\u0004PING", k_Pong = "\u0004PONG";
        const string k_SocketType = "\u000BSocket-Type\0\0\0\u0006";

        readonly Stream m_Stream, m_Input;
        readonly MemoryStream m_Reply = new MemoryStream();
        byte[] m_Buffer = new byte[4096];

        // Reading ahead turns a message's three reads into one. Under Mono each read of TLS allocates tens of kilobytes.
        public ZmtpDealer(Stream stream) => (m_Stream, m_Input) = (stream, new BufferedStream(stream));

        /// <summary>Appends one message to a buffer that is later given to <see cref="Write"/>.</summary>
        public static void AppendMessage(MemoryStream output, ArraySegment<byte> message) => AppendFrame(output, 0, message);

        /// <summary>Sends and empties a buffer of whole frames. It may be called while another thread receives.</summary>
        public void Write(MemoryStream frames)
        {
            lock (m_Stream)
                m_Stream.Write(frames.GetBuffer(), 0, (int)frames.Length);
            frames.SetLength(0);
        }

        /// <summary>Exchanges greetings and READY commands with a ROUTER.</summary>
        public void Handshake()
        {
            var greeting = new byte[k_GreetingSize];
            greeting[0] = 0xFF;
            Encoding.ASCII.GetBytes("\u007F\u0003\u0001NULL").CopyTo(greeting, k_SignatureSize - 1);
            m_Reply.Write(greeting, 0, greeting.Length);
            Write(m_Reply);

            // The padding and the as-server byte go unchecked: libzmq puts other values there than the RFC shows.
            Fill(0, k_SignatureSize + 1);
            if (m_Buffer[0] != 0xFF || m_Buffer[k_SignatureSize - 1] != 0x7F || m_Buffer[k_SignatureSize] < 3)
                throw new ProtocolException("it does not speak ZeroMQ 3");
            Fill(k_SignatureSize + 1, k_GreetingSize);
            if (!HasText("NULL\0", k_MechanismOffset, k_GreetingSize))
                throw new ProtocolException("it asks for a ZeroMQ security mechanism");

            WriteCommand(k_Ready + k_SocketType + "DEALER", 0, 0);
            var size = ReadFrame(out var isCommand);
            var ready = isCommand && HasText(k_Ready, 0, size) ? Encoding.ASCII.GetString(m_Buffer, 0, size) : "";
            if (ready.IndexOf(k_SocketType + "ROUTER", StringComparison.OrdinalIgnoreCase) < 0)
                throw new ProtocolException("it is not a ZeroMQ ROUTER");
        }

        /// <summary>Waits for the next message, answering pings meanwhile. The result is valid until the next call.</summary>
        public ArraySegment<byte> Receive()
        {
            while (true)
            {
                var size = ReadFrame(out var isCommand);
                if (!isCommand)
                    return new ArraySegment<byte>(m_Buffer, 0, size);
                var context = k_Ping.Length + sizeof(ushort);
                if (size >= context && HasText(k_Ping, 0, size))
                    WriteCommand(k_Pong, context, Math.Min(size - context, k_MaxPingContext));
            }
        }

        static void AppendFrame(MemoryStream output, int flags, ArraySegment<byte> body)
        {
            var isLong = body.Count > byte.MaxValue;
            output.WriteByte((byte)(isLong ? flags | k_Long : flags));
            for (var shift = isLong ? 56 : 0; shift >= 0; shift -= 8)
                output.WriteByte((byte)((long)body.Count >> shift));
            output.Write(body.Array, body.Offset, body.Count);
        }

        // Sends a command that ends with part of the frame last received.
        void WriteCommand(string text, int echoOffset, int echoSize)
        {
            var body = new byte[text.Length + echoSize];
            Encoding.ASCII.GetBytes(text, 0, text.Length, body, 0);
            Array.Copy(m_Buffer, echoOffset, body, text.Length, echoSize);
            AppendFrame(m_Reply, k_Command, new ArraySegment<byte>(body));
            Write(m_Reply);
        }

        int ReadFrame(out bool isCommand)
        {
            Fill(0, 2);
            int flags = m_Buffer[0];
            if ((flags & k_More) != 0)
                throw new ProtocolException("it sent a message of several parts");
            ulong size = m_Buffer[1];
            if ((flags & k_Long) != 0)
            {
                Fill(0, 7);
                for (var i = 0; i < 7; i++)
                    size = (size << 8) | m_Buffer[i];
            }
            if (size > MaxMessageSize)
                throw new ProtocolException($"it announced a message of {size} bytes, and the limit is {MaxMessageSize}");
            if ((int)size > m_Buffer.Length)
                m_Buffer = new byte[size];
            Fill(0, (int)size);
            isCommand = (flags & k_Command) != 0;
            return (int)size;
        }

        void Fill(int offset, int end)
        {
            while (offset < end)
            {
                var count = m_Input.Read(m_Buffer, offset, end - offset);
                offset += count > 0 ? count : throw new EndOfStreamException();
            }
        }

        bool HasText(string text, int offset, int end) =>
            offset + text.Length <= end && Encoding.ASCII.GetString(m_Buffer, offset, text.Length) == text;
    }
}
