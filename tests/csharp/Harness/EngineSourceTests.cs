using HandCue.Editor;
using NUnit.Framework;

namespace HandCue.Harness
{
    sealed class EngineSourceTests
    {
        [Test]
        public void TheEngineComesFromThePackagesOwnRepositoryAndCommit()
        {
            AssertSource("https://example.com/a/b.git?path=/unity_package#v1", "git+https://example.com/a/b.git");
            AssertSource("git+https://example.com/a/b?path=unity_package", "git+https://example.com/a/b");
            AssertSource("ssh://git@example.com:22/a/b.git#main", "git+ssh://git@example.com:22/a/b.git");
            AssertSource("git@example.com:a/b.git?path=/unity_package", "git+ssh://git@example.com/a/b.git");
        }

        [Test]
        public void AFolderOutsideAnyCloneIsNoSource() => Assert.AreEqual(null, EngineSource.FromFolder(System.IO.Path.GetTempPath()));

        [Test]
        public void TheCameraExtraIsAskedForInEitherForm()
        {
            Assert.AreEqual("handcue[camera] @ git+https://example.com/a@1", EngineSource.WithCamera("git+https://example.com/a@1"));
            Assert.AreEqual("/My Clone[camera]", EngineSource.WithCamera("/My Clone"));
        }

        static void AssertSource(string url, string expected) =>
            Assert.AreEqual(expected + "@abc123", EngineSource.FromGit($"{HandCueInfo.PackageName}@{url}", "abc123"));
    }
}
