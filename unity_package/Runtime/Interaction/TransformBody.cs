using System;
using UnityEngine;

namespace HandCue
{
    /// <summary>A Transform as a body. Its shape is that of its colliders or, if it has none, its renderers' bounds.</summary>
    sealed class TransformBody : IBody
    {
        readonly Transform m_Transform;
        float? m_OriginalSize;
        Collider[] m_Colliders = Array.Empty<Collider>();
        Renderer[] m_Renderers = Array.Empty<Renderer>();

        public TransformBody(Transform transform) => m_Transform = transform;

        public Renderer[] renderers => m_Renderers;

        public Placement placement
        {
            get => new Placement(m_Transform.position.ToCore(), m_Transform.rotation.ToCore(), scale);
            set
            {
                m_Transform.SetPositionAndRotation(value.position.ToUnity(), value.rotation.ToUnity());
                // Resizing rebuilds colliders, so rounding alone must not cause it.
                if (Mathf.Abs(value.scale / scale - 1f) > 1e-5f)
                    m_Transform.localScale *= value.scale / scale;
            }
        }

        float size => Mathf.Max(m_Transform.localScale.magnitude, 1e-6f);

        // The original size is the one at the first grab, since scripts often size an object after creating it.
        float scale => size / (m_OriginalSize ??= size);

        /// <summary>Collects the colliders and renderers under the transform, except those of another holdable.</summary>
        public void FindParts(Holdable owner)
        {
            bool IsOwn(Component part) => part.GetComponentInParent<Holdable>(true).gameObject == owner.gameObject;
            m_Colliders = Array.FindAll(m_Transform.GetComponentsInChildren<Collider>(true), IsOwn);
            m_Renderers = Array.FindAll(m_Transform.GetComponentsInChildren<Renderer>(true), IsOwn);
        }

        public float DistanceTo(System.Numerics.Vector3 point)
        {
            var from = point.ToUnity();
            var nearest = float.PositiveInfinity;
            foreach (var collider in m_Colliders)
            {
                if (collider != null && collider.enabled && collider.gameObject.activeInHierarchy)
                    nearest = Mathf.Min(nearest, Vector3.Distance(from, ClosestPoint(collider, from)));
            }
            if (m_Colliders.Length > 0)
                return nearest;

            foreach (var renderer in m_Renderers)
            {
                if (renderer != null && renderer.enabled && renderer.gameObject.activeInHierarchy)
                    nearest = Mathf.Min(nearest, Vector3.Distance(from, renderer.bounds.ClosestPoint(from)));
            }
            return nearest;
        }

        // Unity finds the closest point of convex shapes only, and logs a warning for any other.
        static Vector3 ClosestPoint(Collider collider, Vector3 point) =>
            collider is BoxCollider or SphereCollider or CapsuleCollider or MeshCollider { convex: true }
                ? collider.ClosestPoint(point)
                : collider.bounds.ClosestPoint(point);
    }
}
