using UnityEngine;

namespace HandCue.Samples
{
    /// <summary>Lights up and counts when the taught gesture is made. Its command waits until the gesture exists.</summary>
    [RequireComponent(typeof(GestureCommand), typeof(Renderer))]
    public sealed class Beacon : MonoBehaviour
    {
        const float k_FadePerSecond = 2f;

        [SerializeField, Tooltip("Knows the gesture's name.")]
        GestureTeacher m_Teacher;

        [SerializeField, Tooltip("Shows the count.")]
        TextMesh m_Readout;

        GestureCommand m_Command;
        Material m_Material;
        Color m_Dark;
        int m_Count;

        public void Flash()
        {
            m_Material.color = new Color(0.3f, 1f, 0.5f);
            m_Readout.text = $"'{m_Command.gesture}' recognized: {++m_Count}";
        }

        void Awake()
        {
            (m_Command, m_Material) = (GetComponent<GestureCommand>(), GetComponent<Renderer>().material);
            m_Dark = m_Material.color;
        }

        void Update()
        {
            m_Material.color = Color.Lerp(m_Material.color, m_Dark, k_FadePerSecond * Time.deltaTime);
            var gesture = m_Teacher.gesture;
            if (m_Command.gesture == gesture || m_Teacher.rig == null || !m_Teacher.rig.session.client.taught.files.ContainsKey(gesture))
                return;
            (m_Command.gesture, m_Count) = (gesture, 0);
            m_Readout.text = $"Now make '{gesture}'";
        }

        void OnDestroy() => Destroy(m_Material);
    }
}
