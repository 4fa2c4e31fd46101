using System.Globalization;
using System.Linq;

namespace HandCue.Editor
{
    /// <summary>The engine's commands that the Editor runs. Each takes the path of <c>handcue</c> first.</summary>
    static class EngineCommands
    {
        /// <summary>With <paramref name="wifi"/> it also admits paired clients from the network.</summary>
        public static Invocation Serve(string engine, int port, bool wifi) =>
            Command(engine, "serve", $"--port={port.ToString(CultureInfo.InvariantCulture)}", wifi ? "--host=0.0.0.0" : null);

        /// <summary>Writes a pairing file. With an empty address the engine looks for this computer's.</summary>
        public static Invocation Pair(string engine, string name, string address, string file) =>
            Command(engine, "pair", name, $"--out={file}", string.IsNullOrWhiteSpace(address) ? null : $"--host={address.Trim()}");

        public static Invocation Revoke(string engine, string name) => Command(engine, "pair", name, "--revoke");

        static Invocation Command(string engine, params string[] arguments)
        {
            var invocation = new Invocation(engine, arguments.Where(argument => argument != null).ToArray());
            invocation.environment["PYTHONUTF8"] = invocation.environment["PYTHONUNBUFFERED"] = "1";
            return invocation;
        }
    }
}
