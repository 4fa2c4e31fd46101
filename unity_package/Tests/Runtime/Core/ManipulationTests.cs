using System;
using System.Collections.Generic;
using System.Numerics;
using NUnit.Framework;
using static HandCue.HandSide;
using static HandCue.Tests.Fakes;

namespace HandCue.Tests
{
    sealed class ManipulationTests
    {
        static readonly Vector3 k_Side = new Vector3(0.1f, 0f, 0f);

        Stage m_Stage;
        Manipulation m_Ball;
        List<GrabState> m_States;

        Placement placement => m_Ball.body.placement;

        [SetUp]
        public void PlaceABallAtTheOrigin()
        {
            m_Stage = new Stage();
            m_Ball = m_Stage.Add(new Manipulation(new Ball(Vector3.Zero)));
            m_States = new List<GrabState>();
            m_Ball.stateChanged += m_States.Add;
        }

        [Test]
        public void OneHandMovesItAndTurnsItAboutTheGrip()
        {
            m_Stage.Grab(Right, k_Side);
            AssertNear(Vector3.Zero, placement.position);
            m_Stage.Move(Right, k_Side + Vector3.UnitY, Turn(Vector3.UnitY, 90f));
            AssertNear(new Vector3(0.1f, 1f, 0.1f), placement.position);
            AssertNear(Turn(Vector3.UnitY, 90f), placement.rotation);
        }

        [Test]
        public void ItIsHoveredThenHeldThenIdle()
        {
            m_Stage.Grab(Right, k_Side);
            m_Stage.Step();
            m_Stage.Release(Right);
            m_Stage.Move(Right, Vector3.One);
            CollectionAssert.AreEqual(new[] { GrabState.Hovered, GrabState.Held, GrabState.Idle }, m_States);
        }

        [Test]
        public void LettingGoInReachGoesStraightBackToHovered()
        {
            m_Stage.Grab(Right, k_Side);
            m_Stage.Step();
            m_Stage.Release(Right);
            m_Stage.Step();
            Assert.AreEqual(GrabState.Hovered, m_Ball.state);
        }

        [Test]
        public void AHandThatClosedOutOfReachTakesNothingOnArriving()
        {
            m_Stage.Grab(Right, Vector3.One);
            m_Stage.Move(Right, Vector3.Zero);
            Assert.AreEqual(0, m_States.Count);
        }

        [Test]
        public void TheNearestTargetThatAcceptsTheShapeIsTaken()
        {
            var nearer = m_Stage.Add(new Manipulation(new Ball(new Vector3(0.21f, 0f, 0f))) { shapes = GripShapes.Pinch });
            m_Stage.Grab(Right, new Vector3(0.12f, 0f, 0f));
            Assert.AreSame(nearer, m_Stage.session.grabbing.right.held);
            m_Stage.Release(Right);
            m_Stage.Grab(Right, new Vector3(0.12f, 0f, 0f), Gestures.Fist);
            Assert.AreSame(m_Ball, m_Stage.session.grabbing.right.held);
        }

        [Test]
        public void OpeningFingersAndAMovingHeadLeaveItStill()
        {
            m_Stage.Grab(Right, k_Side);
            m_Stage.frame.right[HandJoint.IndexTip] += new Vector3(0f, 0.06f, 0.02f);
            m_Stage.frame.head = new Placement(Vector3.One, Turn(Vector3.UnitY, 40f));
            m_Stage.Step();
            AssertNear(Vector3.Zero, placement.position, 1e-5f);
        }

        [Test]
        public void ItWaitsThroughATrackingGapAndThenFollowsAgain()
        {
            m_Stage.Grab(Right, k_Side);
            m_Stage.frame.right[HandJoint.Wrist] = TrackedHand.missing;
            m_Stage.Step(10);
            Assert.AreEqual(GrabState.Held, m_Ball.state);
            AssertNear(Vector3.Zero, placement.position);
            m_Stage.Move(Right, k_Side + Vector3.UnitZ);
            AssertNear(Vector3.UnitZ, placement.position);
        }

        [Test]
        public void ItTravelsWithTheTrackingSpace()
        {
            m_Stage.Grab(Right, k_Side);
            m_Stage.session.grabbing.trackingSpace = new Placement(Vector3.UnitZ, Turn(Vector3.UnitY, 180f));
            m_Stage.Step();
            AssertNear(Vector3.UnitZ, placement.position);
            AssertNear(Turn(Vector3.UnitY, 180f), placement.rotation);
        }

        [Test]
        public void TwoHandsTurnItPastHalfATurnAndScaleIt()
        {
            GrabWithBoth();
            for (var degrees = 10; degrees <= 270; degrees += 10)
                Spread(Vector3.Transform(k_Side * (1f + degrees / 270f), Turn(Vector3.UnitZ, degrees)));
            AssertNear(Turn(Vector3.UnitZ, 270f), placement.rotation);
            AssertNear(Vector3.Zero, placement.position);
            Assert.AreEqual(2f, placement.scale, 1e-3);
        }

        [Test]
        public void TwoHandsRollItAboutTheLineBetweenThem()
        {
            GrabWithBoth();
            Spread(k_Side, Turn(Vector3.UnitX, 40f));
            AssertNear(Turn(Vector3.UnitX, 40f), placement.rotation);
        }

        [Test]
        public void ScaleStaysWithinItsLimitsEvenWhenTheHandsMeet()
        {
            (m_Ball.minScale, m_Ball.maxScale) = (0.5f, 1.5f);
            GrabWithBoth();
            Spread(k_Side * 5f);
            Assert.AreEqual(1.5f, placement.scale);
            Spread(Vector3.Zero);
            Assert.AreEqual(0.5f, placement.scale);
            AssertNear(Quaternion.Identity, placement.rotation);
        }

        [Test]
        public void ItPassesFromHandToHandWithoutAJumpOrARelease()
        {
            GrabWithBoth();
            m_Stage.Release(Left);
            m_Stage.Move(Left, Vector3.One);
            AssertNear(Vector3.Zero, placement.position);
            m_Stage.Move(Right, k_Side + Vector3.UnitY);
            AssertNear(Vector3.UnitY, placement.position);
            CollectionAssert.AreEqual(new[] { GrabState.Hovered, GrabState.Held }, m_States);
        }

        [Test]
        public void ASecondHandTakesOverAOneHandedObject()
        {
            m_Ball.twoHanded = false;
            GrabWithBoth();
            m_Stage.Move(Left, Vector3.One);
            m_Stage.Release(Left);
            AssertNear(Vector3.Zero, placement.position);
            Assert.AreEqual(Right, m_Ball.grips[0].side);
        }

        [Test]
        public void LockedAxesDoNotMoveOrTurn()
        {
            (m_Ball.moveAxes, m_Ball.rotateAxes) = (WorldAxes.X, WorldAxes.Y);
            m_Stage.Grab(Right, Vector3.Zero);
            m_Stage.Move(Right, Vector3.One, Turn(Vector3.UnitX, 20f) * Turn(Vector3.UnitY, 30f));
            AssertNear(Vector3.UnitX, placement.position);
            AssertNear(Turn(Vector3.UnitY, 30f), placement.rotation);

            m_Ball.rotateAxes = WorldAxes.X | WorldAxes.Z;
            m_Stage.Step();
            AssertNear(Turn(Vector3.UnitX, 20f), placement.rotation);
        }

        [Test]
        public void AThrowHasTheSpeedOfTheMomentThatTheHandOpened()
        {
            Swing();
            m_Stage.Step(5);
            m_Stage.Release(Right, secondsAgo: 4.9 * Stage.FrameSeconds);
            AssertNear(new Vector3(0f, 0f, 2f), m_Ball.releaseVelocity);
            AssertNear(new Vector3(0f, MathF.PI, 0f), m_Ball.releaseAngularVelocity, 0.01f);
        }

        [Test]
        public void ALostHandThrowsNothing()
        {
            Swing();
            m_Stage.Release(Right, HandEventPhase.Cancelled);
            Assert.AreEqual(Vector3.Zero, m_Ball.releaseVelocity);
            Assert.AreEqual(0, m_Ball.grips.Count);
        }

        [Test]
        public void RecenteringThrowsNothing()
        {
            m_Stage.Grab(Right, Vector3.Zero);
            m_Stage.Step(10);
            m_Stage.frame.recentered = true;
            m_Stage.Move(Right, Vector3.One);
            m_Stage.Release(Right);
            Assert.AreEqual(Vector3.Zero, m_Ball.releaseVelocity);
        }

        [Test]
        public void AListenerCanRemoveItAsItIsGrabbed()
        {
            m_Ball.stateChanged += state =>
            {
                if (state == GrabState.Held)
                    m_Stage.session.grabbing.Remove(m_Ball);
            };
            m_Stage.Grab(Right, k_Side);
            m_Stage.Move(Right, Vector3.One);
            m_Stage.Release(Right);
            Assert.AreEqual(GrabState.Idle, m_Ball.state);
            AssertNear(Vector3.Zero, placement.position);
        }

        void GrabWithBoth()
        {
            m_Stage.Grab(Left, -k_Side);
            m_Stage.Grab(Right, k_Side);
        }

        void Spread(Vector3 right, Quaternion? rotation = null)
        {
            Pose(m_Stage.frame.left, -right, rotation);
            m_Stage.Move(Right, right, rotation);
        }

        void Swing()
        {
            m_Stage.Grab(Right, Vector3.Zero);
            for (var i = 1; i <= 20; i++)
                m_Stage.Move(Right, new Vector3(0f, 0f, 0.02f * i), Turn(Vector3.UnitY, 1.8f * i));
        }
    }
}
