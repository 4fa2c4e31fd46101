using UnityEngine;

namespace HandCue
{
    /// <summary>A picture that is still on the GPU.</summary>
    public struct Capture
    {
        public Texture texture;

        /// <summary>All but the JPEG. The lens is that of the upright picture.</summary>
        public Picture picture;

        /// <summary>The texture's top row comes first.</summary>
        public bool flipped;

        /// <summary>How many clockwise quarter turns make it upright, after any flip.</summary>
        public int quarterTurns;
    }
}
