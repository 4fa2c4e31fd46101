using System;
using UnityEngine;
using UnityEngine.Events;

namespace HandCue
{
    /// <summary>An object that a hand can hover over and hold: what <see cref="Grabbable"/> and <see cref="Dial"/> share.</summary>
    public abstract class Holdable : RigClient
    {
        [SerializeField, Min(0f), Tooltip("How far from its colliders a hand can take it, in metres.")]
        float m_Reach = GrabTarget.DefaultReach;

        [SerializeField, Tooltip("Mixed into its colour while a hand is in reach. The alpha is the strength; 0 turns it off.")]
        Color m_HoverTint = new Color(1f, 1f, 1f, 0.35f);

        [SerializeField, Tooltip("Mixed into its colour while it is held. The alpha is the strength; 0 turns it off.")]
        Color m_HeldTint = new Color(1f, 0.85f, 0.3f, 0.6f);

        [SerializeField, Tooltip("A hand came into reach, or let go and stayed in reach.")]
        UnityEvent m_OnHoverEntered = new UnityEvent();

        [SerializeField, Tooltip("The hand left, or took hold.")]
        UnityEvent m_OnHoverExited = new UnityEvent();

        [SerializeField, Tooltip("The first hand took hold.")]
        UnityEvent m_OnGrabbed = new UnityEvent();

        [SerializeField, Tooltip("The last hand let go or was lost.")]
        UnityEvent m_OnReleased = new UnityEvent();

        readonly Highlight m_Highlight = new Highlight();
        TransformBody m_Body;
        GrabTarget m_Target;

        /// <summary><see cref="state"/> changed.</summary>
        public event Action<GrabState> stateChanged;

        public UnityEvent onHoverEntered => m_OnHoverEntered;

        public UnityEvent onHoverExited => m_OnHoverExited;

        public UnityEvent onGrabbed => m_OnGrabbed;

        public UnityEvent onReleased => m_OnReleased;

        public GrabState state { get; private set; }

        /// <summary>The logic behind this component, which also knows the hands that hold it.</summary>
        public GrabTarget target
        {
            get
            {
                if (m_Target == null)
                {
                    m_Body = new TransformBody(transform);
                    m_Target = CreateTarget(m_Body);
                    m_Target.stateChanged += Enter;
                    ApplySettings();
                }
                return m_Target;
            }
        }

        /// <summary>Makes the hands let go, without a throw.</summary>
        public void Drop() => target.Drop();

        /// <summary>Collects its colliders and renderers. Call it after adding some while the object is in use.</summary>
        public void FindParts() => ((TransformBody)target.body).FindParts(this);

        protected abstract GrabTarget CreateTarget(IBody body);

        /// <summary>Copies the Inspector's settings to <see cref="target"/>.</summary>
        protected virtual void ApplySettings() => target.reach = m_Reach;

        /// <summary>The first hand took hold, or the last let go. It is called before any listener.</summary>
        protected virtual void OnHeldChanged(bool held) { }

        protected override void Attach(Session session)
        {
            session.grabbing.Add(target);
            FindParts();
        }

        // A script that adds this component may add the colliders after it.
        protected override void Start()
        {
            base.Start();
            FindParts();
        }

        protected override void Detach(Session session) => session.grabbing.Remove(target);

        void OnValidate()
        {
            if (m_Target != null)
                ApplySettings();
        }

        void Enter(GrabState next)
        {
            var previous = state;
            state = next;
            m_Highlight.Show(m_Body.renderers, next switch
            {
                GrabState.Hovered => m_HoverTint,
                GrabState.Held => m_HeldTint,
                _ => Color.clear,
            });
            if (previous == GrabState.Held || next == GrabState.Held)
                OnHeldChanged(next == GrabState.Held);

            if (previous != GrabState.Idle)
                (previous == GrabState.Held ? m_OnReleased : m_OnHoverExited).Invoke();
            // A listener may have dropped or disabled it, and so already announced a later state.
            if (next != GrabState.Idle && state == next)
                (next == GrabState.Held ? m_OnGrabbed : m_OnHoverEntered).Invoke();
            if (state == next)
                stateChanged?.Invoke(next);
        }
    }
}
