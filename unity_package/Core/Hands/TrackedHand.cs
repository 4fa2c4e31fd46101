using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>One hand at one instant: metres in tracking space, on Unity's axes.</summary>
    public sealed class TrackedHand
    {
        const float k_FistDepth = 0.03f;

        readonly Vector3[] m_Joints = new Vector3[HandJoints.Count];

        public TrackedHand(HandSide side) => this.side = side;

        /// <summary>The value of a joint that the tracker does not give.</summary>
        public static Vector3 missing => new Vector3(float.NaN);

        public HandSide side { get; }

        /// <summary>While this is false the joints mean nothing.</summary>
        public bool isTracked { get; set; }

        /// <summary>The hand is making the platform's own gesture, such as the one that opens its menu.</summary>
        public bool systemGesture { get; set; }

        /// <summary>A joint's position. The palm and the metacarpals may be <see cref="missing"/>.</summary>
        public Vector3 this[HandJoint joint]
        {
            get => m_Joints[(int)joint];
            set => m_Joints[(int)joint] = value;
        }

        /// <summary>Whether every joint that the engine needs has a position.</summary>
        public bool isComplete
        {
            get
            {
                for (var joint = HandJoint.Wrist; joint <= HandJoint.LittleTip; joint++)
                {
                    if (!Has(joint) && !joint.IsOptional())
                        return false;
                }
                return true;
            }
        }

        /// <summary>
        /// The palm, which moving fingers leave still: +Z runs toward the fingers and +Y out of the back of the hand.
        /// </summary>
        public Placement palm
        {
            get
            {
                Vector3 wrist = this[HandJoint.Wrist], knuckle = this[HandJoint.MiddleProximal];
                var across = this[HandJoint.LittleProximal] - this[HandJoint.IndexProximal];
                var rotation = Rotations.Facing(knuckle - wrist, side == HandSide.Left ? -across : across);
                return new Placement((wrist + knuckle) * 0.5f, rotation);
            }
        }

        /// <summary>Midway between the tips of the thumb and the index finger.</summary>
        public Vector3 pinchPoint => (this[HandJoint.ThumbTip] + this[HandJoint.IndexTip]) * 0.5f;

        /// <summary>Where a fist closes, in the space of <see cref="palm"/>.</summary>
        internal static Vector3 fistInPalm => new Vector3(0f, -k_FistDepth, k_FistDepth);

        public bool Has(HandJoint joint)
        {
            ref var position = ref m_Joints[(int)joint];
            return float.IsFinite(position.X + position.Y + position.Z);
        }

        public void CopyFrom(TrackedHand other)
        {
            isTracked = other.isTracked;
            systemGesture = other.systemGesture;
            Array.Copy(other.m_Joints, m_Joints, HandJoints.Count);
        }

        /// <summary>Takes every joint from the space of a placement to its parent's.</summary>
        public void Place(in Placement space)
        {
            for (var i = 0; i < m_Joints.Length; i++)
                m_Joints[i] = space.Apply(m_Joints[i]);
        }

        /// <summary>Moves every joint part of the way, 0 to 1, to where another hand has it.</summary>
        public void BlendToward(TrackedHand other, float amount)
        {
            for (var i = 0; i < m_Joints.Length; i++)
                m_Joints[i] = Vector3.Lerp(m_Joints[i], other.m_Joints[i], amount);
        }
    }
}
