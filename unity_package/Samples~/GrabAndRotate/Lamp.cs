using UnityEngine;

namespace HandCue.Samples
{
    /// <summary>What the dial controls. Its On Value Changed is wired to <see cref="SetHue"/> in the Inspector.</summary>
    [RequireComponent(typeof(Renderer))]
    public sealed class Lamp : MonoBehaviour
    {
        [SerializeField, Tooltip("Shows the value.")]
        TextMesh m_Readout;

        Material m_Material;

        public void SetHue(float hue)
        {
            m_Material.color = Color.HSVToRGB(0.8f * hue, 0.75f, 1f);
            m_Readout.text = $"{hue * 100f:F0}%";
        }

        void Awake() => m_Material = GetComponent<Renderer>().material;

        void OnDestroy() => Destroy(m_Material);
    }
}
