using System.Collections.Generic;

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
        }

        public string version { get; }

        /// <summary>The gestures that it can recognize.</summary>
        public IReadOnlyList<string> gestures { get; }

        /// <summary>The optional message types that it accepts.</summary>
        public IReadOnlyList<string> features { get; }
    }
}
