namespace HandCue
{
    /// <summary>OpenXR's joints, in OpenXR's order. XR Hands puts the wrist before the palm.</summary>
    public enum HandJoint
    {
        Palm, Wrist,
        ThumbMetacarpal, ThumbProximal, ThumbDistal, ThumbTip,
        IndexMetacarpal, IndexProximal, IndexIntermediate, IndexDistal, IndexTip,
        MiddleMetacarpal, MiddleProximal, MiddleIntermediate, MiddleDistal, MiddleTip,
        RingMetacarpal, RingProximal, RingIntermediate, RingDistal, RingTip,
        LittleMetacarpal, LittleProximal, LittleIntermediate, LittleDistal, LittleTip,
    }

    /// <summary>Facts about the skeleton.</summary>
    public static class HandJoints
    {
        public const int Count = 26;

        /// <summary>Whether this is the joint at which a finger or the thumb leaves the wrist.</summary>
        public static bool IsMetacarpal(this HandJoint joint) =>
            joint == HandJoint.ThumbMetacarpal || (joint >= HandJoint.IndexMetacarpal && (int)joint % 5 == 1);

        /// <summary>Whether a tracked hand may lack this joint: the palm and the metacarpals.</summary>
        public static bool IsOptional(this HandJoint joint) => joint == HandJoint.Palm || joint.IsMetacarpal();

        /// <summary>The next joint toward the wrist. The wrist is its own parent.</summary>
        public static HandJoint Parent(this HandJoint joint) =>
            joint <= HandJoint.Wrist || joint.IsMetacarpal() ? HandJoint.Wrist : joint - 1;

        /// <summary>The index of this joint in XR Hands' order.</summary>
        public static int ToXRHandsIndex(this HandJoint joint) => joint <= HandJoint.Wrist ? 1 - (int)joint : (int)joint;
    }
}
