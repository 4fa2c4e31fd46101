using UnityEngine;

namespace HandCue
{
    /// <summary>
    /// Sends a camera's pictures to the engine while it is enabled. The camera is open only while an engine that accepts
    /// pictures is connected, and nothing is stored. For another camera, derive from this.
    /// </summary>
    public abstract class CameraSource : RigClient
    {
        [SerializeField, Range(1f, 60f), Tooltip("The most pictures to send each second. Fewer go if the engine or the link is slower.")]
        int m_PicturesPerSecond = 30;

        [SerializeField, Range(10f, 100f), Tooltip("The JPEG quality.")]
        int m_Quality = 75;

        [SerializeField, Tooltip("The camera gives a mirror image.")]
        bool m_Mirrored;

        [SerializeField, Tooltip("Turn this on if the pictures in `handcue record` are upside down.")]
        bool m_FlipVertically;

        readonly JpegPipeline m_Pipeline = new JpegPipeline();
        CameraPermissions m_Permissions;
        double m_Due, m_LastTime;
        bool m_IsOpen;

        /// <summary>The live picture, for a preview, or null while there is none.</summary>
        public abstract Texture texture { get; }

        /// <summary>Whether its pictures say where the camera is. If not, the engine assumes <see cref="Picture.assumedHead"/>.</summary>
        public abstract bool givesPose { get; }

        public bool isStreaming => m_IsOpen && texture != null;

        /// <summary>What keeps pictures from a connected engine and what to do about it, or null.</summary>
        public string problem
        {
            get
            {
                if (rig == null || rig.session.client.engine == null)
                    return null;
                if (!rig.session.client.engine.acceptsPictures)
                    return "This engine takes no pictures. In Window > HandCue, tick Install with camera support and press Reinstall.";
                if (!SystemInfo.supportsAsyncGPUReadback)
                    return "This graphics API cannot read the camera back in the background. Choose Vulkan, Metal or Direct3D.";
                if (!m_IsOpen)
                    return "The app may not use the camera. Allow that in the system's settings for the app.";
                return texture == null ? whyNoPicture : m_Pipeline.problem ?? rig.session.client.pictureProblem;
            }
        }

        /// <summary>The likely cause and its remedy, while the camera is open and <see cref="texture"/> is null.</summary>
        protected abstract string whyNoPicture { get; }

        /// <summary>Starts the camera. The user has allowed it.</summary>
        protected abstract void Open();

        protected abstract void Close();

        /// <summary>Called every frame while the camera is open. True if it has a new picture.</summary>
        protected abstract bool Poll(double now);

        /// <summary>Describes the newest picture, right after <see cref="Poll"/>.</summary>
        protected abstract Capture Take(double now);

        protected override void Attach(Session session) => m_Permissions = new CameraPermissions();

        protected override void Detach(Session session)
        {
            SetOpen(false);
            if (ReferenceEquals(rig.cameraSource, this))
                rig.cameraSource = null;
        }

        void Update()
        {
            // The engine follows one camera, so any other waits its turn.
            if (rig == null || (rig.cameraSource != null && rig.cameraSource != this))
                return;
            rig.cameraSource = this;
            var client = rig.session.client;
            var isWanted = client.engine != null && client.engine.acceptsPictures && SystemInfo.supportsAsyncGPUReadback;
            SetOpen(isWanted && (m_IsOpen || m_Permissions.Obtain()));
            if (!m_IsOpen)
                return;

            if (m_Pipeline.TryFinish(out var picture))
                client.Send(picture);
            var now = Time.unscaledTimeAsDouble;
            if (Poll(now) && now >= m_Due && m_Pipeline.hasRoom && client.wantsPicture)
                Begin(Take(now), now);
        }

        void Begin(Capture capture, double now)
        {
            if (capture.picture.time <= m_LastTime)
                return;
            // Up to one interval of lateness is made up for, or a camera at this very rate would lose every other picture.
            var interval = 1.0 / m_PicturesPerSecond;
            (m_Due, m_LastTime) = (System.Math.Max(m_Due + interval, now), capture.picture.time);
            capture.picture.mirrored ^= m_Mirrored;
            capture.flipped ^= m_FlipVertically;
            m_Pipeline.Begin(capture, m_Quality);
        }

        void SetOpen(bool open)
        {
            if (open == m_IsOpen)
                return;
            m_IsOpen = open;
            m_Pipeline.Clear();
            if (open)
                Open();
            else
                Close();
        }
    }
}
