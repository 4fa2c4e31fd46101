using System;
using UnityEngine;
using UnityEngine.Events;

namespace HandCue
{
    /// <summary>A knob to pinch and twist. Its axle is this object's Z axis, which points away from the user.</summary>
    [AddComponentMenu("HandCue/Dial")]
    [DisallowMultipleComponent]
    public sealed class Dial : Holdable
    {
        [SerializeField, Range(0f, 1f), Tooltip("The setting. Twisting clockwise raises it.")]
        float m_Value = 0.5f;

        [SerializeField, Min(1f), Tooltip("The degrees of twist from 0 to 1.")]
        float m_SweepDegrees = 180f;

        [SerializeField, Min(0f), Tooltip("The number of clicks from 0 to 1. 0 turns smoothly.")]
        int m_Steps;

        [SerializeField, Tooltip("The part that turns, placed as it looks at 0.5. If empty, this object turns.")]
        Transform m_Knob;

        [SerializeField, Tooltip("The new value. It is also sent once at the start.")]
        UnityEvent<float> m_OnValueChanged = new UnityEvent<float>();

        float m_ShownDegrees;
        bool m_Started;

        /// <summary><see cref="value"/> changed. It is also raised once at the start.</summary>
        public event Action<float> valueChanged;

        public UnityEvent<float> onValueChanged => m_OnValueChanged;

        /// <summary>The sweep and the steps, for scripts.</summary>
        public DialControl control => (DialControl)target;

        /// <summary>The setting, from 0 to 1.</summary>
        public float value
        {
            get => control.value;
            set => control.value = value;
        }

        protected override GrabTarget CreateTarget(IBody body)
        {
            var created = new DialControl(body);
            created.valueChanged += Show;
            return created;
        }

        protected override void ApplySettings()
        {
            base.ApplySettings();
            control.sweepDegrees = m_SweepDegrees;
            control.steps = m_Steps;
            control.value = m_Value;
        }

        protected override void Start()
        {
            base.Start();
            var initial = value;
            m_Started = true;
            Show(initial);
        }

        void Show(float newValue)
        {
            m_Value = newValue;
            if (!m_Started)
                return;
            var degrees = (newValue - 0.5f) * control.sweepDegrees;
            (m_Knob != null ? m_Knob : transform).Rotate(-transform.forward, degrees - m_ShownDegrees, Space.World);
            m_ShownDegrees = degrees;
            m_OnValueChanged.Invoke(newValue);
            valueChanged?.Invoke(newValue);
        }
    }
}
