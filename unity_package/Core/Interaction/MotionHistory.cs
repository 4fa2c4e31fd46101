using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>Where something has just been: a held body, for its throw, or the head, for a picture that arrives late.</summary>
    public sealed class MotionHistory
    {
        const int k_Capacity = 128;
        const double k_WindowSeconds = 0.08;

        readonly double[] m_Times = new double[k_Capacity];
        readonly Placement[] m_Placements = new Placement[k_Capacity];
        long m_Added;

        public void Clear() => m_Added = 0;

        public void Add(double time, in Placement placement)
        {
            m_Times[m_Added % k_Capacity] = time;
            m_Placements[m_Added % k_Capacity] = placement;
            m_Added++;
        }

        /// <summary>The placement at a time, between those that were added, or else the nearest. Null while it is empty.</summary>
        public Placement? At(double time)
        {
            if (m_Added == 0)
                return null;
            var i = m_Added - 1;
            while (i > Math.Max(0, m_Added - k_Capacity) && m_Times[i % k_Capacity] > time)
                i--;
            long before = i % k_Capacity, after = Math.Min(i + 1, m_Added - 1) % k_Capacity;
            var span = m_Times[after] - m_Times[before];
            var share = span > 0 ? (float)Math.Clamp((time - m_Times[before]) / span, 0, 1) : 0f;
            Placement from = m_Placements[before], to = m_Placements[after];
            return new Placement(Vector3.Lerp(from.position, to.position, share), Quaternion.Slerp(from.rotation, to.rotation, share), from.scale);
        }

        /// <summary>
        /// The mean velocities just before a time. News of a release arrives late, when the arm is already slowing,
        /// so the time to ask for is that of the frame in which the hand opened.
        /// </summary>
        public (Vector3 linear, Vector3 angular) VelocitiesAt(double time)
        {
            long newest = -1, oldest = -1;
            for (var i = m_Added - 1; i >= Math.Max(0, m_Added - k_Capacity); i--)
            {
                var age = time - m_Times[i % k_Capacity];
                if (age > k_WindowSeconds)
                    break;
                if (age >= 0 && newest < 0)
                    newest = i % k_Capacity;
                oldest = i % k_Capacity;
            }
            if (newest < 0 || !(m_Times[newest] > m_Times[oldest]))
                return default;

            Placement from = m_Placements[oldest], to = m_Placements[newest];
            var seconds = (float)(m_Times[newest] - m_Times[oldest]);
            return ((to.position - from.position) / seconds, Rotations.ToVector(Rotations.Difference(from.rotation, to.rotation)) / seconds);
        }
    }
}
