using System;
using System.Numerics;
using NUnit.Framework;

namespace HandCue.Tests
{
    /// <summary>A ball that hands can reach.</summary>
    sealed class Ball : IBody
    {
        public const float Radius = 0.1f;

        public Ball(Vector3 position) => placement = new Placement(position, Quaternion.Identity);

        public Placement placement { get; set; }

        public float DistanceTo(Vector3 point) => MathF.Max(0f, Vector3.Distance(point, placement.position) - Radius * placement.scale);
    }

    static class Fakes
    {
        public static Quaternion Turn(Vector3 axis, float degrees) => Quaternion.CreateFromAxisAngle(axis, degrees * MathF.PI / 180f);

        /// <summary>Poses a flat hand, palm down and fingers forward, with its pinch at a place.</summary>
        public static void Pose(TrackedHand hand, Vector3 pinch, Quaternion? rotation = null)
        {
            var outward = hand.side == HandSide.Left ? -0.03f : 0.03f;
            for (var joint = HandJoint.Palm; joint <= HandJoint.LittleTip; joint++)
                hand[joint] = Vector3.Zero;
            hand[HandJoint.Wrist] = new Vector3(0f, 0.03f, -0.14f);
            hand[HandJoint.IndexProximal] = new Vector3(-outward, 0.03f, -0.05f);
            hand[HandJoint.MiddleProximal] = new Vector3(0f, 0.03f, -0.05f);
            hand[HandJoint.LittleProximal] = new Vector3(outward, 0.03f, -0.05f);
            hand.Place(new Placement(pinch, rotation ?? Quaternion.Identity));
            hand.isTracked = true;
        }

        public static HandEvent Event(HandEventKind kind, string name, HandEventPhase phase, HandSide hand, double time) =>
            new HandEvent { kind = kind, name = name, phase = phase, hand = hand, time = time, start = time, scale = 1f };

        public static void AssertNear(Vector3 expected, Vector3 actual, float tolerance = 1e-3f) =>
            Assert.IsTrue(Vector3.Distance(expected, actual) <= tolerance, $"Expected {expected}, got {actual}");

        public static void AssertNear(Quaternion expected, Quaternion actual)
        {
            AssertNear(Vector3.Transform(Vector3.UnitX, expected), Vector3.Transform(Vector3.UnitX, actual));
            AssertNear(Vector3.Transform(Vector3.UnitY, expected), Vector3.Transform(Vector3.UnitY, actual));
        }
    }
}
