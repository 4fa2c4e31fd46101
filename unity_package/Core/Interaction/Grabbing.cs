using System;
using System.Collections.Generic;
using System.Numerics;

namespace HandCue
{
    /// <summary>Decides what each hand hovers over and holds, from the local joints and the engine's events.</summary>
    public sealed class Grabbing
    {
        // Letting go of a fist looks like `expand`, which starts about then.
        const double k_ReleaseSeconds = 0.15;

        // Keeps the highlight from flickering at the edge of reach and between two neighbours.
        const float k_HoverBonus = 0.01f;

        readonly List<GrabTarget> m_Targets = new List<GrabTarget>();

        public Grip left { get; } = new Grip(HandSide.Left);

        public Grip right { get; } = new Grip(HandSide.Right);

        /// <summary>Where tracking space lies in the world.</summary>
        public Placement trackingSpace { get; set; } = Placement.identity;

        public Grip this[HandSide side] => side switch
        {
            HandSide.Left => left,
            HandSide.Right => right,
            _ => throw new ArgumentOutOfRangeException(nameof(side), side, "Choose Left or Right."),
        };

        public void Add(GrabTarget target)
        {
            if (!m_Targets.Contains(target))
                m_Targets.Add(target);
        }

        /// <summary>Takes a target out of reach, dropping it if it is held.</summary>
        public void Remove(GrabTarget target)
        {
            if (!m_Targets.Remove(target))
                return;
            if (left.hovered == target)
                Hover(left, null);
            if (right.hovered == target)
                Hover(right, null);
            target.Drop();
        }

        /// <summary>Whether the hand held something at any point since a time. Unknown and Both mean either hand.</summary>
        public bool HeldSince(HandSide side, double time) =>
            (side != HandSide.Right && HeldSince(left, time)) || (side != HandSide.Left && HeldSince(right, time));

        /// <summary>Moves the hands to a new frame, and with them whatever they hold.</summary>
        public void Track(HandFrame frame)
        {
            Track(left, frame);
            Track(right, frame);
            left.held?.Follow(frame.time, frame.recentered);
            if (right.held != left.held)
                right.held?.Follow(frame.time, frame.recentered);
            UpdateHover(left);
            UpdateHover(right);
        }

        public void Handle(in HandEvent handEvent)
        {
            if (handEvent.kind == HandEventKind.Grab && handEvent.hand is HandSide.Left or HandSide.Right)
            {
                HandleGrab(this[handEvent.hand], handEvent);
            }
            else if (handEvent.kind == HandEventKind.Rotate)
            {
                if (handEvent.hand != HandSide.Right)
                    left.held?.OnRotate(handEvent);
                if (handEvent.hand != HandSide.Left)
                    right.held?.OnRotate(handEvent);
            }
        }

        static bool HeldSince(Grip grip, double time) => grip.isHolding || time <= grip.lastHeld + k_ReleaseSeconds;

        void Track(Grip grip, HandFrame frame)
        {
            grip.Track(frame[grip.side], frame.time, trackingSpace);
            // A source with another clock may turn time back, which must not leave a hold in the future.
            if (grip.isHolding)
                grip.lastHeld = frame.time;
            else if (grip.lastHeld > frame.time)
                grip.lastHeld = double.NegativeInfinity;
        }

        void HandleGrab(Grip grip, in HandEvent grab)
        {
            if (grab.isFinal)
            {
                grip.Open();
                if (grip.held != null)
                    grip.lastHeld = Math.Max(grip.lastHeld, grab.time);
                grip.held?.Release(grip, grab.phase == HandEventPhase.Ended ? grab.end ?? grab.time : (double?)null);
                return;
            }

            grip.strength = grab.strength;
            if (grip.shape != GripShapes.None)
            {
                if (grip.TryFollow(grab, trackingSpace))
                    grip.held?.Follow(grab.time, false);
            }
            else if (grab.phase == HandEventPhase.Started)
            {
                grip.Close(grab, trackingSpace);
                if (!grip.holdsElsewhere)
                    Choose(grip, trackingSpace.Apply(grab.position))?.Grab(grip);
            }
        }

        // What is highlighted is what the user means. Failing that, a quick hand has already left the place where it closed.
        GrabTarget Choose(Grip grip, Vector3 closedAt)
        {
            if (grip.hovered != null && (grip.hovered.shapes & grip.shape) != 0)
                return grip.hovered;
            var (target, distance) = ((GrabTarget)null, float.PositiveInfinity);
            FindNearer(grip, grip.shape, closedAt, ref target, ref distance);
            return target;
        }

        void UpdateHover(Grip grip)
        {
            var (target, distance) = ((GrabTarget)null, float.PositiveInfinity);
            if (grip.isTracked && grip.shape == GripShapes.None && !grip.holdsElsewhere)
            {
                FindNearer(grip, GripShapes.Pinch, grip.PointOf(GripShapes.Pinch), ref target, ref distance);
                FindNearer(grip, GripShapes.Fist, grip.PointOf(GripShapes.Fist), ref target, ref distance);
            }
            Hover(grip, target);
        }

        void FindNearer(Grip grip, GripShapes shape, Vector3 point, ref GrabTarget nearest, ref float nearestDistance)
        {
            foreach (var target in m_Targets)
            {
                if ((target.shapes & shape) == 0)
                    continue;
                var distance = target.body.DistanceTo(point) - (target == grip.hovered ? k_HoverBonus : 0f);
                if (distance <= target.reach && distance < nearestDistance)
                    (nearest, nearestDistance) = (target, distance);
            }
        }

        static void Hover(Grip grip, GrabTarget target)
        {
            var previous = grip.hovered;
            if (target == previous)
                return;
            // Either callback may remove a target, which comes back here.
            grip.hovered = target;
            target?.CountHovers(1);
            previous?.CountHovers(-1);
        }
    }
}
