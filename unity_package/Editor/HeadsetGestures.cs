using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.Build;

namespace HandCue.Editor
{
    /// <summary>
    /// Moves the gestures that were taught in a headset into the project. They are not left there, where they would hide
    /// the project's own in every later build.
    /// </summary>
    sealed class HeadsetGestures
    {
        const string k_Title = "Fetch Gestures";

        readonly EngineHost m_Host;
        readonly string m_Adb, m_OnHeadset;
        readonly string m_Copies = Path.GetFullPath(FileUtil.GetUniqueTempPathInProject());

        HeadsetGestures(EngineHost host, string adb, string app) =>
            (m_Host, m_Adb, m_OnHeadset) = (host, adb, $"/sdcard/Android/data/{app}/files/{GestureStore.FolderName}");

        public static void Fetch(EngineHost host, string adb)
        {
            // The identifier ends up in a command for the headset's shell.
            var app = PlayerSettings.GetApplicationIdentifier(NamedBuildTarget.Android);
            if (Regex.IsMatch(app, @"\A\w+(\.\w+)+\z"))
                new HeadsetGestures(host, adb, app).Pull();
            else
                EditorUtility.DisplayDialog(k_Title, $"'{app}' is not an Android package name. Set one in Project Settings > Player.", "OK");
        }

        void Pull() => m_Host.chores.Start("Fetching the gestures taught in the headset", Adb.Pull(m_Adb, m_OnHeadset, m_Copies), Import);

        void Import()
        {
            var faults = new List<string>();
            var fetched = new GestureFolder(m_Copies).Read(faults.Add);
            var replaced = GestureStore.folder.Read(_ => { }).Select(file => file.name).Intersect(fetched.Select(file => file.name)).ToList();
            if (replaced.Count > 0 && !EditorUtility.DisplayDialog(k_Title, $"Replace the project's {string.Join(", ", replaced)}?", "Replace", "Cancel"))
                return;
            try
            {
                fetched.ForEach(GestureStore.Save);
                m_Host.output.Add($"Saved {fetched.Count} gestures in {GestureStore.folder.path}. The next build carries them.");
            }
            catch (IOException exception)
            {
                faults.Add(exception.Message);
            }

            if (faults.Count > 0)
                EditorUtility.DisplayDialog(k_Title, $"{string.Join("\n", faults)}\n\nThe headset keeps its gestures.", "OK");
            else if (fetched.Count > 0)
                m_Host.chores.Start("Removing them from the headset", Adb.RemoveFolder(m_Adb, m_OnHeadset));
        }
    }
}
