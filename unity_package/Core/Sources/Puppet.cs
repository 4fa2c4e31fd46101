using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>One simulated hand: it goes where it is told, closes, turns and plays the takes of gestures.</summary>
    public sealed class Puppet
    {
        const float k_CloseSeconds = 0.1f;
        const float k_GlideSeconds = 0.06f;

        // A closing hand stays put for this long, or a quick drag would leave before the engine saw the grab.
        const float k_SettleSeconds = 0.25f;

        readonly SimulatedTakes m_Takes;
        readonly TrackedHand m_Rest, m_Pinched, m_Fist;
        float m_Pinch, m_Clench, m_Twist, m_Turn, m_SecondsClosed;
        Vector3? m_Goal, m_Position;
        double m_SecondsLeft;

        internal Puppet(HandSide side, SimulatedTakes takes)
        {
            this.side = side;
            m_Takes = takes;
            m_Rest = takes.Still(GripShapes.None, side);
            m_Pinched = OnRestingPalm(takes.Still(GripShapes.Pinch, side));
            m_Fist = OnRestingPalm(takes.Still(GripShapes.Fist, side));
            // Fingers that all fold at once make a fist, so a pinch leaves the other three as they were.
            for (var joint = HandJoint.MiddleMetacarpal; joint <= HandJoint.LittleTip; joint++)
                m_Pinched[joint] = m_Rest[joint];
        }

        public HandSide side { get; }

        /// <summary>Where its pinch should be, in tracking space. While this is null the hand is not tracked.</summary>
        public Vector3? target { get; set; }

        /// <summary>The shape to close into; None opens it.</summary>
        public GripShapes shape { get; set; }

        /// <summary>Degrees clockwise as the user sees it.</summary>
        public float twistDegrees { get; set; }

        /// <summary>Degrees clockwise as seen from above.</summary>
        public float turnDegrees { get; set; }

        /// <summary>The gesture that it is performing, or null. Meanwhile it stays in place.</summary>
        public string gesture { get; private set; }

        /// <summary>Opens the hand and starts a gesture. False if it is still performing one.</summary>
        /// <exception cref="ArgumentException">The gesture is not a built-in one.</exception>
        public bool Perform(string name)
        {
            var duration = m_Takes.DurationOf(name, side);
            if (gesture != null)
                return false;
            (gesture, m_SecondsLeft, shape, twistDegrees, turnDegrees) = (name, duration, GripShapes.None, 0f, 0f);
            return true;
        }

        internal void Step(float seconds, Quaternion heading, TrackedHand hand)
        {
            var glide = 1f - MathF.Exp(-seconds / k_GlideSeconds);
            m_Twist += (twistDegrees - m_Twist) * glide;
            m_Turn += (turnDegrees - m_Turn) * glide;
            if (!m_Goal.HasValue || (gesture == null && (m_SecondsClosed == 0f || m_SecondsClosed > k_SettleSeconds)))
                m_Goal = target;
            m_Position = m_Position.HasValue && m_Goal.HasValue ? Vector3.Lerp(m_Position.Value, m_Goal.Value, glide) : m_Goal;
            m_SecondsClosed = shape == GripShapes.None ? 0f : m_SecondsClosed + seconds;

            Shape(seconds, hand);
            var aim = Quaternion.CreateFromYawPitchRoll(m_Turn / Rotations.DegreesPerRadian, 0f, -m_Twist / Rotations.DegreesPerRadian);
            var aboutPinch = new Placement(-m_Rest.pinchPoint, Quaternion.Identity);
            hand.Place(new Placement(m_Position.GetValueOrDefault(), heading * aim).Apply(aboutPinch));
            hand.isTracked = m_Position.HasValue;
        }

        void Shape(float seconds, TrackedHand hand)
        {
            if (gesture == null)
            {
                hand.CopyFrom(m_Rest);
            }
            else
            {
                m_SecondsLeft -= seconds;
                m_Takes.Sample(gesture, m_Takes.DurationOf(gesture, side) - m_SecondsLeft, hand);
                gesture = m_SecondsLeft > 0 ? gesture : null;
            }

            var step = seconds / k_CloseSeconds;
            m_Pinch = Math.Clamp(m_Pinch + (gesture == null && shape == GripShapes.Pinch ? step : -step), 0f, 1f);
            m_Clench = Math.Clamp(m_Clench + (gesture == null && shape == GripShapes.Fist ? step : -step), 0f, 1f);
            hand.BlendToward(m_Pinched, m_Pinch);
            hand.BlendToward(m_Fist, m_Clench);
        }

        // Closing then moves only the fingers.
        TrackedHand OnRestingPalm(TrackedHand closed)
        {
            closed.Place(m_Rest.palm.Apply(closed.palm.inverse));
            return closed;
        }
    }
}
