using System;
using System.Collections.Generic;
using System.IO;
using Unity.XR.CoreUtils;
using UnityEngine;

namespace HandCue
{
    /// <summary>The root of the HandCue prefab. It streams the hands to the engine and raises its events on the main thread.</summary>
    [AddComponentMenu("HandCue/HandCue Rig")]
    [DefaultExecutionOrder(ExecutionOrder)]
    [DisallowMultipleComponent]
    public sealed class HandCueRig : MonoBehaviour
    {
        /// <summary>Ahead of ordinary scripts and of the XR Interaction Toolkit, so that they see this frame's events.</summary>
        public const int ExecutionOrder = -200;

        const double k_OriginSearchSeconds = 1;

        [SerializeField, Tooltip("Keep 127.0.0.1, also for a Quest: a paired build finds its engine over Wi-Fi by itself. Any other host needs a pairing.")]
        string m_Host = HandCueInfo.DefaultHost;

        [SerializeField, Tooltip("The engine's port on loopback. A pairing has its own.")]
        int m_Port = HandCueInfo.DefaultPort;

        [SerializeField, Range(0f, 1f), Tooltip("Higher values make gestures fire more readily, wanted or not.")]
        float m_Sensitivity = EngineClient.DefaultSensitivity;

        [SerializeField, Tooltip("Report every gesture, instead of just those that enabled commands use.")]
        bool m_ListenForAllGestures;

        [SerializeField, Tooltip("Where hands come from. The first source that is available is used.")]
        List<HandSource> m_Sources = new List<HandSource>();

        [SerializeField, Tooltip("Optional. The scene's XR Origin is found by itself.")]
        XROrigin m_Origin;

        double m_NextOriginSearch;
        string m_AddressProblem;

        /// <summary>Every event from the engine, after grabbables and commands have had it.</summary>
        public event Action<HandEvent> eventReceived
        {
            add => session.eventReceived += value;
            remove => session.eventReceived -= value;
        }

        /// <summary>The connection, the grips, the commands and the latest frame.</summary>
        public Session session { get; } = new Session();

        /// <summary>The sources in order of preference. Insert your own at the front.</summary>
        public IList<HandSource> sources => m_Sources;

        /// <summary>The source in use, or null.</summary>
        public HandSource source { get; private set; }

        /// <summary>The enabled camera source, or null. The prefab has none.</summary>
        public CameraSource cameraSource { get; internal set; }

        public string host => m_Host;

        public int port => m_Port;

        /// <summary>How readily gestures fire, from 0 to 1.</summary>
        public float sensitivity
        {
            get => m_Sensitivity;
            set => m_Sensitivity = value;
        }

        /// <summary>Whether the engine reports every gesture, instead of just those that enabled commands use.</summary>
        public bool listenForAllGestures
        {
            get => m_ListenForAllGestures;
            set => m_ListenForAllGestures = value;
        }

        /// <summary>The space of all joints: the XR Origin's camera offset, or this object if there is no XR Origin.</summary>
        public Transform trackingSpace => hasOrigin ? m_Origin.CameraFloorOffsetObject.transform : transform;

        /// <summary>The XR Origin's camera, or else the main camera. It may be null.</summary>
        public Camera viewer => m_Origin != null && m_Origin.Camera != null ? m_Origin.Camera : Camera.main;

        /// <summary>The viewer in tracking space, if there is one.</summary>
        public Placement? head
        {
            get
            {
                var camera = viewer;
                if (camera == null)
                    return null;
                var local = trackingSpace.ToPlacement().inverse.Apply(camera.transform.ToPlacement());
                return new Placement(local.position, local.rotation);
            }
        }

        public bool hasOrigin => m_Origin != null && m_Origin.CameraFloorOffsetObject != null;

        /// <summary>What stops gestures from working and what to do about it, or null if nothing does.</summary>
        public string problem
        {
            get
            {
                if (session.client.state != ConnectionState.Connected)
                    return m_AddressProblem ?? session.client.status;
                if (cameraSource != null && cameraSource.problem != null)
                    return cameraSource.problem;
                if (source != null || hasPictures)
                    return source != null ? source.problem : null;
                return "No source of hands is available. On a headset, turn on hand tracking in its settings, and fix " +
                    "what Project Setup lists in Window > HandCue.";
            }
        }

        /// <summary>The <see cref="problem"/>, or else what the rig is doing.</summary>
        public string status
        {
            get
            {
                if (problem != null)
                    return problem;
                if (hasPictures || session.frame.left.isTracked || session.frame.right.isTracked)
                    return session.client.status;
                return "Connected, but no hand is tracked. Put the controllers down and hold a hand in view.";
            }
        }

        bool hasPictures => cameraSource != null && cameraSource.isStreaming;

        // Hands that the engine finds in pictures with no pose lie around the head that it assumes.
        Placement handSpace => source == null && hasPictures && !cameraSource.givesPose && head is Placement actual
            ? trackingSpace.ToPlacement().Apply(actual.level.Apply(Picture.assumedHead.inverse))
            : trackingSpace.ToPlacement();

        /// <summary>Switches to the engine at another address. Beyond loopback that needs the project's pairing.</summary>
        /// <exception cref="ArgumentException">The host or the port is not valid.</exception>
        public void Connect(string newHost, int newPort = HandCueInfo.DefaultPort)
        {
            if (isActiveAndEnabled)
                Reach(newHost, newPort);
            (m_Host, m_Port, m_AddressProblem) = (newHost, newPort, null);
        }

        void Awake()
        {
            GestureStore.Load(Warn).ForEach(session.client.taught.Define);
            session.client.taught.learned += Save;
        }

        void OnEnable()
        {
            session.client.errorReceived += Warn;
            try
            {
                m_AddressProblem = null;
                Reach(m_Host.Trim(), m_Port);
            }
            catch (ArgumentException exception)
            {
                m_AddressProblem = exception.Message;
                Warn(m_AddressProblem);
            }
            RigClient.JoinAll(this);
        }

        void OnDisable()
        {
            session.client.errorReceived -= Warn;
            session.Dispose();
            Use(null);
        }

        void Update()
        {
            var now = Time.unscaledTimeAsDouble;
            if (m_Origin == null && now >= m_NextOriginSearch)
            {
                m_Origin = FindAnyObjectByType<XROrigin>();
                m_NextOriginSearch = now + k_OriginSearchSeconds;
            }

            Use(FirstAvailableSource());
            if (source == null)
                session.lesson.Cancel("Teaching needs a source of hands, such as hand tracking. A camera alone will not do.");
            session.sensitivity = m_Sensitivity;
            session.listenForAll = m_ListenForAllGestures;
            session.grabbing.trackingSpace = handSpace;
            session.Update(now);
        }

        // Hands will be elsewhere when the app resumes, so nothing may stay held or half-performed.
        void OnApplicationPause(bool paused)
        {
            if (paused)
                session.client.Finish();
        }

        // The pairing is for builds. The Editor stays on loopback until it is given another host.
        void Reach(string newHost, int newPort)
        {
            var staysLocal = Application.isEditor && HandCueInfo.IsLoopback(newHost);
            session.client.Connect(newHost, newPort, staysLocal ? null : PairingStore.Load(Warn));
        }

        HandSource FirstAvailableSource()
        {
            foreach (var candidate in m_Sources)
            {
                // Joints win over pictures, so simulated ones would hide the real hand from the engine.
                if (candidate is SimulatedHands && hasPictures)
                    continue;
                if (candidate != null && candidate.isActiveAndEnabled && candidate.isAvailable)
                    return candidate;
            }
            return null;
        }

        void Use(HandSource next)
        {
            if (ReferenceEquals(next, source))
                return;
            if (source != null)
                source.rig = null;
            source = next;
            if (next != null)
                next.rig = this;
            session.source = next;
        }

        void Save(GestureFile file)
        {
            try
            {
                GestureStore.Save(file);
            }
            catch (IOException exception)
            {
                Debug.LogError($"HandCue: '{file.name}' works until the app stops, but was not saved. {exception.Message}", this);
            }
        }

        void Warn(string message) => Debug.LogWarning($"HandCue: {message}", this);
    }
}
