using System;

namespace HandCue
{
    /// <summary>The hands that may issue a command.</summary>
    public enum CommandHand
    {
        Either,
        Left,
        Right,
    }

    /// <summary>
    /// One gesture as a command. Its events always come in whole runs: started then cancelled, or started, performed
    /// and ended.
    /// </summary>
    public sealed class Command
    {
        public const float DefaultCooldownSeconds = 0.3f;

        readonly OpenEvents m_Open = new OpenEvents();
        string m_Gesture;
        double m_LastPerformed = double.NegativeInfinity;
        double m_LastTime;

        public Command(string gesture) => m_Gesture = gesture;

        /// <summary>The engine's early guess. Use it for feedback, not to act.</summary>
        public event Action<HandEvent> started;

        /// <summary>The command itself, once per gesture.</summary>
        public event Action<HandEvent> performed;

        /// <summary>A performed gesture is over.</summary>
        public event Action<HandEvent> ended;

        /// <summary>A started gesture came to nothing.</summary>
        public event Action<HandEvent> cancelled;

        internal event Action gestureChanged;

        /// <summary>The gesture's name, such as <see cref="Gestures.SwipeLeft"/>.</summary>
        public string gesture
        {
            get => m_Gesture;
            set
            {
                if (value == m_Gesture)
                    return;
                m_Gesture = value;
                gestureChanged?.Invoke();
                Interrupt();
            }
        }

        public CommandHand hand { get; set; }

        /// <summary>How long after performing it ignores the gesture, from either hand.</summary>
        public float cooldownSeconds { get; set; } = DefaultCooldownSeconds;

        internal void Handle(in HandEvent handEvent, bool handIsBusy)
        {
            if (handEvent.name != m_Gesture)
                return;
            m_LastTime = handEvent.time;
            var reached = m_Open.PhaseOf(handEvent);
            if (reached == HandEventPhase.Performed)
            {
                if (handEvent.isFinal)
                    Raise(handEvent.In(HandEventPhase.Ended));
            }
            else if (handEvent.isFinal || handIsBusy || !Allows(handEvent))
            {
                if (reached.HasValue)
                    Raise(handEvent.In(HandEventPhase.Cancelled));
            }
            else
            {
                if (!reached.HasValue)
                    Raise(handEvent.In(HandEventPhase.Started));
                // A listener to started may have interrupted the command.
                if (handEvent.phase == HandEventPhase.Performed && m_Open.PhaseOf(handEvent).HasValue)
                {
                    m_LastPerformed = handEvent.time;
                    Raise(handEvent);
                }
            }
        }

        /// <summary>Closes whatever run is under way.</summary>
        internal void Interrupt()
        {
            while (m_Open.TryClose(m_LastTime, out var closing))
                Raise(closing);
        }

        bool Allows(in HandEvent handEvent)
        {
            var sinceLast = handEvent.time - m_LastPerformed;
            if (sinceLast >= 0 && sinceLast < cooldownSeconds)
                return false;
            return hand == CommandHand.Either || handEvent.hand == (hand == CommandHand.Left ? HandSide.Left : HandSide.Right);
        }

        void Raise(in HandEvent handEvent)
        {
            m_Open.Note(handEvent);
            var listeners = handEvent.phase switch
            {
                HandEventPhase.Started => started,
                HandEventPhase.Performed => performed,
                HandEventPhase.Ended => ended,
                _ => cancelled,
            };
            listeners?.Invoke(handEvent);
        }
    }
}
