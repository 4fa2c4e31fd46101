using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace HandCue
{
    /// <summary>Where an app's gesture files are kept: in its Resources, and, if taught after it was built, on the device.</summary>
    public static class GestureStore
    {
        /// <summary>The folder's name, under any Resources folder and under the app's persistent data.</summary>
        public const string FolderName = "HandCueGestures";

        /// <summary>Where new gestures go: into the project in the Editor, and otherwise into the app's persistent data.</summary>
        public static GestureFolder folder =>
            new GestureFolder($"{(Application.isEditor ? "Assets/Resources" : Application.persistentDataPath)}/{FolderName}");

        /// <summary>All the gestures. Of two with one name, the later is the one to use.</summary>
        /// <param name="complain">Hears of each file that cannot be read, which is left out.</param>
        public static List<GestureFile> Load(Action<string> complain)
        {
            var files = new List<GestureFile>();
            var assetSuffix = Path.GetFileNameWithoutExtension(GestureFile.Suffix);
            foreach (var asset in Resources.LoadAll<TextAsset>(FolderName).Where(asset => asset.name.EndsWith(assetSuffix)))
            {
                try
                {
                    files.Add(GestureFile.Parse(asset.text));
                }
                catch (FormatException exception)
                {
                    complain($"Resources/{FolderName}/{asset.name}.json: {exception.Message}");
                }
            }
            files.AddRange(folder.Read(complain));
            return files;
        }

        /// <summary>Saves a gesture in <see cref="folder"/>, over any of the same name.</summary>
        /// <exception cref="IOException">The folder cannot be written to.</exception>
        public static void Save(GestureFile file)
        {
#if UNITY_EDITOR
            UnityEditor.AssetDatabase.ImportAsset(folder.Save(file).Replace('\\', '/'));
#else
            folder.Save(file);
#endif
        }
    }
}
