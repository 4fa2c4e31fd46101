using System;
using System.IO;
using UnityEditor;

namespace HandCue.Editor
{
    /// <summary>Android's debug bridge, which carries the connection over a headset's USB cable.</summary>
    static class Adb
    {
        /// <summary>The adb that Unity uses, since two versions keep stopping each other's server; else any; else null.</summary>
        public static string Find()
        {
            var embedded = BuildPipeline.IsBuildTargetSupported(BuildTargetGroup.Android, BuildTarget.Android)
                ? Path.Combine(BuildPipeline.GetPlaybackEngineDirectory(BuildTarget.Android, BuildOptions.None), "SDK")
                : null;
            var chosen = EditorPrefs.GetBool("SdkUseEmbedded", true) ? null : EditorPrefs.GetString("AndroidSdkRoot");
            return Programs.Find("adb", Tools(chosen), Tools(embedded), Tools(Environment.GetEnvironmentVariable("ANDROID_HOME")));
        }

        /// <summary>Makes a port on the USB device's own loopback lead to the same port on this computer.</summary>
        public static Invocation Reverse(string adb, int port) => new Invocation(adb, "-d", "reverse", $"tcp:{port}", $"tcp:{port}");

        /// <summary>Copies a folder from the USB device to a path on this computer that does not exist yet.</summary>
        public static Invocation Pull(string adb, string from, string to) => new Invocation(adb, "-d", "pull", from, to);

        public static Invocation RemoveFolder(string adb, string path) => new Invocation(adb, "-d", "shell", "rm", "-r", path);

        static string Tools(string sdk) => string.IsNullOrEmpty(sdk) ? null : Path.Combine(sdk, "platform-tools");
    }
}
