using System.Collections.Generic;
using UnityEngine;

namespace HandCue
{
    /// <summary>Tints renderers for a while, under either render pipeline, without touching their materials.</summary>
    sealed class Highlight
    {
        readonly List<(Renderer renderer, MaterialPropertyBlock before)> m_Tinted = new List<(Renderer, MaterialPropertyBlock)>();

        /// <summary>Mixes a colour into the renderers' own, as strongly as its alpha says.</summary>
        public void Show(Renderer[] renderers, Color tint)
        {
            Clear();
            if (tint.a <= 0f)
                return;
            foreach (var renderer in renderers)
            {
                if (renderer == null || renderer.sharedMaterial == null)
                    continue;
                MaterialPropertyBlock before = new MaterialPropertyBlock(), tinted = new MaterialPropertyBlock();
                renderer.GetPropertyBlock(before);
                renderer.GetPropertyBlock(tinted);
                Mix(tinted, renderer.sharedMaterial, "_BaseColor", tint);
                Mix(tinted, renderer.sharedMaterial, "_Color", tint);
                renderer.SetPropertyBlock(tinted);
                m_Tinted.Add((renderer, before));
            }
        }

        public void Clear()
        {
            foreach (var (renderer, before) in m_Tinted)
            {
                if (renderer != null)
                    renderer.SetPropertyBlock(before.isEmpty ? null : before);
            }
            m_Tinted.Clear();
        }

        static void Mix(MaterialPropertyBlock block, Material material, string property, Color tint)
        {
            if (!material.HasColor(property))
                return;
            var own = block.HasColor(property) ? block.GetColor(property) : material.GetColor(property);
            block.SetColor(property, Color.Lerp(own, new Color(tint.r, tint.g, tint.b, own.a), tint.a));
        }
    }
}
