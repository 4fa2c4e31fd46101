using System;
using System.Collections.Generic;
using System.Net.Sockets;
using System.Threading;
using HandCue.Protocol;

namespace HandCue.Transport
{
    /// <summary>One thing that happened on the link. It is exactly one of <c>opened</c>, <c>failure</c>, an event and a message.</summary>
    struct Notice
    {
        /// <summary>A connection opened, and this is where to post its messages.</summary>
        public Outbox opened;
        public Route route;

        /// <summary>The connection broke or could not be made, for this reason.</summary>
        public string failure;
        public bool isRefusal;

        public HandEvent? handEvent;
        public EngineMessage? message;
    }

    /// <summary>A thread that keeps a connection open, by the first route that works, and queues what arrives, in order.</summary>
    sealed class EngineLink : IDisposable
    {
        const int k_RetryMilliseconds = 100;
        const int k_RefusedRetryMilliseconds = 1000;
        const int k_JoinMilliseconds = 100;
        const int k_MaxNotices = 4096;

        readonly Route[] m_Routes;
        readonly Dial m_Dial;
        readonly Queue<Notice> m_Notices = new Queue<Notice>(256);
        readonly CancellationTokenSource m_Stop = new CancellationTokenSource();
        readonly Thread m_Thread;
        string m_LastFailure;

        public EngineLink(Route[] routes, Dial dial)
        {
            (m_Routes, m_Dial) = (routes, dial);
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
            Notice failure;
            do
            {
                failure = Try(m_Routes[0], out var opened);
                for (var next = 1; next < m_Routes.Length && !opened && !m_Stop.IsCancellationRequested; next++)
                    failure = Try(m_Routes[next], out opened);
                if (opened || failure.failure != m_LastFailure)
                    Post(failure);
                m_LastFailure = failure.failure;
            }
            while (!m_Stop.Token.WaitHandle.WaitOne(failure.isRefusal ? k_RefusedRetryMilliseconds : k_RetryMilliseconds));
        }

        // Uses a route for as long as it works, and gives the reason why it does not.
        Notice Try(Route route, out bool opened)
        {
            opened = false;
            try
            {
                using var socket = m_Dial(route, m_Stop.Token);
                using var connection = new Connection(socket);
                using var stopping = m_Stop.Token.Register(connection.Close);
                connection.Open(route);
                opened = true;
                Post(new Notice { opened = connection.outbox, route = route });
                Listen(connection);
                return new Notice { failure = NoEngine(route) };
            }
            catch (Exception exception) when (Connection.IsLinkFailure(exception))
            {
                return new Notice { failure = Explain(exception, route), isRefusal = exception is RefusalException };
            }
        }

        void Listen(Connection connection)
        {
            var decoder = new MessageDecoder();
            var events = new List<HandEvent>();
            var isWelcome = false;
            while (true)
            {
                var message = decoder.Decode(connection.Receive(), events);
                if (message.type == "bye")
                    return;
                isWelcome = message.type == "welcome" || (isWelcome && message.code != "no_session");
                // Dialing again also lets a balancer choose an engine that has room.
                if (message.code == "limit" && !isWelcome)
                    throw new RefusalException(message.message ?? "The engine is full.");
                foreach (var handEvent in events)
                    Post(new Notice { handEvent = handEvent });
                if (message.ack.HasValue || message.type is "welcome" or "error" or "offer")
                    Post(new Notice { message = message });
            }
        }

        static string NoEngine(Route route) => route.pairing == null
            ? $"No engine answers at {route}. Start one from Window > HandCue, or with `handcue serve`. " +
                "For a headset on USB, also press Connect Quest there."
            : $"No engine answers at {route}. Start one with Serve over Wi-Fi ticked in Window > HandCue, or with " +
                "`handcue serve --host 0.0.0.0`. Check its address, network and firewall. On USB, press Connect Quest instead.";

        static string Explain(Exception exception, Route route) => exception switch
        {
            RefusalException _ => exception.Message,
            ProtocolException _ => $"The program at {route} is not a working HandCue engine: {exception.Message}. Check the port.",
            SocketException { SocketErrorCode: SocketError.AccessDenied } =>
                "The app may not open sockets. Fix the internet permission under Project Setup in Window > HandCue, and build again.",
            SocketException { SocketErrorCode: SocketError.HostNotFound } =>
                $"The host name '{route.host}' is unknown. Check the rig's Host, or pair again with the computer's address.",
            _ => NoEngine(route),
        };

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
