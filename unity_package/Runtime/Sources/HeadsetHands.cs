using System.Collections.Generic;
using UnityEngine;
using UnityEngine.XR;
using UnityEngine.XR.Hands;

namespace HandCue
{
    /// <summary>The hands that XR Hands tracks, one frame for each that is rendered.</summary>
    [AddComponentMenu("HandCue/Sources/Headset Hands")]
    public sealed class HeadsetHands : HandSource
    {
        readonly List<XRHandSubsystem> m_HandSubsystems = new List<XRHandSubsystem>();
        readonly List<XRInputSubsystem> m_InputSubsystems = new List<XRInputSubsystem>();
        XRHandSubsystem m_Hands;
        bool m_Recentered;

        // The subsystem can start late, and is replaced when the XR session restarts.
        public override bool isAvailable => (m_Hands != null && m_Hands.running) || FindSubsystems();

        public override string problem => rig == null || rig.hasOrigin
            ? null
            : "The scene has no XR Origin, so hands may appear in the wrong place. Add one with GameObject > HandCue > XR Origin (Passthrough).";

        // XR Hands updates before any script's Update, so the joints are this frame's. It gives no timestamps.
        public override bool TryRead(double now, HandFrame frame)
        {
            if (m_Hands == null)
                return false;
            frame.time = now;
            frame.head = rig.head;
            frame.recentered = m_Recentered;
            m_Recentered = false;
            Copy(m_Hands.leftHand, frame.left);
            Copy(m_Hands.rightHand, frame.right);
#if ENABLE_VR
            frame.left.systemGesture = MakesSystemGesture(MetaAimHand.left);
            frame.right.systemGesture = MakesSystemGesture(MetaAimHand.right);
#endif
            return true;
        }

        void OnDisable() => ForgetSubsystems();

        static void Copy(XRHand from, TrackedHand to)
        {
            to.isTracked = from.isTracked;
            if (!to.isTracked)
                return;
            for (var joint = HandJoint.Palm; joint <= HandJoint.LittleTip; joint++)
            {
                var id = XRHandJointIDUtility.FromIndex(joint.ToXRHandsIndex());
                to[joint] = from.GetJoint(id).TryGetPose(out var pose) ? pose.position.ToCore() : TrackedHand.missing;
            }
        }

#if ENABLE_VR
        static bool MakesSystemGesture(MetaAimHand aim) =>
            aim != null && aim.added && ((MetaAimFlags)aim.aimFlags.ReadValue() & MetaAimFlags.SystemGesture) != 0;
#endif

        bool FindSubsystems()
        {
            ForgetSubsystems();
            SubsystemManager.GetSubsystems(m_HandSubsystems);
            m_Hands = m_HandSubsystems.Find(subsystem => subsystem.running);
            if (m_Hands == null)
                return false;

            SubsystemManager.GetSubsystems(m_InputSubsystems);
            foreach (var input in m_InputSubsystems)
                input.trackingOriginUpdated += OnRecentered;
            return true;
        }

        void ForgetSubsystems()
        {
            foreach (var input in m_InputSubsystems)
                input.trackingOriginUpdated -= OnRecentered;
            m_InputSubsystems.Clear();
            m_Hands = null;
        }

        void OnRecentered(XRInputSubsystem input) => m_Recentered = true;
    }
}
