using System;
using System.Collections.Generic;

namespace HandCue
{
    public enum GrabState
    {
        Idle,
        Hovered,
        Held,
    }

    /// <summary>Something that hands can hover over and hold. Subclasses say what holding does.</summary>
    public abstract class GrabTarget
    {
        public const float DefaultReach = 0.04f;

        readonly List<Grip> m_Grips = new List<Grip>(2);
        int m_Hovers;

        protected GrabTarget(IBody body) => this.body = body ?? throw new ArgumentNullException(nameof(body));

        /// <summary>The state changed. Passing from hand to hand is no change.</summary>
        public event Action<GrabState> stateChanged;

        public IBody body { get; }

        /// <summary>The shapes of hand that can take it.</summary>
        public GripShapes shapes { get; set; } = GripShapes.Pinch | GripShapes.Fist;

        /// <summary>How far from its surface a hand can take it, in metres.</summary>
        public float reach { get; set; } = DefaultReach;

        public GrabState state { get; private set; }

        /// <summary>The hands that hold it, in the order in which they took it.</summary>
        public IReadOnlyList<Grip> grips => m_Grips;

        /// <summary>Whether a second hand joins the first. Otherwise it takes over.</summary>
        protected virtual bool takesTwoHands => false;

        /// <summary>Makes the hands let go, as if tracking had been lost.</summary>
        public void Drop()
        {
            while (m_Grips.Count > 0)
                Release(m_Grips[0], null);
        }

        /// <summary>A hand took hold or let go, and at least one holds it now.</summary>
        protected abstract void OnGripsChanged();

        /// <summary>The hands that hold it have moved.</summary>
        protected internal abstract void Follow(double time, bool recentered);

        /// <summary>A hand that only a camera saw close now has local joints. It has not moved, though its grip has.</summary>
        protected internal virtual void OnGripJumped() { }

        /// <summary>The last hand let go: on purpose, at the time given, or else because it was lost.</summary>
        protected virtual void OnLetGo(double? releaseTime) { }

        /// <summary>The engine reported a rotation that involves a hand that holds it.</summary>
        protected internal virtual void OnRotate(in HandEvent rotation) { }

        internal void Grab(Grip grip)
        {
            if (m_Grips.Count > 0 && !takesTwoHands)
                Detach(m_Grips[0]);
            m_Grips.Add(grip);
            grip.held = this;
            OnGripsChanged();
            UpdateState();
        }

        internal void Release(Grip grip, double? releaseTime)
        {
            Detach(grip);
            if (m_Grips.Count > 0)
                OnGripsChanged();
            else
                OnLetGo(releaseTime);
            UpdateState();
        }

        internal void CountHovers(int change)
        {
            m_Hovers += change;
            UpdateState();
        }

        void Detach(Grip grip)
        {
            m_Grips.Remove(grip);
            grip.held = null;
        }

        void UpdateState()
        {
            var current = m_Grips.Count > 0 ? GrabState.Held : m_Hovers > 0 ? GrabState.Hovered : GrabState.Idle;
            if (current == state)
                return;
            state = current;
            stateChanged?.Invoke(current);
        }
    }
}
