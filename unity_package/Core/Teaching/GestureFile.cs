using System;
using System.Collections.Generic;
using System.Text;
using System.Text.RegularExpressions;
using HandCue.Transport;

namespace HandCue
{
    /// <summary>The text of a taught gesture or a sequence. Only the engine reads more of it than the name and the steps.</summary>
    public sealed class GestureFile
    {
        public const string Suffix = ".gesture.json";

        // What is left of a message once `define` has had its other keys.
        const int k_MaxBytes = ZmtpDealer.MaxMessageSize - 64;

        GestureFile(string text, string name, List<string> steps) => (this.text, this.name, this.steps) = (text, name, steps);

        public string text { get; }

        public string name { get; }

        /// <summary>The gestures that make up a sequence; none for any other gesture.</summary>
        public IReadOnlyList<string> steps { get; }

        /// <exception cref="FormatException">The message gives the fault and the remedy.</exception>
        public static GestureFile Parse(string text)
        {
            if (Encoding.UTF8.GetByteCount(text) > k_MaxBytes)
                throw new FormatException("It is over 8 MiB. Teach the gesture again, with fewer or shorter takes.");

            string name = null, key = null;
            var steps = new List<string>();
            var (depth, isMarked) = (0, false);
            for (var at = 0; at < text.Length; at++)
            {
                switch (text[at])
                {
                    case '{' or '[': depth++; break;
                    case '}' or ']': depth--; break;
                    case ',' when depth == 1: key = null; break;
                    case '"' when depth == 1 && key == null: key = ReadString(text, ref at); break;
                    case '"' when depth == 1 && key == "name": name = ReadString(text, ref at); break;
                    case '"' when depth == 2 && key == "steps": steps.Add(ReadString(text, ref at)); break;
                    case '"': at = EndOfString(text, at); break;
                    case ':': isMarked |= key == "handcue_gesture"; break;
                }
            }
            return isMarked && depth == 0 && !string.IsNullOrEmpty(name) ? new GestureFile(text, name, steps) : throw Damaged();
        }

        static string ReadString(string text, ref int at)
        {
            var start = at + 1;
            at = EndOfString(text, at);
            try
            {
                // Each of JSON's escapes means the same in a regular expression.
                return Regex.Unescape(text.Substring(start, at - start));
            }
            catch (ArgumentException)
            {
                throw Damaged();
            }
        }

        static int EndOfString(string text, int start)
        {
            for (var at = start + 1; at < text.Length; at += text[at] == '\\' ? 2 : 1)
            {
                if (text[at] == '"')
                    return at;
            }
            throw Damaged();
        }

        static FormatException Damaged() =>
            new FormatException("It is not a whole gesture file, with the keys `handcue_gesture` and `name`. Restore it, or teach the gesture again.");
    }
}
