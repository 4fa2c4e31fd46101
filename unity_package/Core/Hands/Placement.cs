using System.Numerics;

namespace HandCue
{
    /// <summary>A position, a rotation and a uniform scale, on Unity's axes.</summary>
    public readonly struct Placement
    {
        public readonly Vector3 position;
        public readonly Quaternion rotation;
        public readonly float scale;

        public Placement(Vector3 position, Quaternion rotation, float scale = 1f)
        {
            this.position = position;
            this.rotation = rotation;
            this.scale = scale;
        }

        public static Placement identity => new Placement(Vector3.Zero, Quaternion.Identity);

        /// <summary>The placement that undoes this one.</summary>
        public Placement inverse
        {
            get
            {
                var back = Quaternion.Conjugate(rotation);
                return new Placement(Vector3.Transform(-position, back) / scale, back, 1f / scale);
            }
        }

        /// <summary>This placement without its pitch and roll.</summary>
        public Placement level
        {
            get
            {
                var forward = Vector3.Transform(Vector3.UnitZ, rotation);
                var heading = System.MathF.Atan2(forward.X, forward.Z);
                return new Placement(position, Quaternion.CreateFromAxisAngle(Vector3.UnitY, heading), scale);
            }
        }

        /// <summary>Takes a point from this placement's own space to its parent's.</summary>
        public Vector3 Apply(Vector3 point) => position + Vector3.Transform(point * scale, rotation);

        /// <summary>Takes a placement from this placement's own space to its parent's.</summary>
        public Placement Apply(in Placement child) =>
            new Placement(Apply(child.position), rotation * child.rotation, scale * child.scale);
    }
}
