using System;
using UnityEngine;

namespace HandCue.Samples
{
    /// <summary>A picture gallery. It knows nothing of gestures: each card's Gesture Command is wired to one of its methods.</summary>
    public sealed class Gallery : MonoBehaviour
    {
        const int k_Pictures = 6;
        const float k_SlideSeconds = 2f, k_Zoom = 2f, k_EasePerSecond = 8f;

        [SerializeField, Tooltip("Shows the picture.")]
        Renderer m_Screen;

        [SerializeField, Tooltip("Says which picture it is.")]
        TextMesh m_Caption;

        readonly Texture2D[] m_Pictures = new Texture2D[k_Pictures];
        readonly bool[] m_Liked = new bool[k_Pictures];
        Material m_Material;
        int m_Index;
        bool m_Playing, m_Zoomed;
        float m_NextSlide;

        public void Next() => Show(m_Index + 1);

        public void Previous() => Show(m_Index + k_Pictures - 1);

        public void ToggleLike()
        {
            m_Liked[m_Index] ^= true;
            Show(m_Index);
        }

        public void ToggleSlideshow()
        {
            m_Playing ^= true;
            Show(m_Index);
        }

        public void ZoomIn() => m_Zoomed = true;

        public void ZoomOut() => m_Zoomed = false;

        void Awake()
        {
            for (var i = 0; i < k_Pictures; i++)
                m_Pictures[i] = Landscape.Paint((float)i / k_Pictures);
            m_Material = m_Screen.material;
            Show(0);
        }

        void Update()
        {
            if (m_Playing && Time.time >= m_NextSlide)
                Next();
            var size = Mathf.Lerp(m_Material.mainTextureScale.x, m_Zoomed ? 1f / k_Zoom : 1f, k_EasePerSecond * Time.deltaTime);
            m_Material.mainTextureScale = new Vector2(size, size);
            m_Material.mainTextureOffset = new Vector2(0.5f - 0.5f * size, 0.5f - 0.5f * size);
        }

        void OnDestroy()
        {
            Array.ForEach(m_Pictures, Destroy);
            Destroy(m_Material);
        }

        void Show(int index)
        {
            m_Index = index % k_Pictures;
            m_NextSlide = Time.time + k_SlideSeconds;
            m_Material.mainTexture = m_Pictures[m_Index];
            m_Caption.text = $"{m_Index + 1} of {k_Pictures}{(m_Liked[m_Index] ? "    Liked" : "")}{(m_Playing ? "    Slideshow" : "")}";
        }
    }
}
