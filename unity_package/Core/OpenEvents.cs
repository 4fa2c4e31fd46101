using System.Collections.Generic;

namespace HandCue
{
    /// <summary>Remembers the latest event of everything that has started and not finished, so that it can be closed.</summary>
    sealed class OpenEvents
    {
        const int k_MaxOpen = 256;

        readonly List<HandEvent> m_Open = new List<HandEvent>(8);

        /// <summary>The phase that the same gesture, grab or rotation has reached, or null if it is not open.</summary>
        public HandEventPhase? PhaseOf(in HandEvent handEvent)
        {
            var index = IndexOf(handEvent);
            return index < 0 ? (HandEventPhase?)null : m_Open[index].phase;
        }

        public void Note(in HandEvent handEvent)
        {
            var index = IndexOf(handEvent);
            if (index >= 0 && handEvent.isFinal)
                m_Open.RemoveAt(index);
            else if (index >= 0)
                m_Open[index] = handEvent;
            else if (!handEvent.isFinal && m_Open.Count < k_MaxOpen)
                m_Open.Add(handEvent);
        }

        /// <summary>Forgets the newest open event and gives the event that closes it. False when none is open.</summary>
        public bool TryClose(double now, out HandEvent closing)
        {
            closing = default;
            if (m_Open.Count == 0)
                return false;
            closing = m_Open[m_Open.Count - 1].CutShort(now);
            m_Open.RemoveAt(m_Open.Count - 1);
            return true;
        }

        // A hand makes one grab and one rotation at a time, whatever shape it closes into.
        int IndexOf(in HandEvent handEvent)
        {
            for (var i = 0; i < m_Open.Count; i++)
            {
                var open = m_Open[i];
                if (open.kind == handEvent.kind && open.hand == handEvent.hand &&
                    (open.kind != HandEventKind.Gesture || open.name == handEvent.name))
                    return i;
            }
            return -1;
        }
    }
}
