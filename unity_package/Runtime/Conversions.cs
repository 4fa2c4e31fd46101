using UnityEngine;

namespace HandCue
{
    /// <summary>Between Unity's types and the core's, which cannot name Unity's. Both are on Unity's axes.</summary>
    public static class Conversions
    {
        public static Vector3 ToUnity(this System.Numerics.Vector3 vector) => new Vector3(vector.X, vector.Y, vector.Z);

        public static Quaternion ToUnity(this System.Numerics.Quaternion rotation) =>
            new Quaternion(rotation.X, rotation.Y, rotation.Z, rotation.W);

        public static System.Numerics.Vector3 ToCore(this Vector3 vector) => new System.Numerics.Vector3(vector.x, vector.y, vector.z);

        public static System.Numerics.Quaternion ToCore(this Quaternion rotation) =>
            new System.Numerics.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);

        /// <summary>A transform's place in the world. Its scale is taken to be uniform.</summary>
        public static Placement ToPlacement(this Transform transform) =>
            new Placement(transform.position.ToCore(), transform.rotation.ToCore(), transform.lossyScale.x);
    }
}
