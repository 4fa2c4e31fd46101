using System.Linq;
using System.Numerics;
using NUnit.Framework;
using static HandCue.Tests.Fakes;

namespace HandCue.Tests
{
    sealed class HandTests
    {
        [Test]
        public void BothPalmsPointAlongTheFingersWithTheBackOfTheHandUp()
        {
            var rotation = Turn(Vector3.Normalize(Vector3.One), 70f);
            foreach (var hand in new[] { new TrackedHand(HandSide.Left), new TrackedHand(HandSide.Right) })
            {
                Pose(hand, Vector3.One, rotation);
                AssertNear(rotation, hand.palm.rotation);
            }
        }

        [Test]
        public void FlippingAxesCommutesWithRotating()
        {
            var rotation = Turn(Vector3.Normalize(new Vector3(1f, 2f, 3f)), 50f);
            var point = new Vector3(0.3f, -0.2f, 0.7f);
            AssertNear(Axes.Flip(Vector3.Transform(point, rotation)), Vector3.Transform(Axes.Flip(point), Axes.Flip(rotation)));
        }

        [Test]
        public void APlacementsInverseUndoesIt()
        {
            var placement = new Placement(Vector3.One, Turn(Vector3.UnitX, 30f), 2f);
            AssertNear(Vector3.UnitZ, placement.inverse.Apply(placement.Apply(Vector3.UnitZ)));
        }

        [Test]
        public void XRHandsSwapsOnlyThePalmAndTheWrist() => CollectionAssert.AreEqual(
            new[] { 1, 0 }.Concat(Enumerable.Range(2, 24)),
            Enumerable.Range(0, HandJoints.Count).Select(i => ((HandJoint)i).ToXRHandsIndex()));

        [Test]
        public void EachFingerIsAChainFromTheWrist()
        {
            for (var joint = HandJoint.ThumbMetacarpal; joint <= HandJoint.LittleTip; joint++)
                Assert.AreEqual(joint.ToString().EndsWith("Metacarpal") ? HandJoint.Wrist : joint - 1, joint.Parent());
        }
    }
}
