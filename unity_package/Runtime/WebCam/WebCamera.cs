using UnityEngine;

namespace HandCue
{
    /// <summary>A camera that Unity opens as a WebCamTexture: a webcam, a phone's, or a Quest 3's with no Meta package.</summary>
    [AddComponentMenu("HandCue/Sources/Web Camera")]
    public sealed class WebCamera : CameraSource
    {
        // The size that a WebCamTexture reports until its first picture.
        const int k_PlaceholderSize = 16;
        const double k_SearchSeconds = 0.5, k_RestartSeconds = 5;

        [SerializeField, Min(0f), Tooltip("Which of the device's cameras to use, from 0.")]
        int m_Device;

        [SerializeField, Range(160f, 1280f), Tooltip("The width to ask for, at 4:3. A wider picture is scaled down to it.")]
        int m_Width = 640;

        [SerializeField, Tooltip("Automatic takes a camera to be on the head on Android, unless it is a front-facing one.")]
        Mount m_Mount = Mount.Automatic;

        [SerializeField, Tooltip("Where a camera on the head is, in metres from between the eyes.")]
        Vector3 m_OffsetFromEyes;

        [SerializeField, Range(20f, 150f), Tooltip("The degrees that it sees across the picture's longer side.")]
        float m_FieldOfView = 65f;

        [SerializeField, Range(0f, 0.3f), Tooltip("How old a picture is when it reaches Unity, which gives no capture time.")]
        float m_LatencySeconds = 0.05f;

        readonly MotionHistory m_Head = new MotionHistory();
        WebCamTexture m_Camera;
        RenderTexture m_Scaled;
        double m_NextTry;
        bool m_FacesUser;

        enum Mount
        {
            Automatic,
            OnTheHead,
            FacingTheUser,
        }

        public override Texture texture => m_Camera != null && m_Camera.isPlaying && m_Camera.width > k_PlaceholderSize ? m_Camera : null;

        public override bool givesPose => m_Mount == Mount.Automatic ? !m_FacesUser : m_Mount == Mount.OnTheHead;

        protected override string whyNoPicture => m_Camera == null
            ? "No camera has the number in Web Camera's Device. Connect one, or choose another number. A Quest needs passthrough on."
            : "The camera gives no picture. Close any other program that uses it.";

        // A Quest lists its cameras only some frames after the permission, so Poll keeps trying.
        protected override void Open()
        {
            m_Head.Clear();
            m_NextTry = Time.unscaledTimeAsDouble + k_SearchSeconds;
        }

        protected override void Close()
        {
            if (m_Camera != null)
                m_Camera.Stop();
            Destroy(m_Camera);
            Destroy(m_Scaled);
            (m_Camera, m_Scaled) = (null, null);
        }

        protected override bool Poll(double now)
        {
            if ((m_Camera == null || !m_Camera.isPlaying) && now >= m_NextTry)
            {
                Play();
                m_NextTry = now + (m_Camera == null ? k_SearchSeconds : k_RestartSeconds);
            }
            if (rig.session.frame.recentered)
                m_Head.Clear();
            if (rig.head is Placement head)
                m_Head.Add(now, head);
            return texture != null && m_Camera.didUpdateThisFrame;
        }

        protected override Capture Take(double now)
        {
            var width = Mathf.Min(m_Width, m_Camera.width);
            var height = m_Camera.height * width / m_Camera.width;
            if (m_Scaled == null || m_Scaled.width != width || m_Scaled.height != height)
            {
                Destroy(m_Scaled);
                m_Scaled = new RenderTexture(width, height, 0);
            }
            var active = RenderTexture.active;
            Graphics.Blit(m_Camera, m_Scaled);
            RenderTexture.active = active;

            var quarterTurns = m_Camera.videoRotationAngle / 90;
            var size = quarterTurns % 2 == 0 ? new System.Numerics.Vector2(width, height) : new System.Numerics.Vector2(height, width);
            var time = now - m_LatencySeconds;
            var onHead = new Placement(m_OffsetFromEyes.ToCore(), Quaternion.identity.ToCore());
            return new Capture
            {
                texture = m_Scaled,
                picture = { time = time, pose = givesPose ? m_Head.At(time)?.Apply(onHead) : null, lens = Lens.FromFieldOfView(m_FieldOfView, size) },
                flipped = m_Camera.videoVerticallyMirrored,
                quarterTurns = quarterTurns,
            };
        }

        void Play()
        {
            Close();
            var devices = WebCamTexture.devices;
            if (m_Device >= devices.Length)
                return;
            m_FacesUser = Application.platform != RuntimePlatform.Android || (devices[m_Device].isFrontFacing && !CameraPermissions.isQuest);
            m_Camera = new WebCamTexture(devices[m_Device].name, m_Width, m_Width * 3 / 4, 30);
            m_Camera.Play();
        }
    }
}
