using System;
using HandCue.Transport;
using NUnit.Framework;

namespace HandCue.Tests
{
    sealed class EngineClientTests
    {
        [Test]
        public void ABadAddressIsRefusedWithARemedy()
        {
            using var client = new EngineClient();
            StringAssert.Contains("such as 127.0.0.1", Assert.Throws<ArgumentException>(() => client.Connect("tcp://127.0.0.1:5871")).Message);
            StringAssert.Contains("is not a host", Assert.Throws<ArgumentException>(() => client.Connect(null)).Message);
            StringAssert.Contains("from 1 to 65535", Assert.Throws<ArgumentException>(() => client.Connect(port: 0)).Message);
            Assert.AreEqual(ConnectionState.Stopped, client.state);
        }

        [Test]
        public void FramesAreDroppedWhileThereIsNoConnection() => Assert.IsFalse(new EngineClient().Send(new HandFrame()));

        [Test]
        public void ASourceThatIsAlwaysReadyIsReadOncePerUpdate()
        {
            var source = new EagerSource();
            new Session { source = source }.Update(1);
            Assert.AreEqual(1, source.reads);
        }

        [Test]
        public void AStalledLinkDropsFramesButKeepsControlMessages()
        {
            var outbox = new Outbox();
            var message = new ArraySegment<byte>(new byte[Outbox.BacklogBytes]);
            Assert.IsTrue(outbox.TryPost(message, droppable: true));
            Assert.IsFalse(outbox.TryPost(message, droppable: true));
            Assert.IsTrue(outbox.TryPost(message));
        }

        [Test]
        public void ALongGestureFileIsNoStall()
        {
            var outbox = new Outbox();
            outbox.TryPost(new byte[4 * Outbox.BacklogBytes]);
            Assert.IsTrue(outbox.TryPost(new byte[1], droppable: true));
        }

        sealed class EagerSource : IHandSource
        {
            public int reads;

            public bool TryRead(double now, HandFrame frame)
            {
                (frame.time, reads) = (now, reads + 1);
                return true;
            }
        }
    }
}
