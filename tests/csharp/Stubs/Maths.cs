namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => throw null;
        public static float Distance(Vector2 a, Vector2 b) => default;
        public static implicit operator Vector3(Vector2 v) => default;
    }

    public struct Vector2Int
    {
        public Vector2Int(int x, int y) { }
        public static implicit operator Vector2(Vector2Int v) => default;
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => throw null;
        public static Vector3 zero => default;
        public static Vector3 one => default;
        public static Vector3 up => default;
        public float magnitude => default;
        public static float Distance(Vector3 a, Vector3 b) => default;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => default;
        public static Vector3 operator +(Vector3 a, Vector3 b) => default;
        public static Vector3 operator -(Vector3 a, Vector3 b) => default;
        public static Vector3 operator -(Vector3 a) => default;
        public static Vector3 operator *(Vector3 a, float d) => default;
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => throw null;
        public static Quaternion identity => default;
        public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection) => default;
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b) => throw null;
        public Color(float r, float g, float b, float a) => throw null;
        public static Color clear => default;
        public static Color white => default;
        public static Color Lerp(Color a, Color b, float t) => default;
        public static Color HSVToRGB(float H, float S, float V) => default;
    }

    public struct Rect
    {
        public Rect(Vector2 position, Vector2 size) => throw null;
        public Rect(float x, float y, float width, float height) => throw null;
        public float y { get; set; }
        public float xMax { get; set; }
        public float width { get; set; }
        public float height { get; set; }
        public bool Contains(Vector2 point) => default;
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) { }
        public Vector3 ClosestPoint(Vector3 point) => default;
    }

    public struct Mathf
    {
        public static float Abs(float f) => default;
        public static float Min(float a, float b) => default;
        public static int Min(int a, int b) => default;
        public static float Max(float a, float b) => default;
        public static float Clamp(float value, float min, float max) => default;
        public static float Lerp(float a, float b, float t) => default;
        public static float PerlinNoise(float x, float y) => default;
    }

    public struct Matrix4x4 { public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => default; }
    public struct Pose { public Vector3 position; public Quaternion rotation; }
    public struct Ray { public Vector3 GetPoint(float distance) => default; }
}
