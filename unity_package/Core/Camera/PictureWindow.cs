using System;
using System.Collections.Generic;

namespace HandCue
{
    /// <summary>
    /// Counts the pictures that the engine has not yet answered. Without a limit, a slow link would fill its buffers
    /// with pictures, and every joint would wait behind them all.
    /// </summary>
    sealed class PictureWindow
    {
        // One that the engine works on, and one that it can start on at once.
        const int k_Size = 2;

        // Lets pictures flow again if those that were counted never left the outbox.
        const int k_PatienceMilliseconds = 1000;

        readonly List<long> m_Unanswered = new List<long>(k_Size);
        int m_LastSent;

        public int count => m_Unanswered.Count;

        public bool hasRoom => count < k_Size || unchecked(Environment.TickCount - m_LastSent) > k_PatienceMilliseconds;

        public void NoteSent(long ack)
        {
            if (count == k_Size)
                m_Unanswered.RemoveAt(0);
            m_Unanswered.Add(ack);
            m_LastSent = Environment.TickCount;
        }

        /// <summary>An answer also stands for the earlier pictures, which may have been overtaken before they left.</summary>
        public void NoteAnswered(long ack) => m_Unanswered.RemoveRange(0, m_Unanswered.IndexOf(ack) + 1);

        public void Clear() => m_Unanswered.Clear();
    }
}
