using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Android;
using UnityEngine.Android;

namespace HandCue.Editor
{
    /// <summary>Declares the camera permissions in an Android build, but only if one of its scenes uses a camera source.</summary>
    sealed class CameraBuildStep : IPostGenerateGradleAndroidProject
    {
        public int callbackOrder => 100;

        public void OnPostGenerateGradleAndroidProject(string path)
        {
            var scenes = EditorBuildSettings.scenes.Where(scene => scene.enabled).Select(scene => scene.path).ToArray();
            if (AssetDatabase.GetDependencies(scenes, true).Any(IsCameraScript))
                AndroidManifest.AddPermissions(Path.Combine(path, "src/main/AndroidManifest.xml"), Permission.Camera, CameraPermissions.HeadsetCamera);
        }

        static bool IsCameraScript(string path) =>
            path.EndsWith(".cs") && typeof(CameraSource).IsAssignableFrom(AssetDatabase.LoadAssetAtPath<MonoScript>(path)?.GetClass());
    }
}
