using System;
using System.Collections.Generic;
using System.Linq;
using HandCue.Protocol;
using HandCue.Transport;

namespace HandCue
{
    /// <summary>What an engine says of itself when a client connects.</summary>
    public sealed class EngineInfo
    {
        internal EngineInfo(in EngineMessage welcome, bool isLocal)
        {
            version = welcome.engine ?? "";
            gestures = welcome.gestures ?? Array.Empty<string>();
            features = welcome.features ?? Array.Empty<string>();
            inspector = isLocal ? LocalPage(welcome.inspector) : null;
            acceptsPictures = features.Contains("image");
        }

        public string version { get; }

        /// <summary>The gestures that it can recognize on this connection, taught ones included.</summary>
        public IReadOnlyList<string> gestures { get; private set; }

        /// <summary>The optional message types that it accepts.</summary>
        public IReadOnlyList<string> features { get; }

        /// <summary>Whether it has the <c>camera</c> extra.</summary>
        public bool acceptsPictures { get; }

        /// <summary>The URL of its inspector, or null. It is safe to open: always http, on loopback.</summary>
        public string inspector { get; }

        internal void Update(in EngineMessage message)
        {
            if (message.type == "offer" && message.gestures != null)
                gestures = message.gestures;
            else if (message.type == "verdict" && message.name != null)
                gestures = gestures.Union(new[] { message.name }).ToArray();
        }

        static string LocalPage(string url) =>
            Uri.TryCreate(url, UriKind.Absolute, out var uri) && uri.Scheme == Uri.UriSchemeHttp && uri.UserInfo == "" && Route.IsLoopback(uri.Host)
                ? uri.AbsoluteUri
                : null;
    }
}
