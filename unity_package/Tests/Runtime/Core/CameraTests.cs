using System;
using System.IO;
using System.Numerics;
using HandCue.Transport;
using NUnit.Framework;

namespace HandCue.Tests
{
    sealed class CameraTests
    {
        [Test]
        public void JointsLeaveBeforeAPictureAndOnlyTheNewestPictureWaits()
        {
            var outbox = new Outbox();
            outbox.PostPicture(new byte[] { 1 });
            outbox.PostPicture(new byte[] { 2 });
            outbox.TryPost(new byte[] { 3 }, droppable: true);
            CollectionAssert.AreEqual(new byte[] { 0, 1, 3 }, Take(outbox));
            CollectionAssert.AreEqual(new byte[] { 0, 1, 2 }, Take(outbox));
        }

        [Test]
        public void AWaitingPictureTakesNoRoomFromJointsAndDoesNotOutliveItsStream()
        {
            var outbox = new Outbox();
            outbox.PostPicture(new byte[4 * Outbox.BacklogBytes]);
            Assert.IsTrue(outbox.TryPost(new byte[] { 1 }, droppable: true));
            outbox.TryPost(new byte[] { 2 });
            outbox.Close();
            CollectionAssert.AreEqual(new byte[] { 0, 1, 1, 0, 1, 2 }, Take(outbox));
            Assert.AreEqual(0, Take(outbox).Length);
        }

        [Test]
        public void AnEmptyOrHugeJpegIsRefused()
        {
            var client = new EngineClient();
            Assert.Throws<ArgumentException>(() => client.Send(new Picture()));
            Assert.Throws<ArgumentException>(() => client.Send(new Picture { jpeg = new byte[Picture.MaxBytes + 1] }));
        }

        [Test]
        public void ALensFollowsTheCropTheScaleAndTheDirectionOfY()
        {
            var lens = Lens.FromSensor(new Vector2(860f), new Vector2(650f, 660f), new Vector2(1280f), new Vector2(640f, 480f));
            Assert.AreEqual((new Vector2(430f), new Vector2(325f, 230f)), (lens.focalLength, lens.centre));
            Assert.AreEqual(320, Lens.FromFieldOfView(90f, new Vector2(480f, 640f)).focalLength.X, 0.01);
        }

        [Test]
        public void PixelsAreFlippedThenTurnedClockwise()
        {
            // The rows run from the bottom, so this is 4 5 6 above 1 2 3.
            Pixels source = new Pixels(), result = new Pixels();
            source.Resize(3, 2);
            new uint[] { 1, 2, 3, 4, 5, 6 }.CopyTo(source.values, 0);
            string Copy(bool flip, int turns)
            {
                result.CopyFrom(source, flip, turns);
                return $"{result.width} wide: {string.Concat(result.values)}";
            }
            CollectionAssert.AreEqual(
                new[] { "3 wide: 456123", "2 wide: 362514", "3 wide: 654321", "2 wide: 415263", "2 wide: 635241" },
                new[] { Copy(true, 0), Copy(false, 1), Copy(false, 2), Copy(false, -1), Copy(true, 1) });
        }

        [Test]
        public void TheHeadIsFoundWhereItWasWhenAPictureWasTaken()
        {
            var head = new MotionHistory();
            Assert.IsFalse(head.At(0).HasValue);
            for (var i = 0; i < 300; i++)
                head.Add(i, new Placement(i * Vector3.UnitX, Fakes.Turn(Vector3.UnitY, i)));
            Fakes.AssertNear(290.5f * Vector3.UnitX, head.At(290.5).Value.position);
            Fakes.AssertNear(Fakes.Turn(Vector3.UnitY, 290.5f), head.At(290.5).Value.rotation);
            Fakes.AssertNear(299f * Vector3.UnitX, head.At(400).Value.position);
        }

        [Test]
        public void AGestureWithNoHandIssuesOnlyCommandsThatTakeEither()
        {
            var (stage, fired) = (new Stage(), "");
            foreach (var hand in new[] { CommandHand.Either, CommandHand.Left, CommandHand.Right })
            {
                var command = new Command(Gestures.Wave) { hand = hand };
                command.performed += _ => fired += hand;
                stage.session.commands.Add(command);
            }
            stage.Perform(Gestures.Wave, HandSide.Unknown);
            Assert.AreEqual("Either", fired);
        }

        static byte[] Take(Outbox outbox)
        {
            var buffer = new MemoryStream();
            outbox.Take(ref buffer, 0);
            return buffer.ToArray();
        }
    }
}
