using System;
using UnityEngine;

namespace Unity.XR.CoreUtils
{
    public class XROrigin : MonoBehaviour
    {
        [SerializeField] Camera m_Camera;
        [SerializeField] GameObject m_OriginBaseGameObject, m_CameraFloorOffsetObject;
        [SerializeField] TrackingOriginMode m_RequestedTrackingOriginMode;
        [SerializeField] float m_CameraYOffset;
        public enum TrackingOriginMode { Device = 1 }
        public Camera Camera { get; set; }
        public GameObject CameraFloorOffsetObject { get; set; }
    }
}

namespace UnityEngine.InputSystem.XR
{
    public class TrackedPoseDriver : MonoBehaviour
    {
        [SerializeField] InputActionProperty m_PositionInput, m_RotationInput, m_TrackingStateInput;
    }
}

namespace UnityEngine.XR
{
    public class XRInputSubsystem : ISubsystem
    {
        public bool running { get; }
        public event Action<XRInputSubsystem> trackingOriginUpdated;
    }
}

namespace UnityEngine.XR.Hands
{
    public class XRHandSubsystem : ISubsystem
    {
        public bool running { get; }
        public XRHand leftHand { get; }
        public XRHand rightHand { get; }
    }

    public struct XRHand
    {
        public bool isTracked { get; }
        public XRHandJoint GetJoint(XRHandJointID id) => default;
    }

    public class MetaAimHand : InputSystem.InputDevice
    {
        public static MetaAimHand left { get; set; }
        public static MetaAimHand right { get; set; }
        public InputSystem.Controls.IntegerControl aimFlags { get; }
    }

    public struct XRHandJoint { public bool TryGetPose(out Pose pose) => throw null; }
    public static class XRHandJointIDUtility { public static XRHandJointID FromIndex(int index) => default; }
    public enum XRHandJointID { }
    public enum MetaAimFlags : ulong { SystemGesture = 1 << 6 }
}

namespace UnityEngine.XR.Management
{
    public class XRGeneralSettings : ScriptableObject
    {
        public static XRGeneralSettings Instance { get; set; }
        public XRManagerSettings Manager { get; set; }
    }

    public sealed class XRManagerSettings : ScriptableObject { public XRLoader activeLoader { get; } }
    public abstract class XRLoader : ScriptableObject { }
}

namespace UnityEngine.XR.ARFoundation
{
    public sealed class ARSession : MonoBehaviour { }
    public sealed class ARCameraManager : MonoBehaviour { }
}

namespace UnityEngine.XR.OpenXR.Features
{
    public abstract class OpenXRFeature : ScriptableObject { public bool enabled { get; set; } }
}

namespace UnityEngine.XR.OpenXR.Features.MetaQuestSupport
{
    public class MetaQuestFeature : OpenXRFeature
    {
        public const string featureId = "com.unity.openxr.feature.metaquest";
        public bool ForceRemoveInternetPermission { get; set; }
    }
}

namespace UnityEngine.XR.Interaction.Toolkit.Inputs.Readers
{
    public interface IXRInputValueReader<TValue> where TValue : struct
    {
        TValue ReadValue();
        bool TryReadValue(out TValue value);
    }

    public interface IXRInputButtonReader : IXRInputValueReader<float>
    {
        bool ReadIsPerformed();
        bool ReadWasPerformedThisFrame();
        bool ReadWasCompletedThisFrame();
    }

    public class XRInputButtonReader { public IXRInputButtonReader bypass { get; set; } }
}

namespace UnityEngine.XR.Interaction.Toolkit.Interactors
{
    public abstract class XRBaseInteractor : MonoBehaviour { public bool hasSelection { get; } }
    public abstract class XRBaseInputInteractor : XRBaseInteractor { public Inputs.Readers.XRInputButtonReader selectInput { get; set; } }
}
