namespace UnityEngine
{
    public class GUI
    {
        public static GUISkin skin { get; set; }
        public static void Label(Rect position, GUIContent content, GUIStyle style) { }
    }

    public class GUILayout
    {
        public static void Label(string text, GUIStyle style, params GUILayoutOption[] options) { }
        public static bool Button(string text, params GUILayoutOption[] options) => default;
        public static GUILayoutOption Width(float width) => default;
    }

    public class GUIContent
    {
        public static GUIContent none;
        public GUIContent(string text) { }
    }

    public sealed class GUIStyle
    {
        public GUIStyle(GUIStyle other) { }
        public TextAnchor alignment { get; set; }
        public Vector2 CalcSize(GUIContent content) => default;
    }

    public sealed class Event
    {
        public static Event current { get; set; }
        public EventType type { get; set; }
        public Vector2 mousePosition { get; set; }
    }

    public sealed class GUISkin : ScriptableObject { public GUIStyle box { get; set; } }
    public sealed class GUILayoutOption { }
    public enum EventType { MouseDown = 0, Repaint = 7 }
    public enum TextAnchor { UpperLeft = 0 }
}
