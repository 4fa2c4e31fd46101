using System;
using Meta.XR;
using UnityEngine;

namespace HandCue
{
    /// <summary>A Quest 3's camera through Meta's Passthrough Camera Access, which knows its true capture time, pose and lens.</summary>
    [AddComponentMenu("HandCue/Sources/Meta Camera")]
    public sealed class MetaCamera : CameraSource
    {
        // The timestamp is on the wall clock, which the system may set.
        const double k_MaxAgeSeconds = 0.3;

        [SerializeField, Tooltip("Optional. The app's own access to a camera, since each allows only one. If empty, the left camera is opened at 640 by 480.")]
        PassthroughCameraAccess m_Shared;

        PassthroughCameraAccess m_Own;
        DateTime m_Timestamp;

        public override Texture texture => access != null && access.enabled && access.IsPlaying ? access.GetTexture() : null;

        public override bool givesPose => true;

        protected override string whyNoPicture =>
            "Meta's camera gives no picture. It needs a Quest 3 or 3S with Horizon OS 74 or later, and passthrough on.";

        PassthroughCameraAccess access => m_Shared != null ? m_Shared : m_Own;

        protected override void Open()
        {
            if (m_Shared != null)
                return;
            // It reads its settings as soon as it is active.
            var holder = new GameObject("Passthrough Camera Access");
            holder.SetActive(false);
            holder.transform.SetParent(transform, false);
            m_Own = holder.AddComponent<PassthroughCameraAccess>();
            m_Own.RequestedResolution = new Vector2Int(640, 480);
            holder.SetActive(true);
        }

        protected override void Close()
        {
            if (m_Own != null)
                Destroy(m_Own.gameObject);
            m_Own = null;
        }

        protected override bool Poll(double now)
        {
            if (texture == null || access.Timestamp == m_Timestamp)
                return false;
            m_Timestamp = access.Timestamp;
            return true;
        }

        // The texture is read back as it is, because a blit would see the picture before this one.
        protected override Capture Take(double now)
        {
            var sensor = access.Intrinsics;
            var pose = access.GetCameraPose();
            return new Capture
            {
                texture = texture,
                picture =
                {
                    time = now - Math.Clamp((DateTime.UtcNow - m_Timestamp).TotalSeconds, 0, k_MaxAgeSeconds),
                    // Meta calls this world space, but it is the headset's own pose, and so in tracking space.
                    pose = new Placement(pose.position.ToCore(), pose.rotation.ToCore()),
                    lens = Lens.FromSensor(
                        ToCore(sensor.FocalLength), ToCore(sensor.PrincipalPoint), ToCore(sensor.SensorResolution), ToCore(access.CurrentResolution)),
                },
            };
        }

        static System.Numerics.Vector2 ToCore(Vector2 vector) => new System.Numerics.Vector2(vector.x, vector.y);
    }
}
