using System;
using UnityEngine;

namespace UnityEditor
{
    public class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string title) where T : EditorWindow => default;
        public void Repaint() { }
    }

    public sealed class EditorGUI
    {
        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) => default;
        public static void EndProperty() { }
        public static void BeginChangeCheck() { }
        public static bool EndChangeCheck() => default;
        public static Rect PrefixLabel(Rect totalPosition, GUIContent label) => default;
        public static int Popup(Rect position, int selectedIndex, string[] displayedOptions) => default;
        public static void DelayedTextField(Rect position, SerializedProperty property, GUIContent label) { }

        public struct DisabledScope : IDisposable
        {
            public DisabledScope(bool disabled) { }
            public void Dispose() { }
        }
    }

    public sealed class EditorGUILayout
    {
        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) => default;
        public static void EndScrollView() { }
        public static Rect BeginHorizontal(params GUILayoutOption[] options) => default;
        public static void EndHorizontal() { }
        public static void HelpBox(string message, MessageType type) { }
        public static void LabelField(string label, string label2, params GUILayoutOption[] options) { }
        public static bool ToggleLeft(string label, bool value, params GUILayoutOption[] options) => default;
        public static string TextField(string label, string text, params GUILayoutOption[] options) => default;
        public static int IntSlider(string label, int value, int leftValue, int rightValue, params GUILayoutOption[] options) => default;
        public static void Space() { }
    }

    public sealed class EditorStyles
    {
        public static GUIStyle boldLabel { get; }
        public static GUIStyle wordWrappedMiniLabel { get; }
    }

    public abstract class PropertyDrawer
    {
        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    public sealed class EditorGUIUtility { public static string systemCopyBuffer { get; set; } }
    public sealed class CustomPropertyDrawer : Attribute { public CustomPropertyDrawer(Type type) { } }
    public class SerializedProperty { public string stringValue { get; set; } }
    public enum MessageType { None, Info, Warning, Error }
}
