using System;

namespace HandCue
{
    /// <summary>Plays a recording at its own pace, every frame of it, from the first time that it is read.</summary>
    public sealed class RecordingPlayer : IHandSource
    {
        const double k_PauseBetweenLoopsSeconds = 0.1;

        // After a longer stall it resumes where it was, instead of flooding the engine with what it missed.
        const double k_MaxCatchUpSeconds = 0.25;

        readonly Recording m_Recording;
        int m_Next;
        double? m_Offset;
        bool m_Looped;

        public RecordingPlayer(Recording recording) => m_Recording = recording ?? throw new ArgumentNullException(nameof(recording));

        public bool loop { get; set; }

        /// <summary>Where the recording's space lies in tracking space.</summary>
        public Placement origin { get; set; } = Placement.identity;

        /// <summary>Every frame has been read and it does not loop.</summary>
        public bool isFinished => !loop && m_Next == m_Recording.frames.Count;

        /// <summary>Sets <see cref="origin"/> so that the recorded head, if there is one, starts at this one.</summary>
        public void StartAt(in Placement head)
        {
            if (m_Recording.frames[0].head is Placement recorded)
                origin = head.level.Apply(recorded.level.inverse);
        }

        public bool TryRead(double now, HandFrame frame)
        {
            if (isFinished)
                return false;
            if (m_Next == m_Recording.frames.Count)
            {
                (m_Next, m_Looped) = (0, true);
                m_Offset += m_Recording.duration + k_PauseBetweenLoopsSeconds;
            }

            var next = m_Recording.frames[m_Next];
            var due = next.time + m_Offset ?? now;
            if (due > now)
                return false;
            if (m_Offset == null || due < now - k_MaxCatchUpSeconds)
                (due, m_Offset) = (now, now - next.time);

            frame.CopyFrom(next);
            frame.time = due;
            frame.recentered |= m_Looped;
            frame.Place(origin);
            m_Looped = false;
            m_Next++;
            return true;
        }
    }
}
