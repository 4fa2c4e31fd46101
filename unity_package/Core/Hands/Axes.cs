using System.Numerics;

namespace HandCue
{
    /// <summary>
    /// Converts between Unity's left-handed axes, which all C# code uses, and OpenXR's right-handed ones, which
    /// the wire and recordings use. The conversion is the same in both directions.
    /// </summary>
    public static class Axes
    {
        public static Vector3 Flip(Vector3 position) => new Vector3(position.X, position.Y, -position.Z);

        public static Quaternion Flip(Quaternion rotation) =>
            new Quaternion(-rotation.X, -rotation.Y, rotation.Z, rotation.W);
    }
}
