using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace HandCue.Editor
{
    /// <summary>Finds programs on this computer.</summary>
    static class Programs
    {
        public static bool isWindows => Path.DirectorySeparatorChar == '\\';

        /// <summary>The full path of a program in one of the given folders or the usual ones, or null.</summary>
        public static string Find(string name, params string[] firstFolders) =>
            firstFolders.Concat(UsualFolders())
                .Where(folder => !string.IsNullOrEmpty(folder) && folder.IndexOfAny(Path.GetInvalidPathChars()) < 0)
                .Where(Path.IsPathRooted)
                .Select(folder => Path.Combine(folder, isWindows ? name + ".exe" : name))
                .FirstOrDefault(File.Exists);

        // An Editor opened from the Hub or the Dock lacks the PATH that a terminal has.
        static IEnumerable<string> UsualFolders()
        {
            var home = Environment.GetFolderPath(Environment.SpecialFolder.UserProfile);
            return (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator)
                .Select(folder => folder.Trim('"'))
                .Concat(new[] { Path.Combine(home, ".local", "bin"), Path.Combine(home, ".cargo", "bin"), "/opt/homebrew/bin", "/usr/local/bin" });
        }
    }
}
