using System;

namespace HandCue
{
    /// <summary>
    /// One user's hands from end to end: frames go from a source to the engine, and its events drive grabs and
    /// commands. Use it from one thread.
    /// </summary>
    public sealed class Session : IDisposable
    {
        // A source that always has another frame must not hang the app.
        const int k_MaxFramesPerUpdate = 128;

        IHandSource m_Source;
        bool m_ListenForAll;
        float m_Sensitivity = EngineClient.DefaultSensitivity;
        bool m_SettingsChanged = true;

        public Session()
        {
            lesson = new Lesson(client);
            client.eventReceived += Route;
            commands.changed += () => m_SettingsChanged = true;
        }

        /// <summary>Every event, after grabs and commands have had it.</summary>
        public event Action<HandEvent> eventReceived;

        public EngineClient client { get; } = new EngineClient();

        public Grabbing grabbing { get; } = new Grabbing();

        public CommandSet commands { get; } = new CommandSet();

        /// <summary>Teaches gestures from the frames that are streamed.</summary>
        public Lesson lesson { get; }

        /// <summary>The latest frame. It is overwritten in place.</summary>
        public HandFrame frame { get; } = new HandFrame();

        /// <summary>Where frames come from, or null. Changing it ends the stream, which cancels any grab.</summary>
        public IHandSource source
        {
            get => m_Source;
            set
            {
                if (ReferenceEquals(value, m_Source))
                    return;
                m_Source = value;
                client.Finish();
                lesson.Cancel("The source of hands changed during the lesson.");
                frame.left.isTracked = frame.right.isTracked = false;
                grabbing.Track(frame);
            }
        }

        /// <summary>Whether the engine reports every gesture, instead of just those that the commands use.</summary>
        public bool listenForAll
        {
            get => m_ListenForAll;
            set
            {
                m_SettingsChanged |= value != m_ListenForAll;
                m_ListenForAll = value;
            }
        }

        /// <summary>How readily gestures fire. It is clamped to run from 0 to 1.</summary>
        public float sensitivity
        {
            get => m_Sensitivity;
            set
            {
                var clamped = float.IsNaN(value) ? EngineClient.DefaultSensitivity : Math.Clamp(value, 0f, 1f);
                m_SettingsChanged |= clamped != m_Sensitivity;
                m_Sensitivity = clamped;
            }
        }

        /// <summary>Streams the frames that are due, moves what is held and raises the events that have arrived.</summary>
        public void Update(double now)
        {
            if (m_SettingsChanged)
            {
                m_SettingsChanged = false;
                client.Configure(m_ListenForAll ? null : commands.gestures, m_Sensitivity);
            }
            for (var read = 0; read < k_MaxFramesPerUpdate && m_Source != null && m_Source.TryRead(now, frame); read++)
            {
                Stream();
                if (frame.time >= now)
                    break;
            }
            client.Poll();
        }

        /// <summary>Streams <see cref="frame"/> as it stands, for callers that fill it in themselves.</summary>
        /// <param name="ack">See <see cref="EngineClient.Send(HandFrame, long?)"/>.</param>
        public void Stream(long? ack = null)
        {
            frame.left.isTracked = frame.left.isTracked && frame.left.isComplete;
            frame.right.isTracked = frame.right.isTracked && frame.right.isComplete;
            client.Send(frame, ack);
            grabbing.Track(frame);
            lesson.Follow(frame);
        }

        /// <summary>Lets go of everything and disconnects.</summary>
        public void Dispose()
        {
            lesson.Cancel();
            client.Disconnect();
            source = null;
        }

        /// <summary>Acts on an event as if the engine had sent it, for tests and for events from elsewhere.</summary>
        public void Route(HandEvent handEvent)
        {
            if (handEvent.kind == HandEventKind.Gesture)
                commands.Handle(handEvent, lesson.isActive || grabbing.HeldSince(handEvent.hand, handEvent.start));
            else
                grabbing.Handle(handEvent);
            eventReceived?.Invoke(handEvent);
        }
    }
}
