using System.Text.RegularExpressions;
using UnityEngine;

namespace HandCue
{
    /// <summary>Floats a lesson's prompt or the rig's problem in front of the user, since a headset has no console.</summary>
    [AddComponentMenu("HandCue/Status Label")]
    [RequireComponent(typeof(TextMesh))]
    public sealed class StatusLabel : MonoBehaviour
    {
        const float k_FollowPerSecond = 4f;

        [SerializeField, Tooltip("The rig to report on.")]
        HandCueRig m_Rig;

        [SerializeField, Min(0f), Tooltip("How long a problem must last before it is shown, so that starting and reconnecting pass unseen.")]
        float m_PatienceSeconds = 3f;

        [SerializeField, Min(0f), Tooltip("How long a lesson's verdict stays in view.")]
        float m_VerdictSeconds = 8f;

        [SerializeField, Tooltip("Where the label floats, in the camera's space.")]
        Vector3 m_Offset = new Vector3(0f, -0.25f, 0.8f);

        TextMesh m_Text;
        string m_Shown, m_Logged;
        Verdict m_Verdict;
        float m_ProblemSeconds, m_VerdictAge;

        void Awake() => m_Text = GetComponent<TextMesh>();

        void LateUpdate()
        {
            var seconds = Mathf.Min(Time.unscaledDeltaTime, 0.1f);
            var appears = m_Shown == null;
            Show(m_Rig != null && m_Rig.isActiveAndEnabled ? Prompt(m_Rig.session.lesson, seconds) ?? LastingProblem(seconds) : null);
            if (m_Shown == null || m_Rig.viewer == null)
                return;

            var head = m_Rig.viewer.transform;
            var follow = appears ? 1f : k_FollowPerSecond * Time.unscaledDeltaTime;
            transform.SetPositionAndRotation(Vector3.Lerp(transform.position, head.TransformPoint(m_Offset), follow), head.rotation);
        }

        void OnDisable() => Show(null);

        string Prompt(Lesson lesson, float seconds)
        {
            m_VerdictAge = lesson.verdict == m_Verdict ? m_VerdictAge + seconds : 0f;
            m_Verdict = lesson.verdict;
            return lesson.isActive || (m_Verdict != null && m_VerdictAge < m_VerdictSeconds) ? lesson.prompt : null;
        }

        string LastingProblem(float seconds)
        {
            var problem = m_Rig.problem;
            m_ProblemSeconds = problem == null ? 0f : m_ProblemSeconds + seconds;
            var lasting = m_ProblemSeconds >= m_PatienceSeconds ? problem : null;
            if (lasting != null && lasting != m_Logged)
                Debug.LogWarning($"HandCue: {lasting}", m_Rig);
            return m_Logged = lasting;
        }

        void Show(string text)
        {
            if (text == m_Shown)
                return;
            m_Shown = text;
            // A TextMesh does not wrap.
            m_Text.text = text == null ? "" : Regex.Replace(text, @"(.{1,48})(?: |$)", "$1\n");
        }
    }
}
