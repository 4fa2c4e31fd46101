using UnityEngine;
#if HANDCUE_AR_FOUNDATION
using UnityEngine.XR.ARFoundation;
using UnityEngine.XR.Management;
#endif

namespace HandCue
{
    /// <summary>
    /// Shows the room behind the scene on a headset. It adds AR Foundation's components when it starts, so that scenes
    /// also open cleanly in a project without that package.
    /// </summary>
    [AddComponentMenu("HandCue/Passthrough")]
    [RequireComponent(typeof(Camera))]
    public sealed class Passthrough : MonoBehaviour
    {
#if HANDCUE_AR_FOUNDATION
        void Start()
        {
            var settings = XRGeneralSettings.Instance;
            if (settings == null || settings.Manager == null || settings.Manager.activeLoader == null)
                return;

            // The room shows through transparent black, and a Quest's HDR buffer has no alpha.
            var camera = GetComponent<Camera>();
            (camera.clearFlags, camera.backgroundColor, camera.allowHDR) = (CameraClearFlags.SolidColor, Color.clear, false);
            if (FindAnyObjectByType<ARSession>() == null)
                gameObject.AddComponent<ARSession>();
            if (!TryGetComponent<ARCameraManager>(out _))
                gameObject.AddComponent<ARCameraManager>();
        }
#endif
    }
}
