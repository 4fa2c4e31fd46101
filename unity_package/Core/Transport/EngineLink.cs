using System;
using System.Collections.Generic;
using System.Net.Sockets;
using System.Threading;
using HandCue.Protocol;

namespace HandCue.Transport
{
    /// <summary>One thing that happened on the link. Exactly one field is set.</summary>
    struct Notice
    {
        /// <summary>A connection opened, and this is where to post its messages.</summary>
        public Outbox opened;

        /// <summary>The connection broke or could not be made, for this reason.</summary>
        public string failure;

        public HandEvent? handEvent;
        public EngineMessage? message;
    }

    /// <summary>A thread that keeps a connection to the engine open and queues what arrives, in order.</summary>
    sealed class EngineLink : IDisposable
    {
        const int k_RetryMilliseconds = 100;
        const int k_JoinMilliseconds = 100;
        const int k_MaxNotices = 4096;

        readonly string m_Host;
        readonly int m_Port;
        readonly Queue<Notice> m_Notices = new Queue<Notice>(256);
        readonly CancellationTokenSource m_Stop = new CancellationTokenSource();
        readonly Thread m_Thread;
        string m_LastFailure;

        public EngineLink(string host, int port)
        {
            m_Host = host;
            m_Port = port;
            m_Thread = new Thread(ReconnectUntilStopped) { Name = "HandCue reader", IsBackground = true };
        }

        public void Start() => m_Thread.Start();

        public bool TryTake(out Notice notice)
        {
            lock (m_Notices)
                return m_Notices.TryDequeue(out notice);
        }

        /// <summary>Stops within 150 ms. A thread that is stuck looking up a name ends by itself afterwards.</summary>
        public void Dispose()
        {
            m_Stop.Cancel();
            if (m_Thread.Join(k_JoinMilliseconds))
                m_Stop.Dispose();
        }

        void ReconnectUntilStopped()
        {
            do
            {
                try
                {
                    using var socket = Dialer.Connect(m_Host, m_Port, m_Stop.Token);
                    using var connection = new Connection(socket);
                    using (m_Stop.Token.Register(connection.Dispose))
                        Converse(connection);
                }
                catch (Exception exception) when (Connection.IsLinkFailure(exception))
                {
                    Fail(Explain(exception));
                }
            }
            while (!m_Stop.Token.WaitHandle.WaitOne(k_RetryMilliseconds));
        }

        void Converse(Connection connection)
        {
            connection.Open();
            m_LastFailure = null;
            Post(new Notice { opened = connection.outbox });

            var decoder = new MessageDecoder();
            var events = new List<HandEvent>();
            while (true)
            {
                var message = decoder.Decode(connection.Receive(), events);
                if (message.type == "bye")
                    break;
                foreach (var handEvent in events)
                    Post(new Notice { handEvent = handEvent });
                if (message.ack.HasValue || message.type is "welcome" or "error" or "offer")
                    Post(new Notice { message = message });
            }
            Fail(noEngine);
        }

        string noEngine =>
            $"No engine answers at {m_Host}:{m_Port}. Start one from Window > HandCue, or with `handcue serve`. " +
            "For a headset on USB, also press Connect Quest there.";

        string Explain(Exception exception) => exception switch
        {
            ProtocolException _ =>
                $"The program at {m_Host}:{m_Port} is not a working HandCue engine: {exception.Message}. Check the port.",
            SocketException { SocketErrorCode: SocketError.AccessDenied } =>
                "The app may not open sockets. Fix the internet permission under Project Setup in Window > HandCue, and build again.",
            SocketException { SocketErrorCode: SocketError.HostNotFound } =>
                $"The host name '{m_Host}' is unknown. Check the rig's Host.",
            _ => noEngine,
        };

        void Fail(string reason)
        {
            if (reason != m_LastFailure)
                Post(new Notice { failure = reason });
            m_LastFailure = reason;
        }

        // While the main thread is paused the queue fills, and then the engine's messages wait in its own.
        void Post(in Notice notice)
        {
            do
            {
                lock (m_Notices)
                {
                    if (m_Notices.Count < k_MaxNotices)
                    {
                        m_Notices.Enqueue(notice);
                        return;
                    }
                }
            }
            while (!m_Stop.Token.WaitHandle.WaitOne(k_RetryMilliseconds));
        }
    }
}
