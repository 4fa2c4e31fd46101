using System;
using System.Collections.Generic;
using System.IO;

namespace HandCue
{
    /// <summary>A take of one or more frames, in time order, on Unity's axes.</summary>
    public sealed class Recording
    {
        readonly List<HandFrame> m_Frames;

        Recording(List<HandFrame> frames) => m_Frames = frames;

        public IReadOnlyList<HandFrame> frames => m_Frames;

        /// <summary>Seconds from the first frame to the last.</summary>
        public double duration => m_Frames[m_Frames.Count - 1].time - m_Frames[0].time;

        /// <summary>Reads the CSV format that <c>handcue record</c> writes, also after a trip through a spreadsheet.</summary>
        /// <exception cref="FormatException">The message gives the fault and the remedy.</exception>
        public static Recording Parse(TextReader csv)
        {
            var frames = RecordingCsv.Read(csv.ReadToEnd());
            return Plausibility.MistakeIn(frames) is string mistake ? throw new FormatException($"{mistake}.") : new Recording(frames);
        }

        /// <summary>Gives one hand as it was some seconds into the take, between frames if need be.</summary>
        public void Sample(double seconds, HandSide side, TrackedHand hand)
        {
            var time = m_Frames[0].time + seconds;
            int before = 0, after = m_Frames.Count - 1;
            while (after - before > 1)
            {
                var middle = (before + after) / 2;
                (before, after) = m_Frames[middle].time <= time ? (middle, after) : (before, middle);
            }

            HandFrame from = m_Frames[before], to = m_Frames[after];
            hand.CopyFrom(from[side]);
            if (to != from && to[side].isTracked)
                hand.BlendToward(to[side], (float)Math.Clamp((time - from.time) / (to.time - from.time), 0, 1));
        }
    }
}
