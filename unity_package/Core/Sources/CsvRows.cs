using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace HandCue
{
    /// <summary>The rows of a CSV file as people save it: with any usual separator, quotes, blank rows and a title.</summary>
    sealed class CsvRows
    {
        const int k_TitleLines = 50;
        const string k_Separators = ",;\t|";

        readonly string m_Text;
        readonly char m_Separator;
        readonly List<string> m_Cells = new List<string>();
        readonly StringBuilder m_Cell = new StringBuilder();
        int m_Position, m_LinesPassed, m_Line = 1;

        /// <summary>Starts at the header, which is the opening line that names the most known columns.</summary>
        public CsvRows(string text, ICollection<string> known)
        {
            m_Text = text;
            var (most, start) = (-1, 0);
            for (var line = 0; line < k_TitleLines && start < text.Length; line++, start = AfterLine(start))
            {
                var candidate = text.Substring(start, AfterLine(start) - start);
                var separator = k_Separators.OrderByDescending(each => candidate.Count(letter => letter == each)).First();
                var named = candidate.Split(separator).Select(NameOf).Distinct().Count(known.Contains);
                if (named > most)
                    (most, m_Position, m_LinesPassed, m_Separator) = (named, start, line, separator);
            }
            header = MoveNext() ? m_Cells.Select(NameOf).ToList() : new List<string>();
        }

        /// <summary>The columns' names, in lower case with underscores.</summary>
        public List<string> header { get; }

        /// <summary>The current row, without quotes or outer spaces.</summary>
        public IReadOnlyList<string> cells => m_Cells;

        /// <summary>Whether the file stops without ending the current row's line.</summary>
        public bool isUnended => m_Position == m_Text.Length && !IsBreak(m_Text[m_Position - 1]);

        /// <summary>Goes to the next row that is not blank.</summary>
        public bool MoveNext()
        {
            while (m_Position < m_Text.Length)
            {
                ReadRow();
                if (m_Cells.Any(cell => cell.Length > 0))
                    return true;
            }
            return false;
        }

        /// <summary>An error about the current row.</summary>
        public FormatException Fault(string message) => new FormatException($"line {m_Line}: {message}.");

        static bool IsBreak(char letter) => letter is '\r' or '\n';

        static string NameOf(string cell) => Regex.Replace(cell.Trim().Trim('\uFEFF', '"', ' ').ToLowerInvariant(), @"[\s.-]+", "_");

        int AfterLine(int at)
        {
            while (at < m_Text.Length && !IsBreak(m_Text[at]))
                at++;
            return Math.Min(at + (string.CompareOrdinal(m_Text, at, "\r\n", 0, 2) == 0 ? 2 : 1), m_Text.Length);
        }

        void ReadRow()
        {
            m_Cells.Clear();
            m_Line = ++m_LinesPassed;
            // A quote means something only in a cell that began with one.
            bool isBlank = true, hasQuotes = false, isQuoted = false;
            for (; m_Position < m_Text.Length && (isQuoted || !IsBreak(m_Text[m_Position])); m_Position++)
            {
                var letter = m_Text[m_Position];
                m_LinesPassed += letter == '\n' ? 1 : 0;
                if (letter == '"' && (isBlank || hasQuotes))
                {
                    (hasQuotes, isQuoted) = (true, !isQuoted);
                }
                else if (letter == m_Separator && !isQuoted)
                {
                    EndCell();
                    (isBlank, hasQuotes) = (true, false);
                }
                else
                {
                    m_Cell.Append(letter);
                    isBlank &= char.IsWhiteSpace(letter);
                }
            }
            if (isQuoted)
                throw Fault("a quote is never closed. Close it or remove it");
            EndCell();
            m_Position = AfterLine(m_Position);
        }

        void EndCell()
        {
            m_Cells.Add(m_Cell.ToString().Trim());
            m_Cell.Clear();
        }
    }
}
