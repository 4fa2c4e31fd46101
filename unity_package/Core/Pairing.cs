using System;
using System.Linq;
using System.Text.RegularExpressions;

namespace HandCue
{
    /// <summary>What a client needs to reach one engine over Wi-Fi, from a file that <c>handcue pair</c> wrote. It is a secret.</summary>
    public sealed class Pairing
    {
        const int k_Format = 1;
        const int k_KeyBytes = 32;

        Pairing(string host, int port, byte[] pin, byte[] token) => (this.host, this.port, this.pin, this.token) = (host, port, pin, token);

        public string host { get; }

        public int port { get; }

        /// <summary>The SHA-256 of the engine's certificate.</summary>
        internal byte[] pin { get; }

        internal byte[] token { get; }

        /// <exception cref="FormatException">The message gives the fault and the remedy, and quotes nothing of the file.</exception>
        public static Pairing Parse(string text)
        {
            var json = JsonOutline.Read(text, "handcue_pairing", "host", "port", "pin", "token");
            var format = json?.Integer("handcue_pairing") ?? throw new FormatException("It is not a whole pairing file. Pair again.");
            if (format != k_Format)
                throw new FormatException($"It has pairing format {format}, and this package reads {k_Format}. Update the Unity package.");

            var host = json.Text("host");
            var port = json.Integer("port") ?? 0;
            return new Pairing(
                Transport.Route.IsHost(host) ? host : throw Damaged("host"),
                Transport.Route.IsPort(port) ? port : throw Damaged("port"),
                FromHex(json.Text("pin")) ?? throw Damaged("pin"),
                FromHex(json.Text("token")) ?? throw Damaged("token"));
        }

        static byte[] FromHex(string text) => text?.Length == 2 * k_KeyBytes && !Regex.IsMatch(text, "[^0-9a-fA-F]")
            ? Enumerable.Range(0, k_KeyBytes).Select(i => Convert.ToByte(text.Substring(2 * i, 2), 16)).ToArray()
            : null;

        static FormatException Damaged(string key) => new FormatException($"Its `{key}` is missing or damaged. Pair again.");
    }
}
