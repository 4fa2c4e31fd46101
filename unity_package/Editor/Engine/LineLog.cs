using System.Collections.Generic;

namespace HandCue.Editor
{
    /// <summary>The latest few lines of something. Any thread may add to it.</summary>
    sealed class LineLog
    {
        readonly Queue<string> m_Lines = new Queue<string>();
        readonly int m_Capacity;

        public LineLog(int capacity) => m_Capacity = capacity;

        public void Add(string line)
        {
            if (string.IsNullOrWhiteSpace(line))
                return;
            lock (m_Lines)
            {
                m_Lines.Enqueue(line);
                if (m_Lines.Count > m_Capacity)
                    m_Lines.Dequeue();
            }
        }

        public override string ToString()
        {
            lock (m_Lines)
                return string.Join("\n", m_Lines);
        }
    }
}
