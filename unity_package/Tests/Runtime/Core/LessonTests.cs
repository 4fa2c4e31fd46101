using System.Collections.Generic;
using System.Numerics;
using NUnit.Framework;

namespace HandCue.Tests
{
    /// <summary>With no engine, every lesson that gets as far as sending its takes ends in "Not connected."</summary>
    sealed class LessonTests
    {
        Stage m_Stage;
        Lesson m_Lesson;
        List<string> m_Prompts;

        [SetUp]
        public void ShowAHand()
        {
            (m_Stage, m_Prompts) = (new Stage(), new List<string>());
            m_Lesson = m_Stage.session.lesson;
            (m_Lesson.countdownSeconds, m_Lesson.takeSeconds) = (2f, 1f);
            m_Lesson.promptChanged += () => m_Prompts.Add(m_Lesson.prompt);
            m_Stage.Move(HandSide.Right, Vector3.Zero);
        }

        [Test]
        public void NothingIsRecordedWithoutANameOrAnEngine()
        {
            m_Lesson.Begin(" ");
            m_Lesson.Begin("salute");
            CollectionAssert.AreEqual(new[] { "Give the gesture a name first.", "Teaching needs the engine. Not connected." }, m_Prompts);
            Assert.IsFalse(m_Lesson.isActive);
        }

        [Test]
        public void EachTakeFollowsACountdown()
        {
            m_Lesson.Start("salute", 2);
            m_Stage.Step(620);
            CollectionAssert.AreEqual(
                new[]
                {
                    "Take 1 of 2 starts in 2", "Take 1 of 2 starts in 1", "Take 1 of 2: make 'salute' now, once.",
                    "Take 2 of 2 starts in 2", "Take 2 of 2 starts in 1", "Take 2 of 2: make 'salute' now, once.",
                    "Learning 'salute'...", "Not connected.",
                },
                m_Prompts);
        }

        [Test]
        public void ARecentringOrAPauseSpoilsOnlyItsOwnTake()
        {
            m_Lesson.Start("salute", 2);
            m_Stage.Step(550);
            m_Stage.frame.recentered = true;
            m_Stage.Step();
            Assert.AreEqual("Tracking paused or was recentred. Take 2 of 2 starts in 2", m_Lesson.prompt);

            m_Stage.frame.recentered = false;
            m_Stage.Step(250);
            Assert.AreEqual(LessonPhase.Recording, m_Lesson.phase);
            m_Stage.frame.time += 5;
            m_Stage.Step();
            Assert.AreEqual((LessonPhase.Countdown, 2), (m_Lesson.phase, m_Lesson.take));
        }

        [Test]
        public void ItGivesUpOnAMissingHandAndResumesWithTheTakesThatItHas()
        {
            m_Lesson.Start("salute", 2);
            m_Stage.Step(320);
            m_Stage.frame.right.isTracked = false;
            m_Stage.Step(1000);
            StringAssert.Contains("Take 2 failed 3 times. No hand was tracked.", m_Lesson.verdict.summary);

            m_Lesson.Resume();
            Assert.AreEqual("Take 2 of 2 starts in 2", m_Lesson.prompt);
        }

        [Test]
        public void RedoingOneTakeSendsThemAllAgain()
        {
            m_Lesson.Start("salute", 2);
            m_Stage.Step(620);
            m_Prompts.Clear();
            m_Lesson.Redo(1);
            m_Stage.Step(310);
            CollectionAssert.AreEqual(
                new[] { "Take 1 of 2: make 'salute' now, once.", "Learning 'salute'...", "Not connected." }, m_Prompts.GetRange(2, 3));
        }

        [Test]
        public void NoCommandFiresDuringALesson()
        {
            var (command, fired) = (new Command(Gestures.Wave), 0);
            command.performed += _ => fired++;
            m_Stage.session.commands.Add(command);
            m_Lesson.Start("salute", 1);
            m_Stage.Perform(Gestures.Wave);
            Assert.AreEqual(0, fired);

            m_Lesson.Cancel();
            m_Stage.Perform(Gestures.Wave);
            Assert.AreEqual(1, fired);
        }
    }
}
