using UnityEngine;

namespace HandCue
{
    /// <summary>
    /// Simulated hands for working without a headset. Their joints go to the engine as real ones would.
    /// <see cref="SimulatorControls"/> moves them with the keyboard and mouse; so can your scripts and tests.
    /// </summary>
    [AddComponentMenu("HandCue/Sources/Simulated Hands")]
    public sealed class SimulatedHands : HandSource
    {
        [SerializeField, Tooltip("The takes that the engine's simulated hand exported.")]
        TextAsset m_Takes;

        [SerializeField, Tooltip("Also stand in for missing hand tracking in a built app.")]
        bool m_UseInBuilds;

        HandSimulator m_Simulator;

        /// <summary>The two hands, to move from code.</summary>
        public HandSimulator simulator => m_Simulator ??= new HandSimulator(new SimulatedTakes(m_Takes.bytes));

        public override bool isAvailable => m_Takes != null && (m_UseInBuilds || Application.isEditor);

#if !ENABLE_INPUT_SYSTEM
        public override string problem =>
            "The simulator needs the Input System. Choose it under Active Input Handling in Project Settings > Player.";
#endif

        public override bool TryRead(double now, HandFrame frame)
        {
            simulator.head = rig.head ?? Placement.identity;
            return simulator.TryRead(now, frame);
        }
    }
}
