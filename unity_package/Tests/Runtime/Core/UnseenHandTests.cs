using System.Numerics;
using NUnit.Framework;

namespace HandCue.Tests
{
    /// <summary>Hands that the engine finds in pictures, and for which there are no local joints.</summary>
    sealed class UnseenHandTests
    {
        Stage m_Stage;
        Manipulation m_Ball;

        Vector3 position => m_Ball.body.placement.position;

        [SetUp]
        public void AddABall()
        {
            m_Stage = new Stage();
            m_Ball = m_Stage.Add(new Manipulation(new Ball(Vector3.UnitZ)));
        }

        [Test]
        public void TheEventsAloneCarryABallInAMovedTrackingSpace()
        {
            m_Stage.session.grabbing.trackingSpace = new Placement(Vector3.UnitZ, Fakes.Turn(Vector3.UnitY, 90f));
            Report(HandEventPhase.Started, Vector3.Zero);
            Report(HandEventPhase.Updated, 0.2f * Vector3.UnitZ);
            Report(HandEventPhase.Ended, 0.2f * Vector3.UnitZ);
            Fakes.AssertNear(new Vector3(0.2f, 0f, 1f), position);
            Assert.AreEqual((GrabState.Idle, Vector3.Zero), (m_Ball.state, m_Ball.releaseVelocity));
        }

        [Test]
        public void TwoSuchHandsScaleIt()
        {
            Report(HandEventPhase.Started, new Vector3(-0.1f, 0f, 1f), HandSide.Left);
            Report(HandEventPhase.Started, new Vector3(0.1f, 0f, 1f));
            Report(HandEventPhase.Updated, new Vector3(0.3f, 0f, 1f));
            Assert.AreEqual(2, m_Ball.body.placement.scale, 1e-4);
        }

        [Test]
        public void TheCameraTakesOverALostHandButALateEventMovesNothing()
        {
            m_Stage.Grab(HandSide.Right, Vector3.UnitZ);
            m_Stage.Move(HandSide.Right, new Vector3(0.1f, 0f, 1f));
            var lastSeen = m_Stage.frame.time;
            m_Stage.frame.right.isTracked = false;
            Report(HandEventPhase.Updated, new Vector3(0.1f, 0.02f, 1f), time: lastSeen);
            Fakes.AssertNear(new Vector3(0.1f, 0f, 1f), position);

            Report(HandEventPhase.Updated, new Vector3(0.3f, 0.02f, 1f));
            Fakes.AssertNear(new Vector3(0.3f, 0f, 1f), position);
        }

        [Test]
        public void JointsThatAppearMidGrabTakeOverWithoutAJump()
        {
            Report(HandEventPhase.Started, Vector3.UnitZ);
            var turned = Fakes.Turn(Vector3.UnitZ, 70f);
            m_Stage.Move(HandSide.Right, new Vector3(0.05f, 0f, 1.1f), turned);
            m_Stage.Move(HandSide.Right, new Vector3(0.05f, 0.2f, 1.1f), turned);
            Report(HandEventPhase.Updated, Vector3.Zero);
            Fakes.AssertNear(new Vector3(0f, 0.2f, 1f), position);
            Fakes.AssertNear(Quaternion.Identity, m_Ball.body.placement.rotation);
        }

        void Report(HandEventPhase phase, Vector3 anchor, HandSide side = HandSide.Right, double? time = null)
        {
            m_Stage.Step();
            var grab = Fakes.Event(HandEventKind.Grab, Gestures.Pinch, phase, side, time ?? m_Stage.frame.time);
            grab.position = anchor;
            m_Stage.session.Route(grab);
        }
    }
}
