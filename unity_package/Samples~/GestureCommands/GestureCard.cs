using System.Linq;
using UnityEngine;

namespace HandCue.Samples
{
    /// <summary>Shows a command's gesture with a small looping hand, and lights up as the user makes it.</summary>
    [RequireComponent(typeof(GestureCommand))]
    public sealed class GestureCard : MonoBehaviour
    {
        const float k_HandScale = 0.3f;

        [SerializeField, Tooltip("The card's face.")]
        Renderer m_Face;

        [SerializeField, Tooltip("The takes that the engine's simulated hand exported.")]
        TextAsset m_Takes;

        [SerializeField, Tooltip("How the hand looks.")]
        HandPainter m_Painter = new HandPainter();

        readonly TrackedHand m_Hand = new TrackedHand(HandSide.Right);
        GestureCommand m_Command;
        SimulatedTakes m_Library;
        Material m_Material;
        Color m_IdleColor;
        string m_Gesture;
        double m_Duration;
        Placement m_TakeOnCard;

        void Awake()
        {
            m_Command = GetComponent<GestureCommand>();
            m_Library = new SimulatedTakes(m_Takes.bytes);
            m_Material = m_Face.material;
            m_IdleColor = m_Material.color;

            m_Command.started += _ => m_Material.color = new Color(0.45f, 0.38f, 0.12f);
            m_Command.performed += _ => m_Material.color = new Color(0.1f, 0.55f, 0.3f);
            m_Command.ended += _ => m_Material.color = m_IdleColor;
            m_Command.cancelled += _ => m_Material.color = m_IdleColor;
        }

        void Update()
        {
            if (m_Gesture != m_Command.gesture)
                Load(m_Command.gesture);
            if (m_Duration <= 0)
                return;
            m_Library.Sample(m_Gesture, Time.timeAsDouble % m_Duration, m_Hand);
            m_Painter.Draw(m_Hand, transform.ToPlacement().Apply(m_TakeOnCard), gameObject.layer);
        }

        void OnDestroy() => Destroy(m_Material);

        void Load(string gesture)
        {
            m_Gesture = gesture;
            m_Duration = Gestures.builtIn.Contains(gesture) ? m_Library.DurationOf(gesture, m_Hand.side) : 0;

            // Gestures happen around the place where the resting hand would pinch, a little higher.
            var middle = m_Library.Still(GripShapes.None, m_Hand.side).pinchPoint.ToUnity() + new Vector3(0f, 0.08f, 0f);
            var offset = new Vector3(0f, 0.04f, -0.045f) - middle * k_HandScale;
            m_TakeOnCard = new Placement(offset.ToCore(), Quaternion.identity.ToCore(), k_HandScale);
        }
    }
}
