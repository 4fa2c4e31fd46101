using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>A camera's pinhole intrinsics, in the picture's pixels, from its top left corner with y downward.</summary>
    public readonly struct Lens
    {
        public readonly Vector2 focalLength;
        public readonly Vector2 centre;

        public Lens(Vector2 focalLength, Vector2 centre) => (this.focalLength, this.centre) = (focalLength, centre);

        /// <summary>A centred lens that sees so many degrees across the picture's longer side.</summary>
        public static Lens FromFieldOfView(float degrees, Vector2 pictureSize)
        {
            var halfSide = 0.5f * MathF.Max(pictureSize.X, pictureSize.Y);
            return new Lens(new Vector2(halfSide / MathF.Tan(0.5f * degrees / Rotations.DegreesPerRadian)), 0.5f * pictureSize);
        }

        /// <summary>The lens of a picture that is the largest centre crop of a sensor, scaled.</summary>
        /// <param name="focalLength">In the sensor's pixels.</param>
        /// <param name="centre">In the sensor's pixels, from its bottom left corner with y upward.</param>
        /// <param name="sensorSize">The sensor's width and height.</param>
        /// <param name="pictureSize">The picture's.</param>
        public static Lens FromSensor(Vector2 focalLength, Vector2 centre, Vector2 sensorSize, Vector2 pictureSize)
        {
            var scale = MathF.Max(pictureSize.X / sensorSize.X, pictureSize.Y / sensorSize.Y);
            var offCentre = (centre - 0.5f * sensorSize) * new Vector2(scale, -scale);
            return new Lens(focalLength * scale, 0.5f * pictureSize + offCentre);
        }
    }
}
