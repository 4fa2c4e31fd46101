using System.Numerics;

namespace HandCue
{
    /// <summary>An object in the world, as far as hands are concerned. In Unity, a Transform and its colliders.</summary>
    public interface IBody
    {
        /// <summary>Its place in world space. The scale is relative to its original size.</summary>
        Placement placement { get; set; }

        /// <summary>Metres from a point in world space to the object; 0 inside it.</summary>
        float DistanceTo(Vector3 point);
    }
}
