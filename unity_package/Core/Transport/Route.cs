using System;
using System.Net;

namespace HandCue.Transport
{
    /// <summary>One way to an engine: plain text to loopback, or TLS to anywhere. No other kind can be made.</summary>
    sealed class Route
    {
        const int k_MaxHostLength = 253;

        Route(string host, int port, Pairing pairing)
        {
            // A name server never gets to say where plain text goes.
            this.host = IsLocalhost(host) ? HandCueInfo.DefaultHost : host;
            (this.port, this.pairing) = (port, pairing);
        }

        public string host { get; }

        public int port { get; }

        /// <summary>Null for plain text.</summary>
        public Pairing pairing { get; }

        public static bool IsHost(string host) => host?.Length <= k_MaxHostLength && Uri.CheckHostName(host) != UriHostNameType.Unknown;

        public static bool IsPort(int port) => port >= 1 && port <= ushort.MaxValue;

        public static bool IsLoopback(string host) => IsLocalhost(host) || (IPAddress.TryParse(host, out var address) && IPAddress.IsLoopback(address));

        public static Route Paired(Pairing pairing) => new Route(pairing.host, pairing.port, pairing);

        /// <summary>The routes to try, in order. There is none to another computer without a pairing.</summary>
        public static Route[] To(string host, int port, Pairing pairing) => (IsLoopback(host), pairing) switch
        {
            (true, null) => new[] { new Route(host, port, null) },
            (true, _) => new[] { new Route(host, port, null), Paired(pairing) },
            (false, null) => Array.Empty<Route>(),
            (false, _) => new[] { new Route(host, pairing.port, pairing) },
        };

        public override string ToString() => pairing == null ? $"{host}:{port}" : $"{host}:{port} (TLS)";

        static bool IsLocalhost(string host) => string.Equals(host, "localhost", StringComparison.OrdinalIgnoreCase);
    }
}
