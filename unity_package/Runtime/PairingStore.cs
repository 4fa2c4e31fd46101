using System;
using System.Linq;
using UnityEngine;

namespace HandCue
{
    /// <summary>The pairing that HandCue's window put in the project's Resources, and so in every build.</summary>
    public static class PairingStore
    {
        /// <summary>The folder's name, under any Resources folder.</summary>
        public const string FolderName = "HandCuePairing";

        /// <summary>The pairing, or null if there is none or it cannot be read.</summary>
        /// <param name="complain">Hears why it cannot be read.</param>
        public static Pairing Load(Action<string> complain)
        {
            var asset = Resources.LoadAll<TextAsset>(FolderName).FirstOrDefault();
            try
            {
                return asset != null ? Pairing.Parse(asset.text) : null;
            }
            catch (FormatException exception)
            {
                complain($"Resources/{FolderName}/{asset.name}.json: {exception.Message}");
                return null;
            }
        }
    }
}
