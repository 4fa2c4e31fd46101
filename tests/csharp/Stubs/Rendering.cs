namespace UnityEngine
{
    public sealed class Camera : Behaviour
    {
        public static Camera main { get; }
        public Rect pixelRect { get; set; }
        public CameraClearFlags clearFlags { get; set; }
        public Color backgroundColor { get; set; }
        public bool allowHDR { get; set; }
        public Ray ScreenPointToRay(Vector3 pos) => default;
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; }
        public Bounds bounds { get; set; }
        public Material material { get; set; }
        public Material sharedMaterial { get; set; }
        public bool HasPropertyBlock() => default;
        public void GetPropertyBlock(MaterialPropertyBlock properties) { }
        public void SetPropertyBlock(MaterialPropertyBlock properties) { }
    }

    public class Material : Object
    {
        public Color color { get; set; }
        public Texture mainTexture { get; set; }
        public Vector2 mainTextureScale { get; set; }
        public Vector2 mainTextureOffset { get; set; }
        public bool HasColor(string name) => default;
        public Color GetColor(string name) => default;
    }

    public sealed class MaterialPropertyBlock
    {
        public bool isEmpty { get; }
        public bool HasColor(string name) => default;
        public Color GetColor(string name) => default;
        public void SetColor(string name, Color value) { }
    }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height) { }
        public void SetPixels(Color[] colors) { }
        public void Apply() { }
    }

    public struct RenderParams
    {
        public RenderParams(Material mat) => throw null;
        public int layer { get; set; }
        public Bounds worldBounds { get; set; }
    }

    public class Texture : Object
    {
        public int width { get; set; }
        public int height { get; set; }
        public TextureWrapMode wrapMode { get; set; }
    }

    public class Graphics
    {
        public static void Blit(Texture source, RenderTexture dest) { }
        public static void RenderMeshInstanced<T>(
            in RenderParams rparams, Mesh mesh, int submeshIndex, T[] instanceData, int instanceCount = -1, int startInstance = 0)
            where T : unmanaged => throw null;
    }

    public sealed class Mesh : Object { }
    public sealed class TextMesh : Component { public string text { get; set; } }
    public enum CameraClearFlags { SolidColor = 2 }
    public enum TextureWrapMode { Clamp = 1 }
}
