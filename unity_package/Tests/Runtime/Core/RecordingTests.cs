using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using NUnit.Framework;

namespace HandCue.Tests
{
    sealed class RecordingTests
    {
        static readonly HandJoint[] k_Joints =
            Enumerable.Range(0, HandJoints.Count).Select(i => (HandJoint)i).Where(joint => !joint.IsOptional()).ToArray();

        static readonly string k_Header = "hand,time,system_gesture," +
            string.Join(",", k_Joints.Select(RecordingCsv.ColumnName).Select(name => $"{name}_x,{name}_y,{name}_z"));

        [Test]
        public void RowsOfOneTimeMakeOneFrameOnUnitysAxesInAnyCulture()
        {
            var culture = CultureInfo.CurrentCulture;
            var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            commas.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = commas;
            try
            {
                var frames = Parse(Row("left", "0.5"), Row("right", "0.5", "1"), "", "right,0.6,0,,,").frames;
                Assert.AreEqual(2, frames.Count);
                Assert.AreEqual(new Vector3(0.01f, 1.5f, 0.25f), frames[0].left[HandJoint.Wrist]);
                Assert.IsTrue(frames[0].right.isTracked && frames[0].right.systemGesture && !frames[0].left.systemGesture);
                Assert.IsFalse(frames[0].left.Has(HandJoint.Palm) || frames[0].head.HasValue || frames[1].right.isTracked);
            }
            finally
            {
                CultureInfo.CurrentCulture = culture;
            }
        }

        [Test]
        public void AFaultNamesItsLineAndCause()
        {
            StringAssert.Contains("line 1: the header has no column 'time'", Fault(() => Recording.Parse(new StringReader(""))));
            StringAssert.Contains("no frames", Fault(() => Parse()));
            StringAssert.Contains("line 2: hand is 'foot'", Fault(() => Parse(Row("foot", "0"))));
            StringAssert.Contains("line 2: time is 'soon'", Fault(() => Parse(Row("left", "soon"))));
            StringAssert.Contains("line 3: the time is empty or runs back", Fault(() => Parse(Row("left", "2"), Row("left", "1"))));
        }

        [Test]
        public void ThePlayerKeepsCaptureSpacingHoweverItIsRead()
        {
            var player = new RecordingPlayer(Parse(Row("left", "7"), Row("left", "7.0625"), Row("left", "7.125")));
            CollectionAssert.AreEqual(new[] { 100.0 }, Read(player, 100).Select(frame => frame.time));
            Assert.AreEqual(0, Read(player, 100.05).Count);
            CollectionAssert.AreEqual(new[] { 100.0625, 100.125 }, Read(player, 100.2).Select(frame => frame.time));
            Assert.IsTrue(player.isFinished);
        }

        [Test]
        public void ThePlayerResumesAfterAStallAndMarksTheJumpOfALoop()
        {
            var player = new RecordingPlayer(Parse(Row("left", "0"), Row("left", "1"))) { loop = true };
            Read(player, 0);
            CollectionAssert.AreEqual(new[] { 60.0 }, Read(player, 60).Select(frame => frame.time));
            CollectionAssert.AreEqual(new[] { true }, Read(player, 60.2).Select(frame => frame.recentered));
        }

        static string Row(string hand, string time, string system = "0") =>
            $"{hand},{time},{system}," + string.Join(",", k_Joints.Select(joint => $"{(int)joint}e-2,1.5,-0.25"));

        static Recording Parse(params string[] rows) => Recording.Parse(new StringReader(string.Join("\r\n", rows.Prepend(k_Header).Append(""))));

        static string Fault(TestDelegate parse) => Assert.Throws<FormatException>(parse).Message;

        static List<HandFrame> Read(IHandSource source, double now)
        {
            var frames = new List<HandFrame>();
            for (var frame = new HandFrame(); source.TryRead(now, frame); frame = new HandFrame())
                frames.Add(frame);
            return frames;
        }
    }
}
