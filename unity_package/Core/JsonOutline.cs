using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace HandCue
{
    /// <summary>
    /// The strings and integers under a few top-level keys of a JSON object, alone or in a list. It counts brackets instead
    /// of recursing, so depth costs no stack, and it keeps nothing of the other keys.
    /// </summary>
    sealed class JsonOutline
    {
        readonly Dictionary<string, List<object>> m_Values;

        JsonOutline(string[] keys) => m_Values = keys.ToDictionary(key => key, _ => new List<object>());

        /// <summary>Null if a bracket or a string is left open, or an escape is wrong.</summary>
        public static JsonOutline Read(string text, params string[] keys)
        {
            var outline = new JsonOutline(keys);
            try
            {
                return outline.Scan(text) ? outline : null;
            }
            catch (ArgumentException)
            {
                return null;
            }
        }

        public IEnumerable<string> Texts(string key) => m_Values[key].OfType<string>();

        public string Text(string key) => Texts(key).LastOrDefault();

        public int? Integer(string key) => m_Values[key].LastOrDefault() as int?;

        bool Scan(string text)
        {
            List<object> values = null;
            var (depth, isKeyNext) = (0, true);
            for (var at = 0; at < text.Length && depth >= 0; at++)
            {
                var (start, wanted) = (at, depth <= 2 ? values : null);
                switch (text[at])
                {
                    case '{' or '[': depth++; break;
                    case '}' or ']': depth--; break;
                    case ',' when depth == 1: (values, isKeyNext) = (null, true); break;
                    case '"':
                        for (at++; at < text.Length && text[at] != '"';)
                            at += text[at] == '\\' ? 2 : 1;
                        if (at >= text.Length)
                            return false;
                        if (isKeyNext)
                            m_Values.TryGetValue(Unquote(text, start, at), out values);
                        else
                            wanted?.Add(Unquote(text, start, at));
                        isKeyNext = false;
                        break;
                    case var letter when wanted != null && IsBare(letter):
                        while (at + 1 < text.Length && IsBare(text[at + 1]))
                            at++;
                        if (int.TryParse(text.Substring(start, at + 1 - start), NumberStyles.None, CultureInfo.InvariantCulture, out var number))
                            wanted.Add(number);
                        break;
                }
            }
            return depth == 0;
        }

        static bool IsBare(char letter) => char.IsLetterOrDigit(letter) || letter is '-' or '+' or '.';

        // Each of JSON's escapes means the same in a regular expression.
        static string Unquote(string text, int open, int close) => Regex.Unescape(text.Substring(open + 1, close - open - 1));
    }
}
