using System;
using UnityEngine;
using UnityEngine.Android;

namespace HandCue
{
    /// <summary>Asks the user for the camera, once.</summary>
    public sealed class CameraPermissions
    {
        /// <summary>What a Quest asks for beside Android's own camera permission.</summary>
        public const string HeadsetCamera = "horizonos.permission.HEADSET_CAMERA";

        const double k_CheckSeconds = 0.5;

        double m_NextCheck;
        bool m_Asked;

        public static bool isQuest => SystemInfo.deviceModel.Contains("Quest");

        /// <summary>Whether the camera may be opened now. A refusal that the user later takes back is noticed.</summary>
        internal bool Obtain()
        {
            if (Time.unscaledTimeAsDouble < m_NextCheck)
                return false;
            m_NextCheck = Time.unscaledTimeAsDouble + k_CheckSeconds;
            var isGranted = Application.platform == RuntimePlatform.Android ? ObtainOnAndroid() : ObtainElsewhere();
            m_Asked = true;
            return isGranted;
        }

        bool ObtainOnAndroid()
        {
            var needed = isQuest ? new[] { Permission.Camera, HeadsetCamera } : new[] { Permission.Camera };
            if (Array.TrueForAll(needed, Permission.HasUserAuthorizedPermission))
                return true;
            // Only one request can be pending, so they go together.
            if (!m_Asked)
                Permission.RequestUserPermissions(needed);
            return false;
        }

        bool ObtainElsewhere()
        {
            if (Application.HasUserAuthorization(UserAuthorization.WebCam))
                return true;
            if (!m_Asked)
                Application.RequestUserAuthorization(UserAuthorization.WebCam);
            return false;
        }
    }
}
