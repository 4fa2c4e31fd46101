using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Numerics;

namespace HandCue
{
    /// <summary>
    /// The takes that the engine's simulated hand exported: a zip of right-handed recordings, one per built-in gesture
    /// and one still per grip. Each starts and ends at rest, with the user facing +Z.
    /// </summary>
    public sealed class SimulatedTakes
    {
        readonly byte[] m_Zip;
        readonly Dictionary<string, Recording> m_Takes = new Dictionary<string, Recording>();

        public SimulatedTakes(byte[] zip) => m_Zip = zip ?? throw new ArgumentNullException(nameof(zip));

        /// <summary>How many seconds a gesture takes one hand.</summary>
        /// <exception cref="ArgumentException">There is no take of that gesture.</exception>
        public double DurationOf(string gesture, HandSide side) => Find(gesture, side).duration;

        /// <summary>Poses a hand as it is some seconds into a gesture. A left hand mirrors a right one.</summary>
        /// <exception cref="ArgumentException">There is no take of that gesture.</exception>
        public void Sample(string gesture, double seconds, TrackedHand hand)
        {
            Find(gesture, hand.side).Sample(seconds, HandSide.Right, hand);
            if (hand.side != HandSide.Left)
                return;
            for (var joint = HandJoint.Palm; joint <= HandJoint.LittleTip; joint++)
                hand[joint] *= new Vector3(-1f, 1f, 1f);
        }

        /// <summary>A new hand, at rest or closed into one shape.</summary>
        public TrackedHand Still(GripShapes shape, HandSide side)
        {
            var hand = new TrackedHand(side);
            Sample(shape switch { GripShapes.Pinch => "still_pinch", GripShapes.Fist => "still_fist", _ => "still_rest" }, 0, hand);
            return hand;
        }

        Recording Find(string gesture, HandSide side)
        {
            var name = (side, gesture) switch
            {
                (HandSide.Left, Gestures.SwipeLeft) => Gestures.SwipeRight,
                (HandSide.Left, Gestures.SwipeRight) => Gestures.SwipeLeft,
                _ => gesture ?? "",
            };
            if (m_Takes.TryGetValue(name, out var take))
                return take;

            using var archive = new ZipArchive(new MemoryStream(m_Zip), ZipArchiveMode.Read);
            var entry = archive.GetEntry(name + ".csv")
                ?? throw new ArgumentException($"The simulated hand cannot perform '{gesture}'. Choose a built-in gesture.");
            using var csv = new StreamReader(entry.Open());
            return m_Takes[name] = Recording.Parse(csv);
        }
    }
}
