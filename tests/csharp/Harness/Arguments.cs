using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;

namespace HandCue.Harness
{
    static class Arguments
    {
        public static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);

        /// <summary>Reads <c>X,Y,Z</c>.</summary>
        public static Vector3 Point(string text)
        {
            var parts = text.Split(',').Select(Number).ToArray();
            return new Vector3(parts[0], parts[1], parts[2]);
        }

        /// <summary>Connects to an ENGINE: a port, a pairing file, or <c>PORT+FILE</c>, as a paired build does.</summary>
        public static void Connect(EngineClient client, string engine)
        {
            var parts = engine.Split('+', 2);
            if (int.TryParse(parts[0], out var port))
                client.Connect(port: port, pairing: parts.Length > 1 ? Pairing.Parse(File.ReadAllText(parts[1])) : null);
            else
                client.ConnectPaired(Pairing.Parse(File.ReadAllText(engine)));
        }

        public static Recording Recording(string path)
        {
            using var file = File.OpenText(path);
            return HandCue.Recording.Parse(file);
        }
    }
}
