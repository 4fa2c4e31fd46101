using System.IO;

namespace HandCue.Editor
{
    /// <summary>A folder that holds one pairing file and keeps it out of git.</summary>
    sealed class PairingFolder
    {
        // The rule itself may be committed, so that the folder's .meta file is no orphan in a clone.
        const string k_Ignore = "# A pairing is a secret.\n*\n!.gitignore\n";

        readonly string m_Path;

        public PairingFolder(string path) => m_Path = path;

        /// <summary>Where the pairing is, if there is one.</summary>
        public string file => $"{m_Path}/engine.pairing.json";

        /// <summary>Copies a pairing file in, over any other. One that is not valid changes nothing.</summary>
        /// <exception cref="System.FormatException">It is not a pairing file.</exception>
        public void Import(string source)
        {
            var text = File.ReadAllText(source);
            Pairing.Parse(text);
            Directory.CreateDirectory(m_Path);
            File.WriteAllText(Path.Combine(m_Path, ".gitignore"), k_Ignore);
            File.WriteAllText(file, text);
        }
    }
}
