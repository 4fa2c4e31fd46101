using UnityEngine;

namespace HandCue
{
    /// <summary>Lets one hand move and turn this object, and two turn and scale it. With a Rigidbody it can be thrown.</summary>
    [AddComponentMenu("HandCue/Grabbable")]
    [DisallowMultipleComponent]
    public sealed class Grabbable : Holdable
    {
        [SerializeField, Tooltip("The shapes of hand that can take it.")]
        GripShapes m_Shapes = GripShapes.Pinch | GripShapes.Fist;

        [SerializeField, Tooltip("The world axes along which it can move.")]
        WorldAxes m_MoveAxes = WorldAxes.All;

        [SerializeField, Tooltip("The world axes about which it can turn.")]
        WorldAxes m_RotateAxes = WorldAxes.All;

        [SerializeField, Tooltip("A second hand joins in to turn and scale it. Otherwise it takes the object over.")]
        bool m_TwoHanded = true;

        [SerializeField, Range(0.01f, 1f), Tooltip("The smallest size, as a multiple of the original. Set both limits to 1 for a fixed size.")]
        float m_MinScale = 0.25f;

        [SerializeField, Min(1f), Tooltip("The largest size, as a multiple of the original.")]
        float m_MaxScale = 4f;

        [SerializeField, Min(0f), Tooltip("Multiplies the speed that a Rigidbody keeps when let go. 0 drops it.")]
        float m_ThrowStrength = 1f;

        Rigidbody m_Rigidbody;
        bool m_WasKinematic;
        RigidbodyInterpolation m_Interpolation;

        /// <summary>The limits and the latest throw, for scripts.</summary>
        public Manipulation manipulation => (Manipulation)target;

        protected override GrabTarget CreateTarget(IBody body) => new Manipulation(body);

        protected override void ApplySettings()
        {
            base.ApplySettings();
            manipulation.shapes = m_Shapes;
            manipulation.moveAxes = m_MoveAxes;
            manipulation.rotateAxes = m_RotateAxes;
            manipulation.twoHanded = m_TwoHanded;
            manipulation.minScale = m_MinScale;
            manipulation.maxScale = m_MaxScale;
        }

        protected override void OnHeldChanged(bool held)
        {
            if (held && TryGetComponent(out m_Rigidbody))
            {
                // Interpolation would keep putting the transform back to where physics last had it.
                (m_WasKinematic, m_Interpolation) = (m_Rigidbody.isKinematic, m_Rigidbody.interpolation);
                (m_Rigidbody.isKinematic, m_Rigidbody.interpolation) = (true, RigidbodyInterpolation.None);
            }
            else if (!held && m_Rigidbody != null)
            {
                (m_Rigidbody.position, m_Rigidbody.rotation) = (transform.position, transform.rotation);
                (m_Rigidbody.isKinematic, m_Rigidbody.interpolation) = (m_WasKinematic, m_Interpolation);
                if (m_WasKinematic)
                    return;
                m_Rigidbody.linearVelocity = manipulation.releaseVelocity.ToUnity() * m_ThrowStrength;
                m_Rigidbody.angularVelocity = manipulation.releaseAngularVelocity.ToUnity() * m_ThrowStrength;
            }
        }
    }
}
