using UnityEngine;

namespace HandCue
{
    /// <summary>A component that works through the scene's rig while it is enabled, whichever of the two loads first.</summary>
    public abstract class RigClient : MonoBehaviour
    {
        bool m_Enabled;

        /// <summary>The rig, or null while the scene has none or this component is disabled.</summary>
        public HandCueRig rig { get; private set; }

        /// <summary>Gives a rig to every enabled client that has none, or whose rig has been disabled.</summary>
        internal static void JoinAll(HandCueRig newRig)
        {
#if UNITY_6000_4_OR_NEWER
            var clients = FindObjectsByType<RigClient>();
#else
            var clients = FindObjectsByType<RigClient>(FindObjectsSortMode.None);
#endif
            foreach (var client in clients)
            {
                if (client.m_Enabled && client.rig != newRig && (client.rig == null || !client.rig.isActiveAndEnabled))
                    client.Join(newRig);
            }
        }

        /// <summary>Registers with the rig's session.</summary>
        protected abstract void Attach(Session session);

        /// <summary>Undoes <see cref="Attach"/>.</summary>
        protected abstract void Detach(Session session);

        protected virtual void OnEnable()
        {
            m_Enabled = true;
            Join(FindAnyObjectByType<HandCueRig>());
        }

        protected virtual void Start()
        {
            if (rig == null)
                Debug.LogWarning($"HandCue: {name} does nothing until the scene has a rig. Add one with GameObject > HandCue > Rig.", this);
        }

        protected virtual void OnDisable()
        {
            m_Enabled = false;
            Join(null);
        }

        void Join(HandCueRig newRig)
        {
            // A destroyed rig equals null, but its session still holds this client.
            var previous = rig;
            if (previous is object)
                Detach(previous.session);
            rig = newRig;
            if (newRig != null)
                Attach(newRig.session);
        }
    }
}
