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
        const float k_MinDistance = 0.15f, k_RestDistance = 0.5f, k_ReachDistance = 2f, k_MaxDistance = 50f;
        const float k_MetresPerSecond = 0.5f, k_DegreesPerSecond = 120f, k_DegreesPerNotch = 10f;

        const string k_Help =
            "Mouse: move    Left button: pinch    Right button: fist\n" +
            "W, S: farther, nearer    A, D: turn    Q, E or wheel: twist\n" +
            "Tab: other hand (this one keeps its hold)    Space: reset the hands\n" +
            "F1: hide this\n";

        [SerializeField, Tooltip("List the keys in the Game view.")]
        bool m_ShowHelp = true;

        SimulatedHands m_Hands;
        float m_Distance = k_RestDistance;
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
                ResetHands();

            m_Distance += k_MetresPerSecond * SecondsHeld(keyboard[Key.S], keyboard[Key.W]);
            activeHand.twistDegrees += k_DegreesPerSecond * SecondsHeld(keyboard[Key.Q], keyboard[Key.E]);
            activeHand.turnDegrees += k_DegreesPerSecond * SecondsHeld(keyboard[Key.A], keyboard[Key.D]);
            for (var i = 0; i < gestureKeys.Count; i++)
            {
                if (keyboard[gestureKeys[i].key].wasPressedThisFrame)
                    activeHand.Perform(gestureKeys[i].gesture);
            }
        }

        // The active hand comes straight back, under the pointer.
        void ResetHands()
        {
            foreach (var hand in new[] { m_Hands.simulator.left, m_Hands.simulator.right })
                (hand.target, hand.shape, hand.twistDegrees, hand.turnDegrees) = (null, GripShapes.None, 0f, 0f);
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
            if (hand.shape == GripShapes.None)
                m_Distance = SurfaceDistance(ray) ?? (m_Distance > k_ReachDistance ? k_RestDistance : m_Distance);
            m_Distance = Mathf.Clamp(m_Distance, k_MinDistance, k_MaxDistance);
            hand.target = rig.trackingSpace.InverseTransformPoint(ray.GetPoint(m_Distance)).ToCore();
        }

        // An open hand goes to whatever is near under the pointer, and any distance to something that it can hold.
        static float? SurfaceDistance(Ray ray) =>
            Physics.Raycast(ray, out var hit, k_MaxDistance) &&
            (hit.distance <= k_ReachDistance || hit.collider.GetComponentInParent<Holdable>(false) != null)
                ? hit.distance
                : (float?)null;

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
