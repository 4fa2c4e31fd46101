using System;
using System.IO;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Threading;
using HandCue.Protocol;

namespace HandCue.Transport
{
    /// <summary>One connected socket and the thread that writes to it. The thread that reads from it disposes of it.</summary>
    sealed class Connection : IDisposable
    {
        const int k_HeartbeatMilliseconds = 1000;
        const int k_SilenceMilliseconds = 3000;
        const int k_FlushMilliseconds = 50;

        // Defining many gestures swells a buffer far beyond what streaming needs.
        const int k_MaxKeptBytes = 1 << 20;

        readonly Socket m_Socket;
        Stream m_Stream;
        ZmtpDealer m_Dealer;
        volatile Thread m_Writer;
        int m_SocketClosed;

        public Connection(Socket socket)
        {
            m_Socket = socket;
            socket.NoDelay = true;
            socket.ReceiveTimeout = socket.SendTimeout = k_SilenceMilliseconds;
        }

        public Outbox outbox { get; } = new Outbox();

        /// <summary>Whether an exception means that the link broke, rather than that the code is wrong. Mono's TLS wraps its own.</summary>
        public static bool IsLinkFailure(Exception exception) =>
            exception is IOException or SocketException or ObjectDisposedException or AuthenticationException or AggregateException;

        /// <summary>Shakes hands, then starts sending whatever is posted to <see cref="outbox"/>.</summary>
        public void Open(Route route)
        {
            var plain = new NetworkStream(m_Socket);
            m_Stream = route.pairing != null ? PairedTls.Open(plain, route) : plain;
            m_Dealer = new ZmtpDealer(m_Stream);
            m_Dealer.Handshake();
            var writer = new Thread(WriteUntilClosed) { Name = "HandCue writer", IsBackground = true };
            writer.Start();
            m_Writer = writer;
        }

        /// <summary>Waits for a message, and throws if the link breaks or stays silent.</summary>
        public ArraySegment<byte> Receive() => m_Dealer.Receive();

        /// <summary>Sends what is queued if that is quick, and breaks the link, even mid-handshake. Any thread may call it.</summary>
        public void Close()
        {
            outbox.Close();
            m_Writer?.Join(k_FlushMilliseconds);
            CloseSocket();
        }

        public void Dispose()
        {
            Close();
            m_Writer?.Join();
            m_Stream?.Dispose();
        }

        void WriteUntilClosed()
        {
            var heartbeat = new MessageEncoder().Heartbeat();
            var frames = Outbox.NewBuffer();
            try
            {
                while (outbox.Take(ref frames, k_HeartbeatMilliseconds))
                {
                    if (frames.Length == 0)
                        ZmtpDealer.AppendMessage(frames, heartbeat);
                    m_Dealer.Write(frames);
                    if (frames.Capacity > k_MaxKeptBytes)
                        frames = Outbox.NewBuffer();
                }
            }
            catch (Exception exception) when (IsLinkFailure(exception))
            {
                // The reading thread then fails too, and it reports the loss.
                CloseSocket();
            }
        }

        void CloseSocket()
        {
            if (Interlocked.Exchange(ref m_SocketClosed, 1) == 1)
                return;
            try
            {
                // Closing alone does not wake a blocked read on every runtime.
                m_Socket.Shutdown(SocketShutdown.Both);
            }
            catch (Exception exception) when (IsLinkFailure(exception))
            {
                // The other end was first, so no read is blocked.
            }
            m_Socket.Close();
        }
    }
}
