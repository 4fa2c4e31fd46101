using UnityEngine;

namespace HandCue
{
    /// <summary>Draws the hands that the rig streams. Disable it if your app draws its own.</summary>
    [AddComponentMenu("HandCue/Hand Display")]
    [RequireComponent(typeof(HandCueRig))]
    public sealed class HandDisplay : MonoBehaviour
    {
        [SerializeField, Tooltip("How the hands look.")]
        HandPainter m_Painter = new HandPainter();

        HandCueRig m_Rig;

        void Awake() => m_Rig = GetComponent<HandCueRig>();

        void LateUpdate()
        {
            var space = m_Rig.trackingSpace.ToPlacement();
            m_Painter.Draw(m_Rig.session.frame.left, space, gameObject.layer);
            m_Painter.Draw(m_Rig.session.frame.right, space, gameObject.layer);
        }
    }
}
