namespace HandCue
{
    /// <summary>Two <see cref="Puppet"/> hands, tracked at a headset's rate however fast or slow frames are rendered.</summary>
    public sealed class HandSimulator : IHandSource
    {
        const float k_FrameSeconds = 1f / 72f;
        const double k_MaxCatchUpSeconds = 0.25;

        double m_Due = double.NegativeInfinity;

        public HandSimulator(SimulatedTakes takes)
        {
            left = new Puppet(HandSide.Left, takes);
            right = new Puppet(HandSide.Right, takes);
        }

        public Puppet left { get; }

        public Puppet right { get; }

        /// <summary>The head in tracking space. The hands face the way that it does.</summary>
        public Placement head { get; set; } = Placement.identity;

        public bool TryRead(double now, HandFrame frame)
        {
            if (m_Due > now)
                return false;
            frame.time = m_Due < now - k_MaxCatchUpSeconds ? now : m_Due;
            m_Due = frame.time + k_FrameSeconds;

            var heading = head.level.rotation;
            frame.head = head;
            frame.recentered = false;
            left.Step(k_FrameSeconds, heading, frame.left);
            right.Step(k_FrameSeconds, heading, frame.right);
            return true;
        }
    }
}
