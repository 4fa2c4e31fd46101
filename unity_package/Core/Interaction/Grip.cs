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
    /// joints, in world space, and stays where it last was while the hand is not tracked.
    /// </summary>
    public sealed class Grip
    {
        Placement m_PalmInTrackingSpace = Placement.identity;
        Vector3 m_PinchInTrackingSpace, m_PinchPoint;
        Vector3 m_AnchorInPalm;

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

        internal void Track(TrackedHand hand, in Placement trackingSpace)
        {
            isTracked = hand.isTracked;
            if (isTracked)
                (m_PalmInTrackingSpace, m_PinchInTrackingSpace) = (hand.palm, hand.pinchPoint);
            palm = trackingSpace.Apply(m_PalmInTrackingSpace);
            m_PinchPoint = trackingSpace.Apply(m_PinchInTrackingSpace);
            anchor = shape == GripShapes.None ? m_PinchPoint : palm.Apply(m_AnchorInPalm);
        }

        internal void Close(GripShapes closing)
        {
            shape = closing;
            anchor = PointOf(closing);
            m_AnchorInPalm = palm.inverse.Apply(anchor);
        }

        internal void Open()
        {
            shape = GripShapes.None;
            strength = 0f;
        }
    }
}
