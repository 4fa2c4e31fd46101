using UnityEngine.InputSystem.Controls;

namespace UnityEngine.InputSystem
{
    public abstract class InputControl<TValue> where TValue : struct { public TValue ReadValue() => default; }
    public class InputDevice { public bool added { get; } }
    public struct InputActionProperty { }
    public class Pointer : InputDevice { public Vector2Control position { get; } }

    public class Keyboard : InputDevice
    {
        public static Keyboard current { get; }
        public KeyControl this[Key key] => default;
    }

    public class Mouse : Pointer
    {
        public static Mouse current { get; }
        public ButtonControl leftButton { get; }
        public ButtonControl rightButton { get; }
        public DeltaControl scroll { get; }
    }

    public enum Key { Space, Tab, A, B, C, D, E, F, H, K, M, N, O, P, Q, S, T, V, W, X, Digit1, Digit2, Digit3, Digit4, LeftArrow, RightArrow, F1 }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl : InputControl<float>
    {
        public bool isPressed { get; }
        public bool wasPressedThisFrame { get; }
        public bool wasReleasedThisFrame { get; }
    }

    public class KeyControl : ButtonControl { }
    public class IntegerControl : InputControl<int> { }
    public class Vector2Control : InputControl<Vector2> { }
    public class DeltaControl : Vector2Control { }
}
