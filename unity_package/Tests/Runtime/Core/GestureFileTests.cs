using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;

namespace HandCue.Tests
{
    sealed class GestureFileTests
    {
        string m_Root;
        GestureFolder m_Folder;

        [SetUp]
        public void ChooseAFolder()
        {
            m_Root = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
            m_Folder = new GestureFolder(Path.Combine(m_Root, "gestures"));
        }

        [TearDown]
        public void DeleteIt() => Directory.Delete(m_Root, true);

        [Test]
        public void OnlyTheTopLevelNameAndStepsAreRead()
        {
            var file = GestureFile.Parse(@"{""takes"": [[{""name"": ""inner"", ""steps"": [""]""]}]], ""hands"": ""name"",
                ""steps"": [""fist"", ""\u624b""], ""name"": ""a \""b\"" \\ \/"", ""handcue_gesture"": 1}");
            Assert.AreEqual("a \"b\" \\ /", file.name);
            CollectionAssert.AreEqual(new[] { "fist", "手" }, file.steps);
        }

        [Test]
        public void ADamagedFileIsRefusedWithARemedy()
        {
            var whole = Named("salute").text;
            var cuts = Enumerable.Range(0, whole.Length).Select(length => whole.Substring(0, length));
            foreach (var text in cuts.Append("{\"name\": \"other json\"}").Append(whole.Replace("salute", "\\q")))
                StringAssert.Contains("Restore it", Assert.Throws<FormatException>(() => GestureFile.Parse(text)).Message);
        }

        [Test]
        public void NamesAreNeverPathsAndNeverCollide()
        {
            var names = new[] { "../up", "/root", "C:\\\\up", "con", "Up", "up", "手", "..", "*" };
            var paths = names.Select(name => m_Folder.Save(Named(name))).ToList();
            Assert.AreEqual(names.Length, m_Folder.Read(Fail).Select(file => file.name).Distinct().Count());
            Assert.AreEqual(names.Length, Directory.GetFiles(m_Root, "*", SearchOption.AllDirectories).Length);
            Assert.IsTrue(paths.All(path => Path.GetDirectoryName(path) == m_Folder.path && !Path.GetFileName(path).StartsWith("con.")));
        }

        [Test]
        public void SavingReplacesTheGestureOfThatNameWhateverItsFileIsCalled()
        {
            var renamed = Path.Combine(m_Folder.path, "renamed" + GestureFile.Suffix);
            File.Move(m_Folder.Save(Named("salute")), renamed);
            var newer = Named("salute", ", \"tolerance\": 2");
            Assert.AreEqual(renamed, m_Folder.Save(newer));
            Assert.AreEqual(newer.text, m_Folder.Read(Fail).Single().text);
        }

        [Test]
        public void ADamagedFileIsNamedLeftOutAndNeverOverwritten()
        {
            var damaged = m_Folder.Save(Named("salute"));
            File.WriteAllText(damaged, "{");
            m_Folder.Save(Named("salute"));
            var complaints = new List<string>();
            Assert.AreEqual(1, m_Folder.Read(complaints.Add).Count);
            StringAssert.Contains(damaged, complaints.Single());
            Assert.AreEqual("{", File.ReadAllText(damaged));
        }

        [Test]
        public void AStepIsNotForgottenBeforeItsSequence()
        {
            var taught = new EngineClient().taught;
            taught.Define(Named("salute"));
            taught.Define(Named("greet", ", \"steps\": [\"salute\", \"wave\"]"));
            StringAssert.Contains("step of 'greet'", Assert.Throws<InvalidOperationException>(() => taught.Forget("salute")).Message);
            taught.Forget("greet");
            taught.Forget("salute");
            Assert.AreEqual(0, taught.files.Count);
        }

        static GestureFile Named(string name, string more = "") => GestureFile.Parse($"{{\"handcue_gesture\": 1, \"name\": \"{name}\"{more}}}");

        static void Fail(string complaint) => Assert.IsTrue(false, complaint);
    }
}
