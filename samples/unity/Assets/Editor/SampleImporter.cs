using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.PackageManager.UI;
using UnityEditor.SceneManagement;

namespace HandCue.SampleProject
{
    /// <summary>Imports the package's samples when this project is first opened, then lists their scenes and opens one.</summary>
    static class SampleImporter
    {
        const string k_ImportedKey = "HandCue.SamplesImported";

        [InitializeOnLoadMethod]
        static void Schedule()
        {
            if (!UnityEngine.Application.isBatchMode && !AssetDatabase.IsAssetImportWorkerProcess())
                EditorApplication.delayCall += Run;
        }

        // Importing compiles the samples' scripts, and the scenes are opened after the reload that follows.
        static void Run()
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                return;
            var missing = Sample.FindByPackage(HandCueInfo.PackageName, null).Where(sample => !sample.isImported).ToList();
            foreach (var sample in missing)
            {
                if (sample.Import())
                    SessionState.SetBool(k_ImportedKey, true);
            }
            if (missing.Count == 0 && SessionState.GetBool(k_ImportedKey, false))
            {
                SessionState.SetBool(k_ImportedKey, false);
                OpenScenes();
            }
        }

        static void OpenScenes()
        {
            var scenes = Directory.GetFiles("Assets/Samples/HandCue", "*.unity", SearchOption.AllDirectories)
                .Select(path => path.Replace('\\', '/'))
                .OrderByDescending(path => path.EndsWith("GrabAndRotate.unity"))
                .ToList();
            EditorBuildSettings.scenes = scenes.Select(path => new EditorBuildSettingsScene(path, true)).ToArray();
            if (EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo())
                EditorSceneManager.OpenScene(scenes[0]);
            EditorApplication.ExecuteMenuItem("Window/HandCue");
        }
    }
}
