using System;
using System.Collections.Generic;
using System.Linq;

namespace HandCue
{
    /// <summary>What came of teaching a gesture, or of calling a performance wrong.</summary>
    public sealed class Verdict
    {
        internal Verdict(string summary, GestureFile file = null, string[] warnings = null) =>
            (this.summary, this.file, this.warnings) = (summary, file, warnings ?? Array.Empty<string>());

        /// <summary>The gesture as it now stands, whatever the warnings say. Null if nothing changed.</summary>
        public GestureFile file { get; }

        /// <summary>What the gesture is, or else why nothing changed and what to do about it.</summary>
        public string summary { get; }

        /// <summary>Such as an odd take, or a gesture that it will be confused with.</summary>
        public IReadOnlyList<string> warnings { get; }

        public override string ToString() => string.Join(" ", warnings.Prepend(summary));
    }
}
