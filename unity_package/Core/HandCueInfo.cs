using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("HandCue.Tests")]
[assembly: InternalsVisibleTo("HandCue.Harness")]

namespace HandCue
{
    /// <summary>What the package and the engine must agree on.</summary>
    public static class HandCueInfo
    {
        public const string PackageName = "com.handcue.unity";

        /// <summary>The package's version. Its counterparts are package.json and the engine's version.py.</summary>
        public const string Version = "0.1.0";

        /// <summary>The version of the wire protocol, which proto/README.md specifies.</summary>
        public const int ProtocolVersion = 1;

        public const string DefaultHost = "127.0.0.1";

        public const int DefaultPort = 5871;

        /// <summary>Whether a host is this computer's loopback, the only one that needs no pairing.</summary>
        public static bool IsLoopback(string host) => Transport.Route.IsLoopback(host);
    }
}
