using System.Collections.Generic;
using System.Numerics;
using NUnit.Framework;
using static HandCue.HandSide;

namespace HandCue.Tests
{
    sealed class DialControlTests
    {
        Stage m_Stage;
        DialControl m_Dial;

        [SetUp]
        public void PinchADialAtHalf()
        {
            m_Stage = new Stage();
            m_Dial = m_Stage.Add(new DialControl(new Ball(Vector3.Zero)) { sweepDegrees = 100f, value = 0.5f });
            m_Stage.Grab(Right, Vector3.Zero);
        }

        [Test]
        public void EachPinchTurnsItOnFromWhereItWas()
        {
            m_Stage.Rotate(Right, 20f);
            m_Stage.Release(Right);
            m_Stage.Grab(Right, Vector3.Zero);
            m_Stage.Rotate(Right, 10f);
            Assert.AreEqual(0.8f, m_Dial.value, 1e-5);
            Fakes.AssertNear(Vector3.Zero, m_Dial.body.placement.position);
        }

        [Test]
        public void TurningBackFromPastTheEndActsAtOnce()
        {
            m_Stage.Rotate(Right, 150f);
            Assert.AreEqual(1f, m_Dial.value);
            m_Stage.Rotate(Right, 140f);
            Assert.AreEqual(0.9f, m_Dial.value, 1e-5);
        }

        [Test]
        public void SmallTurnsAddUpToSteps()
        {
            var values = new List<float>();
            m_Dial.steps = 4;
            m_Dial.valueChanged += values.Add;
            for (var angle = 1f; angle <= 50f; angle++)
                m_Stage.Rotate(Right, angle);
            CollectionAssert.AreEqual(new[] { 0.75f, 1f }, values);
        }

        [Test]
        public void TheOtherHandsTwistLeavesItAlone()
        {
            m_Stage.Rotate(Left, 30f);
            Assert.AreEqual(0.5f, m_Dial.value);
        }

        [Test]
        public void ItKeepsTurningWhileTheOtherHandHoldsSomethingElse()
        {
            m_Stage.Rotate(Both, 45f, HandEventPhase.Started);
            m_Stage.Move(Right, Vector3.Zero, Fakes.Turn(-Vector3.UnitZ, 20f));
            Assert.AreEqual(0.7f, m_Dial.value, 1e-3);

            m_Stage.Rotate(Both, 45f, HandEventPhase.Ended);
            m_Stage.Move(Right, Vector3.Zero, Fakes.Turn(-Vector3.UnitZ, 28f));
            m_Stage.Rotate(Right, 8f, HandEventPhase.Started);
            m_Stage.Move(Right, Vector3.Zero, Fakes.Turn(-Vector3.UnitZ, 30f));
            m_Stage.Rotate(Right, 10f);
            Assert.AreEqual(0.8f, m_Dial.value, 1e-3);
        }
    }
}
