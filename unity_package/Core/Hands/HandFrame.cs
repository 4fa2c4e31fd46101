using System;

namespace HandCue
{
    /// <summary>What a headset saw at one instant, in tracking space, on Unity's axes.</summary>
    public sealed class HandFrame
    {
        /// <summary>Capture time in seconds.</summary>
        public double time { get; set; }

        public TrackedHand left { get; } = new TrackedHand(HandSide.Left);

        public TrackedHand right { get; } = new TrackedHand(HandSide.Right);

        /// <summary>Without a head, the engine takes the user to stand still and face +Z.</summary>
        public Placement? head { get; set; }

        /// <summary>The tracking origin moved since the previous frame, so the poses jump.</summary>
        public bool recentered { get; set; }

        public TrackedHand this[HandSide side] => side switch
        {
            HandSide.Left => left,
            HandSide.Right => right,
            _ => throw new ArgumentOutOfRangeException(nameof(side), side, "Choose Left or Right."),
        };

        public void CopyFrom(HandFrame other)
        {
            time = other.time;
            head = other.head;
            recentered = other.recentered;
            left.CopyFrom(other.left);
            right.CopyFrom(other.right);
        }

        /// <summary>Takes the hands and the head from the space of a placement to its parent's.</summary>
        public void Place(in Placement space)
        {
            left.Place(space);
            right.Place(space);
            if (head.HasValue)
                head = space.Apply(head.Value);
        }
    }
}
