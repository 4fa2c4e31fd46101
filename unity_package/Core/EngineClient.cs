using System;
using System.Collections.Generic;
using System.Linq;
using HandCue.Protocol;
using HandCue.Transport;

namespace HandCue
{
    public enum ConnectionState
    {
        Stopped,
        Connecting,
        Connected,

        /// <summary>The connection broke or could not be made. The client keeps trying.</summary>
        Unreachable,

        /// <summary>The engine speaks another version of the protocol. The client waits for a different one.</summary>
        Incompatible,

        /// <summary>A pairing is missing, wrong or revoked, or the engine is full. With an engine to ask, it asks once a second.</summary>
        Refused,
    }

    /// <summary>
    /// Streams frames to the engine and raises its events. Use it from one thread: no call waits for the network,
    /// and events are raised only inside <see cref="Poll"/> and <see cref="Disconnect"/>. It reconnects by itself,
    /// and when a connection is lost it closes every open gesture, grab and rotation as the engine would have.
    /// </summary>
    public sealed class EngineClient : IDisposable
    {
        public const float DefaultSensitivity = 0.5f;

        const string k_Stopped = "Not connected.";

        readonly MessageEncoder m_Encoder = new MessageEncoder();
        readonly OpenEvents m_OpenEvents = new OpenEvents();
        readonly Dictionary<long, Action<EngineMessage>> m_Requests = new Dictionary<long, Action<EngineMessage>>();
        readonly PictureWindow m_Pictures = new PictureWindow();
        readonly Dial m_Dial;
        EngineLink m_Link;
        Outbox m_Outbox;
        Route m_Route;
        string m_LastLimit;
        string[] m_Gestures;
        float m_Sensitivity = DefaultSensitivity;
        double m_LastTime;

        // The client's own acks count down from −1, which leaves the rest to the caller.
        long m_OwnAck;

        public EngineClient() : this(Dialer.Connect) { }

        internal EngineClient(Dial dial) => (m_Dial, taught) = (dial, new TaughtGestures(this));

        public event Action<HandEvent> eventReceived;

        /// <summary><see cref="state"/> or <see cref="status"/> changed.</summary>
        public event Action statusChanged;

        /// <summary>The engine objected to something, in a sentence for the developer. The connection carries on.</summary>
        public event Action<string> errorReceived;

        public ConnectionState state { get; private set; }

        /// <summary>The state as a sentence, with the remedy if something is wrong.</summary>
        public string status { get; private set; } = k_Stopped;

        /// <summary>The connected engine, or null.</summary>
        public EngineInfo engine { get; private set; }

        /// <summary>The latest <c>ack</c> that the engine returned. Its events have all been raised.</summary>
        public long? acknowledged { get; private set; }

        /// <summary>The app's own gestures.</summary>
        public TaughtGestures taught { get; }

        /// <summary>Whether a picture would be sent now. Ask before going to the trouble of encoding one.</summary>
        public bool wantsPicture => engine != null && engine.acceptsPictures && m_Pictures.hasRoom;

        /// <summary>Why the engine refused the latest picture, or null.</summary>
        public string pictureProblem { get; private set; }

        /// <summary>How many pictures are on their way, or with the engine.</summary>
        public int picturesPending => m_Pictures.count;

        /// <summary>Starts connecting in the background, leaving any earlier engine. Only loopback ever gets plain text.</summary>
        /// <param name="host">Loopback, or another computer, which needs a pairing and takes the place of its address.</param>
        /// <param name="port">The engine's port on loopback.</param>
        /// <param name="pairing">Optional. Its engine is used whenever none answers on loopback.</param>
        /// <exception cref="ArgumentException">The host or the port is not valid.</exception>
        public void Connect(string host = HandCueInfo.DefaultHost, int port = HandCueInfo.DefaultPort, Pairing pairing = null)
        {
            if (!Route.IsHost(host))
                throw new ArgumentException($"'{host}' is not a host. Give a name or an IP address alone, such as {HandCueInfo.DefaultHost}.");
            if (!Route.IsPort(port))
                throw new ArgumentException($"{port} is not a port. Give one from 1 to {ushort.MaxValue}.");

            Disconnect();
            var routes = Route.To(host, port, pairing);
            if (routes.Length > 0)
            {
                Start(routes);
                return;
            }
            Enter(ConnectionState.Refused,
                $"{host} is reached only with encryption, which needs a pairing. Press Pair or Import in Window > HandCue, " +
                $"or set the rig's Host back to {HandCueInfo.DefaultHost}.");
        }

        /// <summary>Starts connecting to a paired engine over TLS, and never to any other.</summary>
        public void ConnectPaired(Pairing pairing)
        {
            var route = Route.Paired(pairing ?? throw new ArgumentNullException(nameof(pairing)));
            Disconnect();
            Start(route);
        }

        /// <summary>Says goodbye and stops the threads, within 200 ms. It may connect again afterwards.</summary>
        public void Disconnect()
        {
            if (state == ConnectionState.Stopped)
                return;
            m_Outbox?.TryPost(m_Encoder.Bye());
            m_Link?.Dispose();
            m_Link = null;
            m_Outbox = null;
            Enter(ConnectionState.Stopped, k_Stopped);
        }

        public void Dispose() => Disconnect();

        /// <summary>Chooses what the engine listens for, on this connection and later ones.</summary>
        /// <param name="gestures">The names to report; null for all. Grabs and rotations are always reported.</param>
        /// <param name="sensitivity">From 0, which fires least, to 1.</param>
        public void Configure(IEnumerable<string> gestures, float sensitivity = DefaultSensitivity)
        {
            if (!(sensitivity >= 0f && sensitivity <= 1f))
                throw new ArgumentOutOfRangeException(nameof(sensitivity), sensitivity, "Sensitivity runs from 0 to 1.");
            m_Gestures = gestures?.ToArray();
            m_Sensitivity = sensitivity;
            if (state == ConnectionState.Connected)
                SendSettings();
        }

        /// <summary>Queues a frame. False if it was dropped, because there is no connection or the link has stalled.</summary>
        /// <param name="frame">The frame, which is copied.</param>
        /// <param name="ack">A number, not negative, that appears in <see cref="acknowledged"/> once the engine has dealt with it.</param>
        public bool Send(HandFrame frame, long? ack = null)
        {
            m_LastTime = frame.time;
            if (state != ConnectionState.Connected)
                return false;
            if (frame.recentered)
                m_Outbox.TryPost(m_Encoder.Recenter());
            return m_Outbox.TryPost(m_Encoder.Frame(frame, ack), droppable: true);
        }

        /// <summary>Queues a copy of a picture, behind any joints. False if it was dropped: see <see cref="wantsPicture"/>.</summary>
        /// <exception cref="ArgumentException">The JPEG is empty or too large.</exception>
        public bool Send(in Picture picture)
        {
            if (picture.jpeg.Count is 0 or > Picture.MaxBytes)
                throw new ArgumentException($"The JPEG has {picture.jpeg.Count} bytes. Give one of 1 to {Picture.MaxBytes}.", nameof(picture));
            if (!wantsPicture)
                return false;
            m_LastTime = Math.Max(m_LastTime, picture.time);
            m_Outbox.PostPicture(m_Encoder.Image(picture, --m_OwnAck));
            m_Pictures.NoteSent(m_OwnAck);
            return true;
        }

        /// <summary>Ends the stream, so that the engine settles whatever is pending. The next frame begins a new one.</summary>
        public void Finish(long? ack = null)
        {
            if (state == ConnectionState.Connected)
                m_Outbox.TryPost(m_Encoder.Finish(ack));
        }

        /// <summary>Raises the events that have arrived. Call it once per rendered frame.</summary>
        public void Poll()
        {
            while (m_Link != null && m_Link.TryTake(out var notice))
            {
                if (notice.handEvent.HasValue)
                {
                    Raise(notice.handEvent.Value);
                }
                else if (notice.message.HasValue)
                {
                    Handle(notice.message.Value);
                }
                else
                {
                    (m_Outbox, m_Route) = (notice.opened, notice.route);
                    if (m_Outbox != null)
                        SayHello();
                    else
                        Enter(notice.isRefusal ? ConnectionState.Refused : ConnectionState.Unreachable, notice.failure);
                }
            }
        }

        /// <summary>Sends a message of an optional type. It gets exactly one answer, which is an error if it cannot be sent.</summary>
        internal void Request(string type, Func<MessageEncoder, long, ArraySegment<byte>> encode, Action<EngineMessage> answered)
        {
            var message = encode(m_Encoder, --m_OwnAck);
            if (state != ConnectionState.Connected)
            {
                answered(EngineMessage.Error(status));
            }
            else if (!engine.features.Contains(type))
            {
                answered(EngineMessage.Error($"Engine {engine.version} does not accept `{type}`. Update it, from Window > HandCue."));
            }
            else if (message.Count > ZmtpDealer.MaxMessageSize)
            {
                answered(EngineMessage.Error("That is over 8 MiB of takes. Give fewer or shorter ones."));
            }
            else
            {
                m_Requests.Add(m_OwnAck, answered);
                m_Outbox.TryPost(message);
            }
        }

        internal void Complain(string error) => errorReceived?.Invoke(error);

        void Start(params Route[] routes)
        {
            m_Link = new EngineLink(routes, m_Dial);
            m_Link.Start();
            Enter(ConnectionState.Connecting, $"Connecting to {string.Join<Route>(" or ", routes)}.");
        }

        // The gestures are named only after the app's own have been defined.
        void SayHello() => m_Outbox.TryPost(m_Encoder.Hello($"Unity {HandCueInfo.Version}", Array.Empty<string>(), m_Sensitivity));

        void SendSettings() => m_Outbox?.TryPost(m_Encoder.Configure(m_Gestures, m_Sensitivity));

        void Raise(in HandEvent handEvent)
        {
            m_OpenEvents.Note(handEvent);
            eventReceived?.Invoke(handEvent);
        }

        void Handle(in EngineMessage message)
        {
            engine?.Update(message);
            if (message.ack < 0 && message.code != "no_session")
            {
                if (m_Requests.Remove(message.ack.Value, out var answered))
                    answered(message);
                else
                    HandlePictureAnswer(message);
            }
            else
            {
                // A frame that the engine refused has been dealt with too.
                acknowledged = message.ack >= 0 ? message.ack : acknowledged;
                if (message.type is "welcome" or "error")
                    HandleStatus(message);
            }
        }

        // What is wrong with one picture is usually wrong with thirty a second, so it is said once.
        void HandlePictureAnswer(in EngineMessage answer)
        {
            m_Pictures.NoteAnswered(answer.ack.Value);
            if (answer.dropped || answer.message == pictureProblem)
                return;
            pictureProblem = answer.message;
            if (pictureProblem != null)
                Complain(pictureProblem);
        }

        void HandleStatus(in EngineMessage message)
        {
            if (message.type == "welcome" && message.protocol == HandCueInfo.ProtocolVersion)
            {
                engine = new EngineInfo(message, m_Route.pairing == null);
                Enter(ConnectionState.Connected, $"Connected to engine {engine.version} at {m_Route}.");
            }
            else if (message.type == "welcome" || message.code == "version")
            {
                var older = message.protocol > HandCueInfo.ProtocolVersion ? "the Unity package" : "the engine, from Window > HandCue";
                Enter(ConnectionState.Incompatible,
                    $"The engine speaks protocol {message.protocol} and this package speaks {HandCueInfo.ProtocolVersion}. Update {older}.");
            }
            else if (message.code == "limit")
            {
                // Every frame over the limit may get the same answer.
                if (message.message != m_LastLimit)
                    Complain(m_LastLimit = message.message);
            }
            else if (message.code != "no_session")
            {
                Complain(message.message ?? message.code);
            }
            else if (state == ConnectionState.Connected)
            {
                // In any other state the error answers something sent before the latest hello.
                SayHello();
                Enter(ConnectionState.Connecting, $"Reconnecting to {m_Route}.");
            }
        }

        void Enter(ConnectionState newState, string newStatus)
        {
            var changed = newState != state || newStatus != status;
            state = newState;
            status = newStatus;
            if (newState == ConnectionState.Connected)
            {
                taught.SendAll();
                SendSettings();
            }
            else
            {
                CloseAll();
            }
            if (changed)
                statusChanged?.Invoke();
        }

        void CloseAll()
        {
            (engine, pictureProblem, m_LastLimit) = (null, null, null);
            m_Pictures.Clear();
            var unanswered = m_Requests.Values.ToList();
            m_Requests.Clear();
            while (m_OpenEvents.TryClose(m_LastTime, out var closing))
                eventReceived?.Invoke(closing);
            foreach (var answered in unanswered)
                answered(EngineMessage.Error("The connection was lost before the engine answered. Try again once it is back."));
        }
    }
}
