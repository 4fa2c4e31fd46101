using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;

namespace HandCue
{
    /// <summary>Reads joint recordings: one row per hand per frame, on OpenXR's axes, with columns found by name.</summary>
    sealed class RecordingCsv
    {
        static readonly string[] k_Head = { "head_x", "head_y", "head_z", "head_qx", "head_qy", "head_qz", "head_qw" };
        static readonly string[] k_Positions = Enumerable.Range(0, HandJoints.Count)
            .SelectMany(joint => "xyz".Select(axis => $"{ColumnName((HandJoint)joint)}_{axis}")).ToArray();
        static readonly string[] k_Skeleton = k_Positions.Where((_, i) => !((HandJoint)(i / 3)).IsOptional()).ToArray();

        readonly CsvRows m_Rows;
        readonly Dictionary<string, int> m_Columns = new Dictionary<string, int>();
        readonly List<HandFrame> m_Frames = new List<HandFrame>();
        readonly HashSet<HandSide> m_SidesInFrame = new HashSet<HandSide>();
        readonly int m_NeededCells;

        // Until some hand is whole: the first column that a hand lacked.
        string m_Gap;
        bool m_HasWholeHand;

        RecordingCsv(string text)
        {
            var known = new HashSet<string>(k_Head.Concat(k_Positions)) { "time", "hand", "system_gesture", "recentered" };
            m_Rows = new CsvRows(text, known);
            for (var i = 0; i < m_Rows.header.Count; i++)
            {
                if (known.Contains(m_Rows.header[i]) && !m_Columns.TryAdd(m_Rows.header[i], i))
                    throw m_Rows.Fault($"two columns are named {m_Rows.header[i]}. Remove or rename one");
            }

            var required = new[] { "time", "hand" }.Concat(k_Skeleton).Concat(k_Head.Any(m_Columns.ContainsKey) ? k_Head : Array.Empty<string>());
            if (required.FirstOrDefault(name => !m_Columns.ContainsKey(name)) is string lacking)
                throw m_Rows.Fault($"the header has no column '{lacking}'. Name the columns as `handcue record` does");
            m_NeededCells = m_Columns.Values.Max() + 1;
        }

        public static List<HandFrame> Read(string text) => new RecordingCsv(text).ReadFrames();

        /// <summary>A joint as the columns spell it, such as <c>index_tip</c>.</summary>
        internal static string ColumnName(HandJoint joint) =>
            string.Concat(joint.ToString().Select((letter, i) => i > 0 && char.IsUpper(letter) ? $"_{letter}" : $"{letter}"))
                .ToLowerInvariant();

        List<HandFrame> ReadFrames()
        {
            while (m_Rows.MoveNext())
            {
                var isShort = m_Rows.cells.Count < m_NeededCells;
                // A recorder that was killed leaves its last row cut off.
                if (isShort && m_Rows.isUnended)
                    break;
                // Some exporters drop the empty cells that end the row of an untracked hand.
                if (isShort ? k_Positions.Any(IsFilled) : m_Rows.cells.Skip(m_Rows.header.Count).Any(cell => cell.Length > 0))
                    throw m_Rows.Fault($"{m_Rows.cells.Count} cells under a header of {m_Rows.header.Count}. Give each column one cell");
                AddRow(FrameAt(Number("time")));
            }
            if (!m_HasWholeHand && m_Gap != null)
                throw m_Rows.Fault($"no row has a whole hand; the first lacks {m_Gap}. Fill all but the palm and the metacarpals");
            return m_Frames.Count > 0 ? m_Frames : throw m_Rows.Fault("there are no frames below the header. Record again");
        }

        HandFrame FrameAt(double time)
        {
            var frame = m_Frames.LastOrDefault();
            if (double.IsNaN(time) || time < frame?.time)
                throw m_Rows.Fault("the time is empty or runs back. Give each row its time in seconds, in order");
            if (time != frame?.time)
            {
                m_Frames.Add(frame = new HandFrame { time = time });
                m_SidesInFrame.Clear();
            }
            return frame;
        }

        void AddRow(HandFrame frame)
        {
            var hand = Cell("hand").ToLowerInvariant() switch
            {
                "left" => frame.left,
                "right" => frame.right,
                _ => throw BadCell("hand", "left or right"),
            };
            if (!m_SidesInFrame.Add(hand.side))
                throw m_Rows.Fault("a second row for this hand and time. Remove it, or write times with more decimals");

            for (var i = 0; i < HandJoints.Count; i++)
                hand[(HandJoint)i] = Axes.Flip(Triple(k_Positions, 3 * i));
            // Many trackers report a lost hand as zeros.
            hand.isTracked = hand.isComplete && hand[HandJoint.Wrist] != hand[HandJoint.MiddleProximal];
            m_HasWholeHand |= hand.isTracked;
            if (!m_HasWholeHand && k_Skeleton.Any(IsFilled))
                m_Gap ??= k_Skeleton.FirstOrDefault(column => !IsFilled(column));
            hand.systemGesture = Flag("system_gesture");
            frame.recentered |= Flag("recentered");
            frame.head ??= Head();
        }

        Placement? Head()
        {
            var filled = k_Head.Count(IsFilled);
            if (filled == 0)
                return null;
            var rotation = new Quaternion(Triple(k_Head, 3), (float)Number("head_qw"));
            return filled == k_Head.Length
                ? new Placement(Axes.Flip(Triple(k_Head, 0)), Axes.Flip(rotation))
                : throw m_Rows.Fault("the head pose is partly empty. Fill all seven head cells or none");
        }

        Vector3 Triple(string[] columns, int first) =>
            new Vector3((float)Number(columns[first]), (float)Number(columns[first + 1]), (float)Number(columns[first + 2]));

        bool IsFilled(string column) => !double.IsNaN(Number(column));

        bool Flag(string column) => Cell(column).ToLowerInvariant() switch
        {
            "" or "0" or "0.0" or "false" => false,
            "1" or "1.0" or "true" => true,
            _ => throw BadCell(column, "0 or 1"),
        };

        double Number(string column)
        {
            var cell = Cell(column).Replace(',', '.').Replace('\u2212', '-');
            if (cell.Length == 0 || cell.Equals("nan", StringComparison.OrdinalIgnoreCase))
                return double.NaN;
            if (double.TryParse(cell, NumberStyles.Float, CultureInfo.InvariantCulture, out var value) && float.IsFinite((float)value))
                return value;
            throw BadCell(column, "a plain number, such as 0.25");
        }

        string Cell(string column) => m_Columns.TryGetValue(column, out var index) && index < m_Rows.cells.Count ? m_Rows.cells[index] : "";

        FormatException BadCell(string column, string wanted) => m_Rows.Fault($"{column} is '{string.Concat(Cell(column).Take(40))}'. Write {wanted}");
    }
}
