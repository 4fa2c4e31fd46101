using UnityEngine;

namespace HandCue.Samples
{
    /// <summary>Puts a thrown object back where it started, once it has left arm's reach.</summary>
    [RequireComponent(typeof(Grabbable), typeof(Rigidbody))]
    public sealed class ReturnHome : MonoBehaviour
    {
        [SerializeField, Min(0f), Tooltip("How far from its start it may lie, in metres.")]
        float m_Range = 0.7f;

        [SerializeField, Min(0f), Tooltip("How long it may stay beyond that.")]
        float m_Seconds = 1.5f;

        Grabbable m_Grabbable;
        Rigidbody m_Rigidbody;
        Vector3 m_Home;
        float m_SecondsAway;

        void Awake() => (m_Grabbable, m_Rigidbody, m_Home) = (GetComponent<Grabbable>(), GetComponent<Rigidbody>(), transform.position);

        void FixedUpdate()
        {
            var away = m_Grabbable.state != GrabState.Held && Vector3.Distance(m_Rigidbody.position, m_Home) > m_Range;
            m_SecondsAway = away ? m_SecondsAway + Time.deltaTime : 0f;
            if (m_SecondsAway <= m_Seconds)
                return;
            m_Rigidbody.position = m_Home;
            m_Rigidbody.linearVelocity = m_Rigidbody.angularVelocity = Vector3.zero;
        }
    }
}
