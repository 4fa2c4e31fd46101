using System.Collections.Generic;
using System.Linq;
using HandCue.Protocol;

namespace HandCue
{
    /// <summary>What an engine says of itself when a client connects.</summary>
    public sealed class EngineInfo
    {
        internal EngineInfo(string version, string[] gestures, string[] features)
        {
            this.version = version;
            this.gestures = gestures;
            this.features = features;
            acceptsPictures = features.Contains("image");
        }

        public string version { get; }

        /// <summary>The gestures that it can recognize on this connection, taught ones included.</summary>
        public IReadOnlyList<string> gestures { get; private set; }

        /// <summary>The optional message types that it accepts.</summary>
        public IReadOnlyList<string> features { get; }

        /// <summary>Whether it has the <c>camera</c> extra.</summary>
        public bool acceptsPictures { get; }

        internal void Update(in EngineMessage message)
        {
            if (message.type == "offer" && message.gestures != null)
                gestures = message.gestures;
            else if (message.type == "verdict" && message.name != null)
                gestures = gestures.Union(new[] { message.name }).ToArray();
        }
    }
}
