using UnityEngine;

namespace HandCue
{
    /// <summary>Shows a string field in the Inspector as a drop-down of gestures.</summary>
    public sealed class GestureNameAttribute : PropertyAttribute { }
}
