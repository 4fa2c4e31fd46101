using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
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

            var json = JsonOutline.Read(text, "handcue_gesture", "name", "steps");
            if (json?.Integer("handcue_gesture") == null || string.IsNullOrEmpty(json.Text("name")))
                throw new FormatException("It is not a whole gesture file, with the keys `handcue_gesture` and `name`. Restore it, or teach the gesture again.");
            return new GestureFile(text, json.Text("name"), json.Texts("steps").ToList());
        }
    }
}
