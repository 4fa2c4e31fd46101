using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace HandCue.Editor
{
    /// <summary>A drop-down of the built-in gestures and the project's own, beside a text field for any other that an engine offers.</summary>
    [CustomPropertyDrawer(typeof(GestureNameAttribute))]
    sealed class GestureNameDrawer : PropertyDrawer
    {
        string[] m_Choices;

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            label = EditorGUI.BeginProperty(position, label, property);
            position = EditorGUI.PrefixLabel(position, label);
            // A gesture may have been taught since the list was last opened.
            if (m_Choices == null || (Event.current.type == EventType.MouseDown && position.Contains(Event.current.mousePosition)))
                m_Choices = Gestures.builtIn.Union(GestureStore.Load(_ => { }).Select(file => file.name)).Append("Other...").ToArray();
            var other = m_Choices.Length - 1;
            var index = Array.IndexOf(m_Choices, property.stringValue, 0, other);
            if (index < 0)
            {
                position.width *= 0.5f;
                EditorGUI.DelayedTextField(new Rect(position.xMax, position.y, position.width, position.height), property, GUIContent.none);
            }

            EditorGUI.BeginChangeCheck();
            var chosen = EditorGUI.Popup(position, index < 0 ? other : index, m_Choices);
            if (EditorGUI.EndChangeCheck() && (chosen != other || index >= 0))
                property.stringValue = chosen == other ? "" : m_Choices[chosen];
            EditorGUI.EndProperty();
        }
    }
}
