using System.IO;
using UnityEditor;
using UnityEditor.PackageManager;
using UnityEngine;
using PackageInfo = UnityEditor.PackageManager.PackageInfo;

namespace HandCue.Editor
{
    /// <summary>
    /// Installs, starts and stops the engine for this Editor. A reload of scripts would close the engine's output pipes,
    /// so the engine stops before each reload and starts again after it.
    /// </summary>
    sealed class EngineHost
    {
        const string k_PathKey = "HandCue.EnginePath", k_StartOnPlayKey = "HandCue.StartOnPlay", k_ResumeKey = "HandCue.ResumePort";
        const string k_CameraKey = "HandCue.InstallCamera", k_WifiKey = "HandCue.ServeWifi";

        readonly EngineInstallation m_Installation = new EngineInstallation(Path.Combine("Library", "HandCue"));
        HandCueRig m_RigToServe;
        int m_Port;

        EngineHost()
        {
            engine = new JobRunner(output);
            chores = new JobRunner(output);
            wifi = new WifiSetup(this);
        }

        public static EngineHost instance { get; } = new EngineHost();

        public LineLog output { get; } = new LineLog(100);

        /// <summary>Runs the engine.</summary>
        public JobRunner engine { get; }

        /// <summary>Runs installers, adb and pairing.</summary>
        public JobRunner chores { get; }

        public WifiSetup wifi { get; }

        /// <summary>The engine's command, or null if none was found.</summary>
        public string enginePath { get; private set; }

        public bool hasUv => m_Installation.FindUv() != null;

        /// <summary>Where the engine can be installed from, or null if the package came without its repository.</summary>
        public string source =>
            package?.source == PackageSource.Git ? EngineSource.FromGit(package.packageId, package.git.hash) : clone;

        public bool startOnPlay
        {
            get => EditorPrefs.GetBool(k_StartOnPlayKey, true);
            set => EditorPrefs.SetBool(k_StartOnPlayKey, value);
        }

        /// <summary>Whether <see cref="Install"/> includes the engine's <c>camera</c> extra, which is a large download.</summary>
        public bool installsCamera
        {
            get => EditorUserSettings.GetConfigValue(k_CameraKey) == "yes";
            set => EditorUserSettings.SetConfigValue(k_CameraKey, value ? "yes" : "no");
        }

        /// <summary>Whether the engine also admits paired clients from the network. A change restarts a running one.</summary>
        public bool servesWifi
        {
            get => EditorUserSettings.GetConfigValue(k_WifiKey) == "yes";
            set
            {
                if (value == servesWifi)
                    return;
                EditorUserSettings.SetConfigValue(k_WifiKey, value ? "yes" : "no");
                if (engine.activity != null)
                    Serve(m_Port);
            }
        }

        static PackageInfo package => PackageInfo.FindForPackageName(HandCueInfo.PackageName);

        static string clone => package == null ? null : EngineSource.FromFolder(package.resolvedPath);

        /// <summary>Looks for the engine and the pairing again.</summary>
        public void Refresh()
        {
            var chosen = EditorUserSettings.GetConfigValue(k_PathKey);
            enginePath = File.Exists(chosen) ? chosen : m_Installation.FindEngine(clone);
            wifi.Refresh();
        }

        /// <summary>Uses this command in this project from now on. An empty path goes back to searching.</summary>
        public void Choose(string path)
        {
            EditorUserSettings.SetConfigValue(k_PathKey, path);
            Refresh();
        }

        /// <summary>Installs the engine, after uv if that is missing.</summary>
        public void Install(string from)
        {
            // Windows cannot replace a running program.
            Stop();
            from = installsCamera ? EngineSource.WithCamera(from) : from;
            if (hasUv)
                InstallWithUv(from);
            else
                chores.Start("Downloading uv", m_Installation.InstallUv(), () => InstallWithUv(from));
        }

        public void Serve(int port)
        {
            Refresh();
            m_Port = port;
            var isOpen = servesWifi && wifi.pairing != null;
            if (enginePath != null)
                engine.Start($"Serving on port {port}{(isOpen ? " and over Wi-Fi" : "")}", EngineCommands.Serve(enginePath, port, isOpen));
        }

        public void Stop() => engine.Dispose();

        [InitializeOnLoadMethod]
        static void Load()
        {
            if (!Application.isBatchMode && !AssetDatabase.IsAssetImportWorkerProcess())
                instance.Listen();
        }

        void InstallWithUv(string from) =>
            chores.Start("Installing the engine", m_Installation.InstallEngine(m_Installation.FindUv() ?? "uv", from), () => Choose(""));

        void Listen()
        {
            EditorApplication.delayCall += Resume;
            EditorApplication.update += Tick;
            EditorApplication.playModeStateChanged += OnPlayModeChanged;
            EditorApplication.quitting += Suspend;
            AssemblyReloadEvents.beforeAssemblyReload += Suspend;
        }

        void Suspend()
        {
            if (engine.activity != null)
                SessionState.SetInt(k_ResumeKey, m_Port);
            if (chores.activity != null)
                Debug.LogWarning($"HandCue: {chores.activity} was cut short by a reload of scripts. Start it again in Window > HandCue.", null);
            engine.Dispose();
            chores.Dispose();
        }

        void Resume()
        {
            var port = SessionState.GetInt(k_ResumeKey, 0);
            SessionState.EraseInt(k_ResumeKey);
            if (port != 0 && engine.activity == null)
                Serve(port);
        }

        void OnPlayModeChanged(PlayModeStateChange change) =>
            m_RigToServe = change == PlayModeStateChange.EnteredPlayMode && startOnPlay ? Object.FindAnyObjectByType<HandCueRig>() : null;

        void Tick()
        {
            engine.Update();
            chores.Update();

            // The rig tries first, in case the user runs an engine of their own.
            if (m_RigToServe == null || m_RigToServe.session.client.state == ConnectionState.Connecting)
                return;
            var rig = m_RigToServe;
            m_RigToServe = null;
            if (rig.session.client.state == ConnectionState.Unreachable && HandCueInfo.IsLoopback(rig.host.Trim()))
                AutoStart(rig.port);
        }

        void AutoStart(int port)
        {
            if (engine.activity != null || chores.activity != null)
                return;
            Serve(port);
            if (enginePath == null)
                HandCueWindow.Open();
        }
    }
}
