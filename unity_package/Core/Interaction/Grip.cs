using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>The ways in which a hand closes.</summary>
    [Flags]
    public enum GripShapes
    {
        None = 0,
        Pinch = 1,
        Fist = 2,
    }

    /// <summary>
    /// One hand as a tool for holding things. The engine says when it is closed; its place comes from the local
    /// joints, in world space. While those are missing it moves as the engine reports, which with a camera can still see
    /// the hand, and otherwise stays where it last was.
    /// </summary>
    public sealed class Grip
    {
        Placement m_PalmInTrackingSpace = Placement.identity;
        Vector3 m_PinchInTrackingSpace, m_PinchPoint;
        Vector3 m_AnchorInPalm, m_Reported;
        double m_LastTracked = double.NegativeInfinity;
        bool m_ClosedUnseen;

        internal Grip(HandSide side) => this.side = side;

        public HandSide side { get; }

        public bool isTracked { get; private set; }

        /// <summary>How the hand is closed; None while it is open.</summary>
        public GripShapes shape { get; private set; }

        /// <summary>From 0 (open) to 1 (closed).</summary>
        public float strength { get; internal set; }

        /// <summary>The palm in world space: +Z runs toward the fingers and +Y out of the back of the hand.</summary>
        public Placement palm { get; private set; } = Placement.identity;

        /// <summary>
        /// Where the hand holds, in world space. While the hand is closed it is fixed to the palm, so that opening
        /// fingers do not drag what is held. While it is open, it is where a pinch would close.
        /// </summary>
        public Vector3 anchor { get; private set; }

        /// <summary>What the hand holds, or null.</summary>
        public GrabTarget held { get; internal set; }

        /// <summary>What the hand would take if it closed now, or null.</summary>
        public GrabTarget hovered { get; internal set; }

        /// <summary>Set this while the hand holds something of another toolkit's, so that it issues no commands.</summary>
        public bool holdsElsewhere { get; set; }

        public bool isHolding => held != null || holdsElsewhere;

        /// <summary>The time of the latest frame in which the hand held something.</summary>
        internal double lastHeld { get; set; } = double.NegativeInfinity;

        /// <summary>Where the hand would close into one shape, in world space.</summary>
        internal Vector3 PointOf(GripShapes closing) => closing == GripShapes.Fist ? palm.Apply(TrackedHand.fistInPalm) : m_PinchPoint;

        internal void Track(TrackedHand hand, double time, in Placement trackingSpace)
        {
            isTracked = hand.isTracked;
            if (isTracked)
                (m_PalmInTrackingSpace, m_PinchInTrackingSpace, m_LastTracked) = (hand.palm, hand.pinchPoint, time);
            else if (m_LastTracked > time)
                m_LastTracked = double.NegativeInfinity;
            Place(trackingSpace);
            if (!isTracked || !m_ClosedUnseen)
                return;
            m_ClosedUnseen = false;
            AnchorAt(PointOf(shape));
            held?.OnGripJumped();
        }

        internal void Close(in HandEvent grab, in Placement trackingSpace)
        {
            shape = grab.name == Gestures.Fist ? GripShapes.Fist : GripShapes.Pinch;
            m_Reported = grab.position;
            m_ClosedUnseen = IsUnseenAt(grab.time);
            if (m_ClosedUnseen)
            {
                (m_PalmInTrackingSpace, m_PinchInTrackingSpace) = (new Placement(grab.position, Quaternion.Identity), grab.position);
                Place(trackingSpace);
            }
            AnchorAt(m_ClosedUnseen ? palm.position : PointOf(shape));
        }

        /// <summary>Takes in the engine's latest anchor. True if that moved the grip, for want of local joints.</summary>
        internal bool TryFollow(in HandEvent grab, in Placement trackingSpace)
        {
            // The engine's anchor is not quite the local one, so only its movement counts.
            var moved = grab.position - m_Reported;
            m_Reported = grab.position;
            if (!IsUnseenAt(grab.time))
                return false;
            m_PalmInTrackingSpace = new Placement(m_PalmInTrackingSpace.position + moved, m_PalmInTrackingSpace.rotation);
            m_PinchInTrackingSpace += moved;
            Place(trackingSpace);
            return true;
        }

        internal void Open()
        {
            shape = GripShapes.None;
            strength = 0f;
            m_ClosedUnseen = false;
        }

        // An event about a frame that had the joints arrives late, and tells nothing new.
        bool IsUnseenAt(double time) => !isTracked && time > m_LastTracked;

        void Place(in Placement trackingSpace)
        {
            palm = trackingSpace.Apply(m_PalmInTrackingSpace);
            m_PinchPoint = trackingSpace.Apply(m_PinchInTrackingSpace);
            anchor = shape == GripShapes.None ? m_PinchPoint : palm.Apply(m_AnchorInPalm);
        }

        void AnchorAt(Vector3 point) => (anchor, m_AnchorInPalm) = (point, palm.inverse.Apply(point));
    }
}
