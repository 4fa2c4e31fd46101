using UnityEngine;

namespace HandCue.Samples
{
    /// <summary>Shows what the camera sees. The scene's Gesture Commands are wired to its methods.</summary>
    [RequireComponent(typeof(Renderer))]
    public sealed class Viewfinder : MonoBehaviour
    {
        const int k_Filters = 6;

        [SerializeField, Tooltip("The camera to show.")]
        CameraSource m_Camera;

        [SerializeField, Tooltip("Says what the commands have done.")]
        TextMesh m_Caption;

        Material m_Material;
        int m_Filter, m_Likes;

        public void NextFilter() => Show(m_Filter + 1);

        public void PreviousFilter() => Show(m_Filter + k_Filters - 1);

        public void Like()
        {
            m_Likes++;
            Show(m_Filter);
        }

        void Awake()
        {
            m_Material = GetComponent<Renderer>().material;
            Show(0);
        }

        void Update()
        {
            // A camera that faces the user is easier to use as a mirror.
            m_Material.mainTexture = m_Camera.texture;
            m_Material.mainTextureScale = new Vector2(m_Camera.givesPose ? 1f : -1f, 1f);
            m_Material.mainTextureOffset = new Vector2(m_Camera.givesPose ? 0f : 1f, 0f);
        }

        void OnDestroy() => Destroy(m_Material);

        void Show(int filter)
        {
            m_Filter = filter % k_Filters;
            m_Material.color = m_Filter == 0 ? Color.white : Color.HSVToRGB((float)m_Filter / k_Filters, 0.5f, 1f);
            m_Caption.text = $"Filter {m_Filter + 1} of {k_Filters}    Likes: {m_Likes}";
        }
    }
}
