using System.IO;
using System.Text.RegularExpressions;

namespace HandCue.Editor
{
    /// <summary>
    /// Works out where to install the engine from: the repository and commit that this package came from, so that the
    /// two match. The engine is not on PyPI, where its name could be anyone's.
    /// </summary>
    static class EngineSource
    {
        /// <summary>The requirement for uv, from a package id such as <c>NAME@URL?path=/unity_package#TAG</c>.</summary>
        public static string FromGit(string packageId, string commit)
        {
            var url = Regex.Replace(packageId.Substring(packageId.IndexOf('@') + 1), @"^git\+|[?#].*$", "");
            // Git's short form for SSH, user@host:path, is not a URL.
            if (!url.Contains("://"))
                url = "ssh://" + Regex.Replace(url, "^([^:]*):/?", "$1/");
            return $"git+{url}@{commit}";
        }

        /// <summary>The clone of HandCue's repository that a folder is or lies directly in, or null.</summary>
        public static string FromFolder(string folder)
        {
            var directory = new DirectoryInfo(folder);
            return IsClone(directory) ? directory.FullName : IsClone(directory.Parent) ? directory.Parent.FullName : null;
        }

        /// <summary>The same source, with the engine's <c>camera</c> extra.</summary>
        public static string WithCamera(string source) => source.StartsWith("git+") ? $"handcue[camera] @ {source}" : $"{source}[camera]";

        static bool IsClone(DirectoryInfo directory) =>
            directory != null &&
            File.Exists(Path.Combine(directory.FullName, "pyproject.toml")) &&
            Directory.Exists(Path.Combine(directory.FullName, "python_engine", "handcue"));
    }
}
