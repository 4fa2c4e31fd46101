using HandCue.Editor;
using NUnit.Framework;

namespace HandCue.Harness
{
    sealed class EngineCommandsTests
    {
        [Test]
        public void TheEngineLeavesLoopbackOnlyForWifi()
        {
            Assert.AreEqual("handcue serve --port=1", EngineCommands.Serve("handcue", 1, false).ToString());
            Assert.AreEqual("handcue serve --port=1 --host=0.0.0.0", EngineCommands.Serve("handcue", 1, true).ToString());
        }

        [Test]
        public void WithoutAnAddressTheEngineFindsItsOwn() =>
            CollectionAssert.AreEqual(new[] { "pair", "a b", "--out=c" }, EngineCommands.Pair("handcue", "a b", " ", "c").arguments);
    }
}
