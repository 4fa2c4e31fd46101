using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;

namespace HandCue
{
    /// <summary>Moves the simulated hands with the keyboard and mouse, and lists the keys on screen.</summary>
    [AddComponentMenu("HandCue/Sources/Simulator Controls")]
    [DefaultExecutionOrder(HandCueRig.ExecutionOrder - 1)]
    [RequireComponent(typeof(SimulatedHands))]
    public sealed class SimulatorControls : MonoBehaviour
    {
        const float k_MinDistance = 0.15f, k_MaxDistance = 3f;
        const float k_MetresPerSecond = 0.5f, k_DegreesPerSecond = 120f, k_DegreesPerNotch = 10f;

        const string k_Help =
            "Mouse: move    Left button: pinch    Right button: fist\n" +
            "W, S: farther, nearer    Q, E or wheel: twist\n" +
            "Tab: other hand (this one keeps its hold)    Space: open both\n" +
            "F1: hide this\n";

        [SerializeField, Tooltip("List the keys in the Game view.")]
        bool m_ShowHelp = true;

        SimulatedHands m_Hands;
        float m_Distance = 0.5f;
        bool m_LeftIsActive;

        /// <summary>The key that performs each built-in gesture.</summary>
        public static IReadOnlyList<(Key key, string gesture)> gestureKeys { get; } = new[]
        {
            (Key.Digit1, Gestures.ThumbsUp), (Key.Digit2, Gestures.Two), (Key.Digit3, Gestures.Three),
            (Key.Digit4, Gestures.Four), (Key.O, Gestures.Ok), (Key.M, Gestures.Menu),
            (Key.LeftArrow, Gestures.SwipeLeft), (Key.RightArrow, Gestures.SwipeRight), (Key.C, Gestures.Circle),
            (Key.V, Gestures.DrawV), (Key.X, Gestures.DrawX), (Key.F, Gestures.Fist),
            (Key.P, Gestures.Pinch), (Key.N, Gestures.Wag), (Key.H, Gestures.Wave),
            (Key.K, Gestures.Knob), (Key.T, Gestures.Tap), (Key.B, Gestures.Expand),
        };

        Puppet activeHand => m_LeftIsActive ? m_Hands.simulator.left : m_Hands.simulator.right;

        void Awake()
        {
            m_Hands = GetComponent<SimulatedHands>();
            // With a layout, OnGUI allocates every frame even when it draws nothing.
            useGUILayout = false;
        }

        void Update()
        {
            if (m_Hands.rig == null)
                return;
            if (Keyboard.current != null)
                ReadKeyboard(Keyboard.current);
            if (Mouse.current != null && m_Hands.rig.viewer != null)
                ReadMouse(Mouse.current, m_Hands.rig);
        }

        void OnGUI()
        {
            if (!m_ShowHelp || m_Hands.rig == null || Event.current.type != EventType.Repaint)
                return;
            var session = m_Hands.rig.session;
            var keys = gestureKeys
                .Where(pair => session.listenForAll || session.commands.gestures.Contains(pair.gesture))
                .Select(pair => $"\n{pair.key.ToString().Replace("Digit", "")}: {pair.gesture}")
                .DefaultIfEmpty("\nAdd a Gesture Command, and its key appears here.");
            var text = new GUIContent($"Simulated {activeHand.side} hand {activeHand.gesture}\n{k_Help}{string.Concat(keys)}");
            var style = new GUIStyle(GUI.skin.box) { alignment = TextAnchor.UpperLeft };
            GUI.Label(new Rect(new Vector2(8f, 8f), style.CalcSize(text)), text, style);
        }

        void ReadKeyboard(Keyboard keyboard)
        {
            m_ShowHelp ^= keyboard[Key.F1].wasPressedThisFrame;
            m_LeftIsActive ^= keyboard[Key.Tab].wasPressedThisFrame;
            if (keyboard[Key.Space].wasPressedThisFrame)
                m_Hands.simulator.left.shape = m_Hands.simulator.right.shape = GripShapes.None;

            m_Distance += k_MetresPerSecond * SecondsHeld(keyboard[Key.S], keyboard[Key.W]);
            activeHand.twistDegrees += k_DegreesPerSecond * SecondsHeld(keyboard[Key.Q], keyboard[Key.E]);
            for (var i = 0; i < gestureKeys.Count; i++)
            {
                if (keyboard[gestureKeys[i].key].wasPressedThisFrame)
                    activeHand.Perform(gestureKeys[i].gesture);
            }
        }

        void ReadMouse(Mouse mouse, HandCueRig rig)
        {
            var hand = activeHand;
            CloseWith(mouse.leftButton, GripShapes.Pinch);
            CloseWith(mouse.rightButton, GripShapes.Fist);
            // The size of a notch differs between platforms and versions of the Input System.
            hand.twistDegrees += k_DegreesPerNotch * Mathf.Clamp(mouse.scroll.ReadValue().y, -1f, 1f);

            var pointer = mouse.position.ReadValue();
            if (!rig.viewer.pixelRect.Contains(pointer) && hand.target.HasValue)
                return;
            var ray = rig.viewer.ScreenPointToRay(pointer);
            if (hand.shape == GripShapes.None && Physics.Raycast(ray, out var hit, k_MaxDistance))
                m_Distance = hit.distance;
            m_Distance = Mathf.Clamp(m_Distance, k_MinDistance, k_MaxDistance);
            hand.target = rig.trackingSpace.InverseTransformPoint(ray.GetPoint(m_Distance)).ToCore();
        }

        void CloseWith(ButtonControl button, GripShapes shape)
        {
            if (button.wasPressedThisFrame)
                activeHand.shape = shape;
            if (button.wasReleasedThisFrame && activeHand.shape == shape)
                activeHand.shape = GripShapes.None;
        }

        static float SecondsHeld(ButtonControl less, ButtonControl more) =>
            ((more.isPressed ? 1f : 0f) - (less.isPressed ? 1f : 0f)) * Time.unscaledDeltaTime;
    }
}
