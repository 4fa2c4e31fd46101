using UnityEngine;

namespace HandCue
{
    /// <summary>A source of hands for the rig. To use another tracker, derive from this and list it in the rig's Sources.</summary>
    public abstract class HandSource : MonoBehaviour, IHandSource
    {
        /// <summary>The rig that is reading this source, or null while none is.</summary>
        public HandCueRig rig { get; internal set; }

        /// <summary>Whether it can give frames now. The rig asks every frame.</summary>
        public abstract bool isAvailable { get; }

        /// <summary>What keeps it from working properly and what to do about it, or null.</summary>
        public virtual string problem => null;

        /// <inheritdoc/>
        public abstract bool TryRead(double now, HandFrame frame);
    }
}
