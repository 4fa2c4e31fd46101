using System;
using System.IO;
using UnityEditor;

namespace HandCue.Editor
{
    /// <summary>Pairs this project's builds with an engine, and undoes that.</summary>
    sealed class WifiSetup
    {
        const string k_NameKey = "HandCue.PairedAs";

        readonly EngineHost m_Host;
        readonly PairingFolder m_Folder = new PairingFolder($"Assets/Resources/{PairingStore.FolderName}");

        public WifiSetup(EngineHost host) => m_Host = host;

        /// <summary>The project's pairing as of the latest <see cref="Refresh"/>, or null.</summary>
        public Pairing pairing { get; private set; }

        /// <summary>Whether this computer's engine has a token out for this project.</summary>
        public bool canRevoke => !string.IsNullOrEmpty(pairedAs);

        static string pairedAs
        {
            get => EditorUserSettings.GetConfigValue(k_NameKey);
            set => EditorUserSettings.SetConfigValue(k_NameKey, value);
        }

        public void Refresh() => pairing = PairingStore.Load(m_Host.output.Add);

        /// <summary>Pairs with this computer's engine, which shuts earlier builds out, and starts it for Wi-Fi.</summary>
        /// <param name="address">This computer as the headset reaches it. The engine finds an empty one, if it can.</param>
        /// <param name="port">The engine's loopback port.</param>
        public void Pair(string address, int port)
        {
            // Pairing a name again revokes its earlier token, so no two projects may share one.
            var name = canRevoke ? pairedAs : $"Unity {Path.GetFullPath(".")}";
            var file = Path.GetFullPath(FileUtil.GetUniqueTempPathInProject());
            m_Host.chores.Start("Pairing", EngineCommands.Pair(m_Host.enginePath, name, address, file), () =>
            {
                pairedAs = name;
                if (TryImport(file))
                {
                    m_Host.Stop();
                    m_Host.servesWifi = true;
                    m_Host.Serve(port);
                }
                File.Delete(file);
            });
        }

        /// <summary>Imports a file that the user chooses, as for an engine on another computer.</summary>
        public void Import()
        {
            var file = EditorUtility.OpenFilePanel("Choose the file that `handcue pair` wrote", "", "json");
            if (!string.IsNullOrEmpty(file))
                TryImport(file);
        }

        /// <summary>Shuts out every build that carries the token, and goes back to loopback alone.</summary>
        public void Revoke()
        {
            if (EditorUtility.DisplayDialog("Revoke the pairing", "Every build that carries it loses Wi-Fi for good.", "Revoke", "Cancel"))
            {
                m_Host.chores.Start("Revoking", EngineCommands.Revoke(m_Host.enginePath, pairedAs), () =>
                {
                    pairedAs = "";
                    Remove();
                });
            }
        }

        /// <summary>Takes the pairing out of the project, and so out of later builds. Earlier ones keep working.</summary>
        public void Remove()
        {
            AssetDatabase.DeleteAsset(m_Folder.file);
            m_Host.servesWifi = false;
            Refresh();
        }

        bool TryImport(string file)
        {
            try
            {
                m_Folder.Import(file);
            }
            catch (Exception exception) when (exception is FormatException or IOException or UnauthorizedAccessException)
            {
                EditorUtility.DisplayDialog("HandCue", $"{file} was not imported. {exception.Message}", "OK");
                return false;
            }
            AssetDatabase.ImportAsset(m_Folder.file);
            Refresh();
            return true;
        }
    }
}
