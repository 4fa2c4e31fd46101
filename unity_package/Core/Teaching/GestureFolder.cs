using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace HandCue
{
    /// <summary>A folder of gesture files, as <c>handcue teach --gestures</c> also keeps. A gesture's name is in its text, never its path.</summary>
    public sealed class GestureFolder
    {
        public GestureFolder(string path) => this.path = path;

        public string path { get; }

        /// <summary>Its gestures. A folder that does not exist has none.</summary>
        /// <param name="complain">Hears of each file that cannot be read, which is left out.</param>
        public List<GestureFile> Read(Action<string> complain) => Entries(complain).Select(entry => entry.file).ToList();

        /// <summary>Writes a gesture, whole or not at all, over any of the same name. Returns its path.</summary>
        /// <exception cref="IOException">The folder cannot be written to.</exception>
        public string Save(GestureFile file)
        {
            try
            {
                Directory.CreateDirectory(path);
                var existing = Entries(_ => { }).LastOrDefault(entry => entry.file.name == file.name).path;
                var target = existing ?? FreePath(file.name);
                // Unity and the engine both pass over a name that starts with a dot.
                var draft = Path.Combine(path, $".{Path.GetFileName(target)}.tmp");
                File.WriteAllText(draft, file.text);
                if (existing != null)
                    File.Replace(draft, target, null);
                else
                    File.Move(draft, target);
                return target;
            }
            catch (UnauthorizedAccessException exception)
            {
                throw new IOException(exception.Message, exception);
            }
        }

        IEnumerable<(string path, GestureFile file)> Entries(Action<string> complain)
        {
            var entries = new List<(string, GestureFile)>();
            var paths = Directory.Exists(path) ? Directory.GetFiles(path, "*" + GestureFile.Suffix) : Array.Empty<string>();
            foreach (var each in paths.Where(each => !Path.GetFileName(each).StartsWith('.')).OrderBy(each => each, StringComparer.Ordinal))
            {
                try
                {
                    entries.Add((each, GestureFile.Parse(File.ReadAllText(each))));
                }
                catch (Exception exception) when (exception is FormatException or IOException or UnauthorizedAccessException)
                {
                    complain($"{each}: {exception.Message}");
                }
            }
            return entries;
        }

        string FreePath(string name)
        {
            var stem = Regex.Replace(name.ToLowerInvariant(), "[^a-z0-9_]+", "-").Trim('-');
            // Windows keeps these names for devices, whatever follows the dot.
            if (Regex.IsMatch(stem, @"^(|con|prn|aux|nul|com\d|lpt\d)$"))
                stem = $"gesture-{stem}".Trim('-');
            while (File.Exists(Path.Combine(path, stem + GestureFile.Suffix)))
                stem += "_";
            return Path.Combine(path, stem + GestureFile.Suffix);
        }
    }
}
