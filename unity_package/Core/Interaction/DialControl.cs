using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>A value from 0 to 1 that a pinching hand turns up by twisting clockwise, as the user sees it.</summary>
    public sealed class DialControl : GrabTarget
    {
        // How far the hand has turned it, from 0 to 1, before snapping to a step.
        float m_Position;
        float m_Value;
        float m_LastAngle;
        bool m_BothHandsClosed, m_TurnedLocally;
        Quaternion m_LastPalm;

        /// <param name="body">The knob. Its +Z is the axle and points away from the user.</param>
        public DialControl(IBody body) : base(body) => shapes = GripShapes.Pinch;

        public event Action<float> valueChanged;

        /// <summary>The degrees of twist between 0 and 1.</summary>
        public float sweepDegrees { get; set; } = 180f;

        /// <summary>The number of clicks between 0 and 1; 0 turns smoothly.</summary>
        public int steps { get; set; }

        /// <summary>The setting. What is assigned is clamped and snapped to a step.</summary>
        public float value
        {
            get => m_Value;
            set
            {
                if (float.IsNaN(value))
                    throw new ArgumentException("A dial's value must be a number.", nameof(value));
                m_Position = Math.Clamp(value, 0f, 1f);
                var snapped = steps > 0 ? MathF.Round(m_Position * steps) / steps : m_Position;
                if (snapped == m_Value)
                    return;
                m_Value = snapped;
                valueChanged?.Invoke(snapped);
            }
        }

        protected override void OnGripsChanged()
        {
            m_Position = m_Value;
            m_LastAngle = 0f;
            m_BothHandsClosed = m_TurnedLocally = false;
            m_LastPalm = grips[0].palm.rotation;
        }

        protected internal override void OnGripJumped() => m_LastPalm = grips[0].palm.rotation;

        protected internal override void OnRotate(in HandEvent rotation)
        {
            if (rotation.hand == HandSide.Both)
            {
                m_BothHandsClosed = !rotation.isFinal;
                m_TurnedLocally = true;
                return;
            }

            // Once the other hand has opened, the engine's next angle includes twist that is already applied.
            var degrees = m_TurnedLocally ? 0f : rotation.angle - m_LastAngle;
            m_LastAngle = rotation.angle;
            m_TurnedLocally = m_BothHandsClosed;
            if (!rotation.isFinal)
                Turn(degrees);
        }

        // While both hands are closed the engine reports only their joint rotation, though the other hand may be
        // holding something else. The local joints turn the dial until it reports this hand's twist again.
        protected internal override void Follow(double time, bool recentered)
        {
            var turn = Rotations.Difference(m_LastPalm, grips[0].palm.rotation);
            m_LastPalm = grips[0].palm.rotation;
            if (m_TurnedLocally && !recentered)
            {
                var towardUser = Vector3.Transform(-Vector3.UnitZ, body.placement.rotation);
                Turn(Rotations.TwistAngle(turn, towardUser) * Rotations.DegreesPerRadian);
            }
        }

        // Twist past an end is discarded, so that turning back acts at once.
        void Turn(float degrees)
        {
            if (sweepDegrees > 0f)
                value = m_Position + degrees / sweepDegrees;
        }
    }
}
