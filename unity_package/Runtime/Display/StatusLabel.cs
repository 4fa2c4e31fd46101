using System.Text.RegularExpressions;
using UnityEngine;

namespace HandCue
{
    /// <summary>Floats the rig's problem in front of the user, since a headset has no console, and logs it once.</summary>
    [AddComponentMenu("HandCue/Status Label")]
    [RequireComponent(typeof(TextMesh))]
    public sealed class StatusLabel : MonoBehaviour
    {
        const float k_FollowPerSecond = 4f;

        [SerializeField, Tooltip("The rig to report on.")]
        HandCueRig m_Rig;

        [SerializeField, Min(0f), Tooltip("How long a problem must last before it is shown, so that starting and reconnecting pass unseen.")]
        float m_PatienceSeconds = 3f;

        [SerializeField, Tooltip("Where the label floats, in the camera's space.")]
        Vector3 m_Offset = new Vector3(0f, -0.25f, 0.8f);

        TextMesh m_Text;
        string m_Shown;
        float m_ProblemSeconds;

        void Awake() => m_Text = GetComponent<TextMesh>();

        void LateUpdate()
        {
            var problem = m_Rig != null && m_Rig.isActiveAndEnabled ? m_Rig.problem : null;
            m_ProblemSeconds = problem == null ? 0f : m_ProblemSeconds + Mathf.Min(Time.unscaledDeltaTime, 0.1f);
            var appears = m_Shown == null;
            Show(m_ProblemSeconds >= m_PatienceSeconds ? problem : null);
            if (m_Shown == null || m_Rig.viewer == null)
                return;

            var head = m_Rig.viewer.transform;
            var follow = appears ? 1f : k_FollowPerSecond * Time.unscaledDeltaTime;
            transform.SetPositionAndRotation(Vector3.Lerp(transform.position, head.TransformPoint(m_Offset), follow), head.rotation);
        }

        void OnDisable() => Show(null);

        void Show(string problem)
        {
            if (problem == m_Shown)
                return;
            m_Shown = problem;
            // A TextMesh does not wrap.
            m_Text.text = problem == null ? "" : Regex.Replace(problem, @"(.{1,48})(?: |$)", "$1\n");
            if (problem != null)
                Debug.LogWarning($"HandCue: {problem}", m_Rig);
        }
    }
}
