using System.Collections.Generic;
using System.Numerics;
using NUnit.Framework;
using static HandCue.HandEventPhase;
using static HandCue.HandSide;

namespace HandCue.Tests
{
    sealed class CommandTests
    {
        Stage m_Stage;
        Command m_Command;
        List<HandEventPhase> m_Phases;

        [SetUp]
        public void ListenForAPinch()
        {
            m_Stage = new Stage();
            m_Stage.Add(new Manipulation(new Ball(Vector3.Zero)));
            m_Phases = new List<HandEventPhase>();
            m_Command = new Command(Gestures.Pinch) { cooldownSeconds = 0f };
            m_Command.started += Note;
            m_Command.performed += Note;
            m_Command.ended += Note;
            m_Command.cancelled += Note;
            m_Stage.session.commands.Add(m_Command);
        }

        [Test]
        public void ItFollowsItsOwnGestureOnly()
        {
            m_Stage.Perform(Gestures.Wave);
            m_Stage.Gesture(Gestures.Pinch, Started);
            m_Stage.Gesture(Gestures.Pinch, Cancelled);
            m_Stage.Perform(Gestures.Pinch);
            AssertPhases(Started, Cancelled, Started, Performed, Ended);
        }

        [Test]
        public void ItIgnoresTheOtherHand()
        {
            m_Command.hand = CommandHand.Left;
            m_Stage.Perform(Gestures.Pinch, Right);
            m_Stage.Perform(Gestures.Pinch, Unknown);
            AssertPhases();
            m_Stage.Perform(Gestures.Pinch, Left);
            AssertPhases(Started, Performed, Ended);
        }

        [Test]
        public void TheCooldownSwallowsWholeGestures()
        {
            m_Command.cooldownSeconds = 0.5f;
            m_Stage.Perform(Gestures.Pinch);
            m_Stage.Step(40);
            m_Stage.Perform(Gestures.Pinch, Left);
            m_Stage.Step(20);
            m_Stage.Perform(Gestures.Pinch);
            AssertPhases(Started, Performed, Ended, Started, Performed, Ended);
        }

        [Test]
        public void AHandThatHoldsSomethingIssuesNoneButTheOtherDoes()
        {
            m_Stage.Grab(Right, Vector3.Zero);
            m_Stage.Perform(Gestures.Pinch, Right);
            AssertPhases();
            m_Stage.Perform(Gestures.Pinch, Left);
            AssertPhases(Started, Performed, Ended);
        }

        [Test]
        public void APinchThatTakesNothingIssuesIt()
        {
            m_Stage.Grab(Right, Vector3.One);
            m_Stage.Perform(Gestures.Pinch);
            AssertPhases(Started, Performed, Ended);
        }

        [Test]
        public void AGuessIsCancelledWhenThePinchTurnsOutToBeAGrab()
        {
            m_Stage.Gesture(Gestures.Pinch, Started);
            m_Stage.Grab(Right, Vector3.Zero);
            m_Stage.Gesture(Gestures.Pinch, Performed);
            m_Stage.Gesture(Gestures.Pinch, Ended);
            AssertPhases(Started, Cancelled);
        }

        [Test]
        public void AQuickGrabIsNotACommandEvenIfTheVerdictComesAfterTheRelease()
        {
            m_Stage.Grab(Right, Vector3.Zero);
            m_Stage.Step(20);
            m_Stage.Release(Right);
            m_Stage.Step(50);
            m_Stage.Perform(Gestures.Pinch, startedAgo: 0.8);
            AssertPhases();
            m_Stage.Perform(Gestures.Pinch, startedAgo: 0.2);
            AssertPhases(Started, Performed, Ended);
        }

        [Test]
        public void HoldingWithAnotherToolkitCountsToo()
        {
            m_Stage.session.grabbing.right.holdsElsewhere = true;
            m_Stage.Perform(Gestures.Pinch);
            AssertPhases();
        }

        [Test]
        public void ACommandThatRemovesItselfStillEnds()
        {
            m_Command.performed += _ => m_Stage.session.commands.Remove(m_Command);
            m_Stage.Perform(Gestures.Pinch);
            m_Stage.Perform(Gestures.Pinch);
            AssertPhases(Started, Performed, Ended);
        }

        [Test]
        public void ACommandThatAnotherEnablesDoesNotFireOnTheSameGesture()
        {
            var next = new Command(Gestures.Pinch);
            next.started += Note;
            m_Command.performed += _ => m_Stage.session.commands.Add(next);
            m_Stage.Perform(Gestures.Pinch);
            AssertPhases(Started, Performed, Ended);
        }

        [Test]
        public void TheSetListsEachGestureInUseOnce()
        {
            var commands = m_Stage.session.commands;
            var changes = 0;
            commands.Add(new Command(Gestures.Pinch));
            commands.Add(new Command(""));
            commands.changed += () => changes++;
            CollectionAssert.AreEqual(new[] { Gestures.Pinch }, commands.gestures);
            m_Command.gesture = Gestures.Wave;
            CollectionAssert.AreEqual(new[] { Gestures.Wave, Gestures.Pinch }, commands.gestures);
            Assert.AreEqual(1, changes);
        }

        void Note(HandEvent handEvent) => m_Phases.Add(handEvent.phase);

        void AssertPhases(params HandEventPhase[] expected) => CollectionAssert.AreEqual(expected, m_Phases);
    }
}
