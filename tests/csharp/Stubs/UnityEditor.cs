using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction update, delayCall;
        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static event Action quitting;
        public static bool isPlaying { get; set; }
        public static bool isPlayingOrWillChangePlaymode { get; }
        public static bool ExecuteMenuItem(string menuItemPath) => default;
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();
        public static event AssemblyReloadCallback beforeAssemblyReload;
    }

    public sealed class AssetDatabase
    {
        public static bool IsAssetImportWorkerProcess() => default;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => default;
        public static string[] GetDependencies(string[] pathNames, bool recursive) => default;
        public static bool DeleteAsset(string path) => default;
        public static void ImportAsset(string path) { }
        public static void SaveAssetIfDirty(Object obj) { }
    }

    public class BuildPipeline
    {
        public static bool IsBuildTargetSupported(BuildTargetGroup buildTargetGroup, BuildTarget target) => default;
        public static string GetPlaybackEngineDirectory(BuildTarget target, BuildOptions options) => default;
    }

    public sealed class EditorPrefs
    {
        public static bool GetBool(string key, bool defaultValue) => default;
        public static void SetBool(string key, bool value) { }
        public static string GetString(string key) => default;
    }

    public sealed class EditorUserSettings : Object
    {
        public static string GetConfigValue(string name) => default;
        public static void SetConfigValue(string name, string value) { }
    }

    public class SessionState
    {
        public static bool GetBool(string key, bool defaultValue) => default;
        public static void SetBool(string key, bool value) { }
        public static int GetInt(string key, int defaultValue) => default;
        public static void SetInt(string key, int value) { }
        public static void EraseInt(string key) { }
    }

    public class EditorUtility
    {
        public static void SetDirty(Object target) { }
        public static bool DisplayDialog(string title, string message, string ok) => default;
        public static bool DisplayDialog(string title, string message, string ok, string cancel) => default;
        public static string OpenFilePanel(string title, string directory, string extension) => default;
        public static string OpenFolderPanel(string title, string folder, string defaultName) => default;
    }

    public sealed class PlayerSettings : Object
    {
        public static string GetApplicationIdentifier(Build.NamedBuildTarget buildTarget) => default;
        public class Android { public static bool forceInternetPermission { get; set; } }
    }

    public class EditorBuildSettingsScene
    {
        public EditorBuildSettingsScene(string path, bool enabled) { }
        public bool enabled { get; set; }
        public string path { get; set; }
    }

    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
        public MenuItem(string itemName, bool isValidateFunction, int priority) { }
    }

    public class EditorBuildSettings : Object { public static EditorBuildSettingsScene[] scenes { get; set; } }
    public class FileUtil { public static string GetUniqueTempPathInProject() => default; }
    public class MonoScript : TextAsset { public Type GetClass() => default; }
    public sealed class ObjectNames { public static string NicifyVariableName(string name) => default; }
    public sealed class PrefabUtility { public static Object InstantiatePrefab(Object assetComponentOrGameObject) => default; }
    public sealed class Selection { public static Object activeObject { get; set; } }
    public static class SettingsService { public static EditorWindow OpenProjectSettings(string settingsPath = null) => default; }
    public class Undo { public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { } }
    public class InitializeOnLoadMethodAttribute : Attribute { }
    public enum BuildOptions { None = 0 }
    public enum BuildTarget { Android = 13 }
    public enum BuildTargetGroup { Android = 7 }
    public enum PlayModeStateChange { EnteredPlayMode = 2 }
}

namespace UnityEditor.Android
{
    public interface IPostGenerateGradleAndroidProject : Build.IOrderedCallback { void OnPostGenerateGradleAndroidProject(string path); }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback { int callbackOrder { get; } }
    public struct NamedBuildTarget { public static readonly NamedBuildTarget Android; }
}

namespace UnityEditor.SceneManagement
{
    public sealed class EditorSceneManager
    {
        public static bool SaveCurrentModifiedScenesIfUserWantsTo() => default;
        public static UnityEngine.SceneManagement.Scene OpenScene(string scenePath) => default;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { }
}
