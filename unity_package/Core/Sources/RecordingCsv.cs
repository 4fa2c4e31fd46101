using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;

namespace HandCue
{
    /// <summary>Reads joint recordings: one row per hand per frame, on OpenXR's axes, with columns found by name.</summary>
    sealed class RecordingCsv
    {
        readonly Dictionary<string, int> m_Columns = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase);
        readonly string[] m_JointNames = new string[HandJoints.Count];
        string[] m_Cells;
        int m_Line = 1;

        RecordingCsv(string header)
        {
            var names = Split(header.TrimStart('\uFEFF'));
            for (var i = 0; i < names.Length; i++)
                m_Columns[names[i]] = i;

            var required = new List<string> { "time", "hand" };
            for (var joint = HandJoint.Palm; joint <= HandJoint.LittleTip; joint++)
            {
                var name = m_JointNames[(int)joint] = ColumnName(joint);
                if (!joint.IsOptional())
                    required.AddRange("xyz".Select(axis => $"{name}_{axis}"));
            }
            var lacking = required.Find(name => !m_Columns.ContainsKey(name));
            if (lacking != null)
                throw Fault($"the header has no column '{lacking}'. Use a comma-separated file as `handcue record` writes it");
        }

        public static List<HandFrame> Read(TextReader text)
        {
            var csv = new RecordingCsv(text.ReadLine() ?? "");
            var frames = new List<HandFrame>();
            for (var line = text.ReadLine(); line != null; line = text.ReadLine())
            {
                csv.m_Line++;
                csv.m_Cells = Split(line);
                if (csv.m_Cells.Any(cell => cell.Length > 0))
                    csv.AddRow(frames);
            }
            return frames.Count > 0 ? frames : throw csv.Fault("there are no frames below the header. Record again");
        }

        /// <summary>A joint as the columns spell it, such as <c>index_tip</c>.</summary>
        internal static string ColumnName(HandJoint joint) =>
            string.Concat(joint.ToString().Select((letter, i) => i > 0 && char.IsUpper(letter) ? $"_{letter}" : $"{letter}"))
                .ToLowerInvariant();

        static string[] Split(string line) => line.Split(',').Select(cell => cell.Trim(' ', '\t', '"')).ToArray();

        void AddRow(List<HandFrame> frames)
        {
            var time = Number("time");
            var frame = frames.LastOrDefault();
            if (double.IsNaN(time) || time < frame?.time)
                throw Fault("the time is empty or runs back. Give each row its time in seconds, in order");
            if (time != frame?.time)
                frames.Add(frame = new HandFrame { time = time });

            var hand = Cell("hand").ToLowerInvariant() switch
            {
                "left" => frame.left,
                "right" => frame.right,
                var other => throw Fault($"hand is '{other}'. Write left or right"),
            };
            for (var i = 0; i < HandJoints.Count; i++)
                hand[(HandJoint)i] = Axes.Flip(Triple(m_JointNames[i] + "_"));
            // Many trackers report a lost hand as zeros.
            hand.isTracked = hand.isComplete && hand[HandJoint.Wrist] != hand[HandJoint.MiddleProximal];
            hand.systemGesture = Flag("system_gesture");
            frame.recentered |= Flag("recentered");
            frame.head ??= Head();
        }

        Placement? Head()
        {
            var position = Triple("head_");
            var rotation = new Quaternion(Triple("head_q"), (float)Number("head_qw"));
            if (!float.IsFinite(position.Length() + rotation.Length()))
                return null;
            return new Placement(Axes.Flip(position), Axes.Flip(rotation));
        }

        Vector3 Triple(string prefix) =>
            new Vector3((float)Number(prefix + "x"), (float)Number(prefix + "y"), (float)Number(prefix + "z"));

        bool Flag(string column) => Cell(column).ToLowerInvariant() is "1" or "1.0" or "true";

        double Number(string column)
        {
            var cell = Cell(column);
            if (cell.Length == 0 || cell.Equals("nan", StringComparison.OrdinalIgnoreCase))
                return double.NaN;
            if (double.TryParse(cell, NumberStyles.Float, CultureInfo.InvariantCulture, out var value) && float.IsFinite((float)value))
                return value;
            throw Fault($"{column} is '{cell}'. Write a plain number, such as 0.25");
        }

        string Cell(string column) => m_Columns.TryGetValue(column, out var index) && index < m_Cells.Length ? m_Cells[index] : "";

        FormatException Fault(string message) => new FormatException($"line {m_Line}: {message}.");
    }
}
