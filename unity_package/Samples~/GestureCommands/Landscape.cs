using UnityEngine;

namespace HandCue.Samples
{
    /// <summary>Paints hills under a sun, so that the gallery needs no image files.</summary>
    static class Landscape
    {
        const int k_Width = 384, k_Height = 216, k_Ridges = 3;

        /// <param name="hue">From 0 to 1. It also chooses the shapes.</param>
        public static Texture2D Paint(float hue)
        {
            Color zenith = Color.HSVToRGB(hue, 0.6f, 0.75f), horizon = Color.HSVToRGB((hue + 0.12f) % 1f, 0.35f, 1f);
            var sun = new Vector2(k_Width * (0.25f + 0.6f * hue), k_Height * 0.72f);
            var pixels = new Color[k_Width * k_Height];
            for (var x = 0; x < k_Width; x++)
            {
                for (var y = 0; y < k_Height; y++)
                {
                    var sky = Color.Lerp(horizon, zenith, (float)y / k_Height);
                    pixels[y * k_Width + x] = Color.Lerp(sky, Color.white, 0.09f * k_Height - Vector2.Distance(new Vector2(x, y), sun));
                }
                for (var ridge = 0; ridge < k_Ridges; ridge++)
                {
                    var top = k_Height * (0.42f - 0.16f * ridge + 0.3f * Mathf.PerlinNoise(x * 0.012f + 40f * hue, 3.3f * ridge));
                    var ground = Color.HSVToRGB(hue, 0.5f, 0.5f - 0.15f * ridge);
                    for (var y = 0; y < top; y++)
                        pixels[y * k_Width + x] = Color.Lerp(pixels[y * k_Width + x], ground, top - y);
                }
            }

            var texture = new Texture2D(k_Width, k_Height) { wrapMode = TextureWrapMode.Clamp };
            texture.SetPixels(pixels);
            texture.Apply();
            return texture;
        }
    }
}
