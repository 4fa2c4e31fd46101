using System;
using UnityEngine;
using UnityEngine.Events;

namespace HandCue
{
    /// <summary>Runs something when a gesture is made. The engine listens for the gesture only while this is enabled.</summary>
    [AddComponentMenu("HandCue/Gesture Command")]
    public sealed class GestureCommand : RigClient
    {
        [SerializeField, GestureName, Tooltip("The gesture that issues the command.")]
        string m_Gesture = Gestures.ThumbsUp;

        [SerializeField, Tooltip("The hand that may issue it.")]
        CommandHand m_Hand = CommandHand.Either;

        [SerializeField, Min(0f), Tooltip("How long after performing it ignores the gesture.")]
        float m_CooldownSeconds = Command.DefaultCooldownSeconds;

        [SerializeField, Tooltip("The command itself, once per gesture.")]
        UnityEvent m_OnPerformed = new UnityEvent();

        [SerializeField, Tooltip("The engine's early guess. Use it for feedback, not to act.")]
        UnityEvent m_OnStarted = new UnityEvent();

        [SerializeField, Tooltip("A performed gesture is over.")]
        UnityEvent m_OnEnded = new UnityEvent();

        [SerializeField, Tooltip("A started gesture came to nothing.")]
        UnityEvent m_OnCancelled = new UnityEvent();

        Command m_Command;

        /// <inheritdoc cref="Command.started"/>
        public event Action<HandEvent> started;

        /// <inheritdoc cref="Command.performed"/>
        public event Action<HandEvent> performed;

        /// <inheritdoc cref="Command.ended"/>
        public event Action<HandEvent> ended;

        /// <inheritdoc cref="Command.cancelled"/>
        public event Action<HandEvent> cancelled;

        public UnityEvent onStarted => m_OnStarted;

        public UnityEvent onPerformed => m_OnPerformed;

        public UnityEvent onEnded => m_OnEnded;

        public UnityEvent onCancelled => m_OnCancelled;

        /// <inheritdoc cref="Command.gesture"/>
        public string gesture
        {
            get => m_Gesture;
            set => command.gesture = m_Gesture = value;
        }

        public CommandHand hand
        {
            get => m_Hand;
            set => command.hand = m_Hand = value;
        }

        /// <inheritdoc cref="Command.cooldownSeconds"/>
        public float cooldownSeconds
        {
            get => m_CooldownSeconds;
            set => command.cooldownSeconds = m_CooldownSeconds = value;
        }

        Command command => m_Command ??= CreateCommand();

        protected override void Attach(Session session) => session.commands.Add(command);

        protected override void Detach(Session session) => session.commands.Remove(command);

        void OnValidate()
        {
            if (m_Command != null)
                (gesture, hand, cooldownSeconds) = (m_Gesture, m_Hand, m_CooldownSeconds);
        }

        static void Raise(UnityEvent wired, Action<HandEvent> subscribed, HandEvent handEvent)
        {
            wired.Invoke();
            subscribed?.Invoke(handEvent);
        }

        Command CreateCommand()
        {
            var created = new Command(m_Gesture) { hand = m_Hand, cooldownSeconds = m_CooldownSeconds };
            created.started += handEvent => Raise(m_OnStarted, started, handEvent);
            created.performed += handEvent => Raise(m_OnPerformed, performed, handEvent);
            created.ended += handEvent => Raise(m_OnEnded, ended, handEvent);
            created.cancelled += handEvent => Raise(m_OnCancelled, cancelled, handEvent);
            return created;
        }
    }
}
