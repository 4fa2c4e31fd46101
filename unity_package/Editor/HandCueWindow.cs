using System;
using System.Collections.Generic;
using System.Linq;
using Unity.XR.CoreUtils.Editor;
using UnityEditor;
using UnityEngine;

namespace HandCue.Editor
{
    /// <summary>Window > HandCue: the engine, the connection, the headset's cable, Wi-Fi, teaching and the project's set-up in one place.</summary>
    sealed class HandCueWindow : EditorWindow
    {
        readonly LineLog m_Events = new LineLog(12);
        readonly Queue<Action> m_Clicks = new Queue<Action>();
        HandCueRig m_Rig;
        Vector2 m_Scroll;
        string m_NewGesture = "my_gesture", m_Address = "";
        int m_Takes = Lesson.DefaultTakes;

        List<BuildValidationRule> m_Faults = new List<BuildValidationRule>();

        static EngineHost host => EngineHost.instance;

        int port => m_Rig != null ? m_Rig.port : HandCueInfo.DefaultPort;

        [MenuItem("Window/HandCue")]
        public static void Open() => GetWindow<HandCueWindow>("HandCue");

        void OnFocus() => m_Clicks.Enqueue(host.Refresh);

        void OnEnable() => OnFocus();

        void OnDisable() => Watch(null);

        // Whatever changes the window's contents happens here, because IMGUI must not see them change while it draws.
        void OnInspectorUpdate()
        {
            if (m_Clicks.Count > 0)
            {
                m_Clicks.Dequeue()();
                m_Faults = QuestRules.All().Where(rule => rule.IsRuleEnabled() && !rule.CheckPredicate()).ToList();
            }
            Watch(FindAnyObjectByType<HandCueRig>());
            Repaint();
        }

        void OnGUI()
        {
            m_Scroll = EditorGUILayout.BeginScrollView(m_Scroll);
            DrawEngine();
            DrawConnection();
            DrawTeaching();
            DrawQuest();
            DrawWifi();
            DrawSetup();
            Heading("Output");
            GUILayout.Label(host.output.ToString(), EditorStyles.wordWrappedMiniLabel);
            Button("Copy Output", true, () => EditorGUIUtility.systemCopyBuffer = host.output.ToString());
            EditorGUILayout.EndScrollView();
        }

        void DrawEngine()
        {
            Heading("Engine");
            bool found = host.enginePath != null, running = host.engine.activity != null, idle = host.chores.activity == null;
            Report(host.engine, found ? $"Stopped. {host.enginePath}" : "Not installed. Press Install: it needs no Python, only the internet.");
            if (!idle || host.chores.failure != null)
                Report(host.chores, null);

            EditorGUILayout.BeginHorizontal();
            Button(running ? "Stop" : "Start", running || (found && idle), running ? (Action)host.Stop : () => host.Serve(port));
            Button(!idle ? "Cancel" : found ? "Reinstall" : "Install", true, idle ? (Action)Install : host.chores.Dispose);
            Button("Locate...", idle, Locate);
            EditorGUILayout.EndHorizontal();

            Toggle("Install with camera support", host.installsCamera, value => host.installsCamera = value);
            Toggle("Start the engine on Play", host.startOnPlay, value => host.startOnPlay = value);
        }

        void DrawConnection()
        {
            Heading("Connection");
            if (m_Rig == null)
            {
                EditorGUILayout.HelpBox("The open scene has no rig.", MessageType.Warning);
                Button("Add the Rig", true, CreateMenu.AddRig);
                return;
            }
            if (!EditorApplication.isPlaying)
            {
                EditorGUILayout.HelpBox("Press Play. Without a headset, the mouse and keyboard move simulated hands.", MessageType.None);
                return;
            }

            EditorGUILayout.HelpBox(m_Rig.status, m_Rig.problem == null ? MessageType.Info : MessageType.Warning);
            EditorGUILayout.LabelField("Hands", m_Rig.source != null ? ObjectNames.NicifyVariableName(m_Rig.source.GetType().Name) : "None");
            EditorGUILayout.LabelField("Commands", string.Join(", ", m_Rig.session.commands.gestures.DefaultIfEmpty("None")));
            m_Rig.listenForAllGestures = EditorGUILayout.ToggleLeft("Listen for all gestures", m_Rig.listenForAllGestures);
            var inspector = m_Rig.session.client.engine?.inspector;
            Button("Open the Engine's Inspector", inspector != null, () => Application.OpenURL(inspector));
            GUILayout.Label(m_Events.ToString(), EditorStyles.wordWrappedMiniLabel);
        }

        void DrawTeaching()
        {
            Heading("Teach a Gesture");
            m_NewGesture = EditorGUILayout.TextField("Name", m_NewGesture);
            m_Takes = EditorGUILayout.IntSlider("Takes", m_Takes, 1, Lesson.MaxTakes);
            if (m_Rig == null || !EditorApplication.isPlaying)
            {
                EditorGUILayout.HelpBox($"Press Play to record takes. Gestures are saved in {GestureStore.folder.path}.", MessageType.None);
                return;
            }

            var lesson = m_Rig.session.lesson;
            EditorGUILayout.BeginHorizontal();
            Button("Teach", !lesson.isActive, () => InGameView(() => lesson.Begin(m_NewGesture, m_Takes)));
            Button("Cancel", lesson.isActive, () => lesson.Cancel());
            Button("Try Again", lesson.takeCount > 0 && lesson.verdict is { file: null }, () => InGameView(() => Retry(lesson)));
            Button("That Was Wrong", !lesson.isActive, lesson.MarkWrong);
            EditorGUILayout.EndHorizontal();
            EditorGUILayout.BeginHorizontal();
            foreach (var take in Enumerable.Range(1, lesson.takeCount))
                Button($"Redo {take}", !lesson.isActive, () => InGameView(() => lesson.Redo(take)));
            EditorGUILayout.EndHorizontal();
            var isTroubled = lesson.verdict != null && (lesson.verdict.file == null || lesson.verdict.warnings.Count > 0);
            EditorGUILayout.HelpBox(lesson.prompt, isTroubled ? MessageType.Warning : MessageType.None);
        }

        // The takes are kept, and it may have been the name that was refused.
        void Retry(Lesson lesson)
        {
            lesson.gesture = m_NewGesture.Trim();
            lesson.Resume();
        }

        // The simulator hears the keyboard only while the Game view has the focus.
        static void InGameView(Action record)
        {
            record();
            EditorApplication.ExecuteMenuItem("Window/General/Game");
        }

        void DrawQuest()
        {
            Heading("Quest on USB");
            EditorGUILayout.BeginHorizontal();
            Button("Connect Quest", host.chores.activity == null, () => WithAdb(ConnectQuest));
            Button("Fetch Gestures", host.chores.activity == null, () => WithAdb(adb => HeadsetGestures.Fetch(host, adb)));
            EditorGUILayout.EndHorizontal();
        }

        void DrawWifi()
        {
            Heading("Quest on Wi-Fi");
            var wifi = host.wifi;
            var canRun = host.enginePath != null && host.chores.activity == null;
            EditorGUILayout.HelpBox(wifi.pairing == null
                ? "Not paired. Press Pair, then build. Leave the address empty, unless the output below asks for --host."
                : $"Builds made from now on reach {wifi.pairing.host}, port {wifi.pairing.port}. Each holds the pairing, which is a secret.",
                MessageType.None);
            m_Address = EditorGUILayout.TextField("This computer's address", m_Address);
            EditorGUILayout.BeginHorizontal();
            Button(wifi.canRevoke ? "Pair Again" : "Pair", canRun, () => wifi.Pair(m_Address, port));
            Button("Import...", true, wifi.Import);
            Button("Remove", wifi.pairing != null, wifi.Remove);
            Button("Revoke", canRun && wifi.canRevoke, wifi.Revoke);
            EditorGUILayout.EndHorizontal();
            using (new EditorGUI.DisabledScope(wifi.pairing == null))
                Toggle("Serve over Wi-Fi", host.servesWifi, value => host.servesWifi = value);
        }

        void DrawSetup()
        {
            Heading("Project Setup");
            if (m_Faults.Count == 0)
                EditorGUILayout.HelpBox("HandCue's checks for a Quest pass. Project Validation has OpenXR's own.", MessageType.None);
            foreach (var rule in m_Faults)
            {
                EditorGUILayout.BeginHorizontal();
                EditorGUILayout.HelpBox(rule.Message, MessageType.Warning);
                Button("Fix", rule.FixIt != null && !EditorApplication.isPlaying, rule.FixIt, GUILayout.Width(60f));
                EditorGUILayout.EndHorizontal();
            }
            Button("Open Project Validation", true, AndroidXR.OpenValidation);
        }

        static void Heading(string text)
        {
            EditorGUILayout.Space();
            GUILayout.Label(text, EditorStyles.boldLabel);
        }

        void Toggle(string label, bool value, Action<bool> change)
        {
            if (EditorGUILayout.ToggleLeft(label, value) != value)
                m_Clicks.Enqueue(() => change(!value));
        }

        static void Report(JobRunner job, string whenIdle)
        {
            var type = job.activity != null ? MessageType.Info : job.failure != null ? MessageType.Error : MessageType.None;
            EditorGUILayout.HelpBox(job.activity ?? job.failure ?? whenIdle, type);
        }

        void Button(string label, bool enabled, Action click, params GUILayoutOption[] options)
        {
            using (new EditorGUI.DisabledScope(!enabled))
            {
                if (GUILayout.Button(label, options))
                    m_Clicks.Enqueue(click);
            }
        }

        static void Install()
        {
            var source = host.source ?? AskForClone();
            if (source == null)
                return;
            var uv = host.hasUv ? "" : $"\n\nuv is missing, so its installer, {EngineInstallation.UvInstaller}, is downloaded and run first.";
            var question = $"uv will install the engine from {source} into this project's Library folder, with a Python if it needs one.{uv}";
            if (EditorUtility.DisplayDialog("Install the HandCue engine", question, "Install", "Cancel"))
                host.Install(source);
        }

        static string AskForClone()
        {
            var folder = EditorUtility.OpenFolderPanel("Choose your clone of HandCue's repository", "", "");
            if (string.IsNullOrEmpty(folder))
                return null;
            var clone = EngineSource.FromFolder(folder);
            if (clone == null)
                EditorUtility.DisplayDialog("HandCue", $"{folder} is not a clone of HandCue. Choose the folder that holds python_engine.", "OK");
            return clone;
        }

        static void Locate()
        {
            var path = EditorUtility.OpenFilePanel("Choose the handcue command", "", Programs.isWindows ? "exe" : "");
            if (!string.IsNullOrEmpty(path))
                host.Choose(path);
        }

        static void WithAdb(Action<string> use)
        {
            var adb = Adb.Find();
            if (adb != null)
                use(adb);
            else
                EditorUtility.DisplayDialog("HandCue", "adb was not found. Add Android Build Support to this Editor in Unity Hub.", "OK");
        }

        void ConnectQuest(string adb)
        {
            if (host.engine.activity == null)
                host.Serve(port);
            host.chores.Start("Connecting the Quest", Adb.Reverse(adb, port),
                () => host.output.Add("The Quest reaches this computer's engine until its cable is unplugged."));
        }

        void Watch(HandCueRig rig)
        {
            if (m_Rig is object)
            {
                m_Rig.eventReceived -= Log;
                m_Rig.session.client.errorReceived -= m_Events.Add;
            }
            m_Rig = rig;
            if (rig != null)
            {
                rig.eventReceived += Log;
                rig.session.client.errorReceived += m_Events.Add;
            }
        }

        void Log(HandEvent handEvent)
        {
            if (handEvent.phase != HandEventPhase.Updated)
                m_Events.Add($"{handEvent.time:F2}  {handEvent}");
        }
    }
}
