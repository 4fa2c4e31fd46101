using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>Quaternion operations that System.Numerics lacks. Axes are unit vectors.</summary>
    static class Rotations
    {
        public const float DegreesPerRadian = 180f / MathF.PI;

        /// <summary>The rotation that, applied after <paramref name="from"/>, gives <paramref name="to"/>.</summary>
        public static Quaternion Difference(Quaternion from, Quaternion to) => to * Quaternion.Conjugate(from);

        /// <summary>The shortest rotation between two directions; none if they are opposite.</summary>
        public static Quaternion Between(Vector3 from, Vector3 to)
        {
            var rotation = new Quaternion(Vector3.Cross(from, to), 1f + Vector3.Dot(from, to));
            return rotation.LengthSquared() < 1e-10f ? Quaternion.Identity : Quaternion.Normalize(rotation);
        }

        /// <summary>How far a rotation turns about one axis, in radians from −π to π.</summary>
        public static float TwistAngle(Quaternion rotation, Vector3 axis)
        {
            var along = rotation.X * axis.X + rotation.Y * axis.Y + rotation.Z * axis.Z;
            return 2f * MathF.Atan2(rotation.W < 0f ? -along : along, MathF.Abs(rotation.W));
        }

        /// <summary>The part of a rotation that turns about one axis.</summary>
        public static Quaternion Twist(Quaternion rotation, Vector3 axis) =>
            Quaternion.CreateFromAxisAngle(axis, TwistAngle(rotation, axis));

        /// <summary>The rotation's axis, with its angle in radians as the length.</summary>
        public static Vector3 ToVector(Quaternion rotation)
        {
            var axis = new Vector3(rotation.X, rotation.Y, rotation.Z);
            var length = axis.Length();
            return length < 1e-7f ? Vector3.Zero : axis / length * TwistAngle(rotation, axis / length);
        }

        /// <summary>The rotation that points +Z forward and +X as near to the right as it can.</summary>
        public static Quaternion Facing(Vector3 forward, Vector3 right)
        {
            var up = Vector3.Cross(forward, right);
            if (!(up.LengthSquared() > 1e-14f))
                return Quaternion.Identity;
            Vector3 z = Vector3.Normalize(forward), y = Vector3.Normalize(up), x = Vector3.Cross(y, z);
            return Quaternion.CreateFromRotationMatrix(
                new Matrix4x4(x.X, x.Y, x.Z, 0f, y.X, y.Y, y.Z, 0f, z.X, z.Y, z.Z, 0f, 0f, 0f, 0f, 1f));
        }
    }
}
