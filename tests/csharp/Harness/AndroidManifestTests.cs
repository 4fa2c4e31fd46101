using System.IO;
using System.Text.RegularExpressions;
using HandCue.Editor;
using NUnit.Framework;

namespace HandCue.Harness
{
    sealed class AndroidManifestTests
    {
        readonly string m_Path = Path.GetTempFileName();

        [TearDown]
        public void Delete() => File.Delete(m_Path);

        [Test]
        public void EachPermissionIsDeclaredOnceAndTheRestIsKept()
        {
            File.WriteAllText(m_Path, "<manifest xmlns:android='http://schemas.android.com/apk/res/android'>" +
                "<uses-permission android:name='a.OLD'/><application android:label='App'/></manifest>");
            AndroidManifest.AddPermissions(m_Path, "a.OLD", "a.NEW");
            AndroidManifest.AddPermissions(m_Path, "a.NEW");
            var text = File.ReadAllText(m_Path);
            Assert.AreEqual(2, Regex.Matches(text, "<uses-permission").Count);
            StringAssert.Contains("<uses-permission android:name=\"a.NEW\"", text);
            StringAssert.Contains("<application android:label=\"App\"", text);
        }
    }
}
