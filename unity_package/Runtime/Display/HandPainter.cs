using System;
using UnityEngine;

namespace HandCue
{
    /// <summary>Draws a hand as balls and sticks, in two instanced calls.</summary>
    [Serializable]
    public sealed class HandPainter
    {
        [SerializeField, Tooltip("Unity's sphere.")]
        Mesh m_JointMesh;

        [SerializeField, Tooltip("Unity's cylinder.")]
        Mesh m_BoneMesh;

        [SerializeField, Tooltip("A material with GPU instancing enabled.")]
        Material m_Material;

        [SerializeField, Min(0f), Tooltip("The joints' diameter in metres.")]
        float m_Thickness = 0.012f;

        readonly Matrix4x4[] m_Joints = new Matrix4x4[HandJoints.Count];
        readonly Matrix4x4[] m_Bones = new Matrix4x4[HandJoints.Count];

        /// <summary>Draws a hand for this frame, if it is tracked.</summary>
        /// <param name="hand">The hand.</param>
        /// <param name="space">Where the joints' space lies in the world.</param>
        /// <param name="layer">The layer to draw in.</param>
        public void Draw(TrackedHand hand, in Placement space, int layer)
        {
            if (!hand.isTracked || m_JointMesh == null || m_BoneMesh == null || m_Material == null)
                return;

            var thickness = m_Thickness * space.scale;
            var count = 0;
            for (var joint = HandJoint.Wrist; joint <= HandJoint.LittleTip; joint++)
            {
                if (!hand.Has(joint))
                    continue;
                var position = space.Apply(hand[joint]).ToUnity();
                var bone = space.Apply(hand[hand.Has(joint.Parent()) ? joint.Parent() : HandJoint.Wrist]).ToUnity() - position;
                m_Joints[count] = Matrix4x4.TRS(position, Quaternion.identity, Vector3.one * thickness);
                // Unity's cylinder is two units long.
                var boneSize = new Vector3(thickness, Mathf.Max(bone.magnitude, 1e-4f), thickness) * 0.5f;
                m_Bones[count++] = Matrix4x4.TRS(position + bone * 0.5f, Quaternion.FromToRotation(Vector3.up, bone), boneSize);
            }

            var bounds = new Bounds(space.Apply(hand[HandJoint.Wrist]).ToUnity(), Vector3.one * (0.6f * space.scale));
            var settings = new RenderParams(m_Material) { layer = layer, worldBounds = bounds };
            Graphics.RenderMeshInstanced(settings, m_JointMesh, 0, m_Joints, count);
            Graphics.RenderMeshInstanced(settings, m_BoneMesh, 0, m_Bones, count);
        }
    }
}
