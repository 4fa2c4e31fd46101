using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace HandCue.Editor
{
    /// <summary>A program with its arguments, each of which reaches it as it stands: no shell reads them.</summary>
    sealed class Invocation
    {
        public Invocation(string program, params string[] arguments)
        {
            this.program = program;
            this.arguments = arguments;
        }

        public string program { get; }

        public IReadOnlyList<string> arguments { get; }

        /// <summary>
        /// The arguments as one line. Each is quoted, even without a space: Mono reads a bare apostrophe as a quote on
        /// macOS and Linux, and ProcessStartInfo.ArgumentList leaves it bare.
        /// </summary>
        public string quotedArguments =>
            string.Join(" ", arguments.Select(argument => '"' + Regex.Replace(argument, @"(\\*)(""|\z)", Escape) + '"'));

        /// <summary>Variables to set besides the Editor's own.</summary>
        public Dictionary<string, string> environment { get; } = new Dictionary<string, string>();

        public override string ToString() => $"{program} {string.Join(" ", arguments)}";

        static string Escape(Match match) => match.Groups[1].Value + match.Groups[1].Value + (match.Groups[2].Length > 0 ? "\\\"" : "");
    }
}
