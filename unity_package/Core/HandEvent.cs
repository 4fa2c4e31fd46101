using System.Numerics;

namespace HandCue
{
    public enum HandEventKind
    {
        Gesture,
        Grab,
        Rotate,
    }

    /// <summary>
    /// A gesture is Started (an early guess), then Cancelled, or Performed once and later Ended.
    /// A grab or rotation is Started, Updated, then Ended (let go) or Cancelled (tracking or connection lost).
    /// </summary>
    public enum HandEventPhase
    {
        Started,
        Updated,
        Performed,
        Ended,
        Cancelled,
    }

    /// <summary>One step in the life of a gesture, a grab or a rotation. Times are on the frames' clock.</summary>
    public struct HandEvent
    {
        public HandEventKind kind;

        /// <summary>The gesture; for a grab or rotation, <c>pinch</c> or <c>fist</c>.</summary>
        public string name;

        public HandEventPhase phase;

        public HandSide hand;

        /// <summary>Capture time of the last frame that the decision used.</summary>
        public double time;

        /// <summary>The estimated start.</summary>
        public double start;

        /// <summary>The estimated end, once it has ended.</summary>
        public double? end;

        /// <summary>Gestures: 0 to 1.</summary>
        public float confidence;

        /// <summary>Grabs: 0 (open) to 1 (closed).</summary>
        public float strength;

        /// <summary>Grabs: the anchor in tracking space, on Unity's axes.</summary>
        public Vector3 position;

        /// <summary>Rotations: degrees since the hold began, clockwise as the user sees it.</summary>
        public float angle;

        /// <summary>Rotations: the hands' distance over what it was when the hold began; 1 for one hand.</summary>
        public float scale;

        /// <summary>Whether this is the last event of its gesture, grab or rotation.</summary>
        public readonly bool isFinal => phase == HandEventPhase.Ended || phase == HandEventPhase.Cancelled;

        /// <summary>A copy in another phase.</summary>
        public readonly HandEvent In(HandEventPhase other)
        {
            var copy = this;
            copy.phase = other;
            return copy;
        }

        /// <summary>The event that closes this one early. A performed gesture is never taken back, so it ends.</summary>
        internal readonly HandEvent CutShort(double now)
        {
            var closing = In(phase == HandEventPhase.Performed ? HandEventPhase.Ended : HandEventPhase.Cancelled);
            closing.time = now;
            closing.end = closing.phase == HandEventPhase.Ended ? now : (double?)null;
            return closing;
        }

        public override readonly string ToString() => $"{kind} {name} {phase} ({hand})";
    }
}
