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

        public static Recording Recording(string path)
        {
            using var file = File.OpenText(path);
            return HandCue.Recording.Parse(file);
        }
    }
}
