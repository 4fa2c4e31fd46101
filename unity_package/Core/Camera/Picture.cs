using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>What a camera saw at one instant.</summary>
    public struct Picture
    {
        public const int MaxBytes = 4 << 20;

        /// <summary>Capture time in seconds, on the frames' clock.</summary>
        public double time;

        /// <summary>One upright JPEG, of at most <see cref="MaxBytes"/> and as many pixels.</summary>
        public ArraySegment<byte> jpeg;

        /// <summary>The camera in tracking space, on Unity's axes: it looks along its +Z, with +Y up.</summary>
        public Placement? pose;

        /// <summary>Without it, the engine assumes a webcam's.</summary>
        public Lens? lens;

        /// <summary>Left and right are flipped, as in a selfie preview.</summary>
        public bool mirrored;

        /// <summary>Where the engine takes the user's head to be when a picture has no pose.</summary>
        public static Placement assumedHead => new Placement(new Vector3(0f, 1.6f, 0f), Quaternion.Identity);
    }
}
