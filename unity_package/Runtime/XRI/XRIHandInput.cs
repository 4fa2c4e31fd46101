using UnityEngine;
using UnityEngine.XR.Interaction.Toolkit.Inputs.Readers;
using UnityEngine.XR.Interaction.Toolkit.Interactors;

namespace HandCue.XRI
{
    /// <summary>
    /// Makes the XR Interaction Toolkit interactor on this object select with HandCue's grabs, so that existing
    /// interactables work. The interactor's own input comes back when this is disabled.
    /// </summary>
    [AddComponentMenu("HandCue/XRI Hand Input")]
    [DefaultExecutionOrder(HandCueRig.ExecutionOrder + 1)]
    public sealed class XRIHandInput : RigClient, IXRInputButtonReader
    {
        [SerializeField, Tooltip("The hand that drives the interactor.")]
        Side m_Hand = Side.Right;

        [SerializeField, Tooltip("The shapes of hand that select.")]
        GripShapes m_Shapes = GripShapes.Pinch | GripShapes.Fist;

        [SerializeField, Tooltip("Move this object with the hand. Turn it off if a pose driver already does.")]
        bool m_FollowHand = true;

        XRBaseInputInteractor m_Interactor;
        Grip m_Grip;
        bool m_Selects, m_Selected;

        enum Side
        {
            Left,
            Right,
        }

        /// <summary>The hand that drives the interactor: Left or Right.</summary>
        public HandSide hand
        {
            get => m_Hand == Side.Left ? HandSide.Left : HandSide.Right;
            set => m_Hand = value == HandSide.Left ? Side.Left : Side.Right;
        }

        public bool ReadIsPerformed() => m_Selects;

        public bool ReadWasPerformedThisFrame() => m_Selects && !m_Selected;

        public bool ReadWasCompletedThisFrame() => !m_Selects && m_Selected;

        public float ReadValue() => m_Selects ? m_Grip.strength : 0f;

        public bool TryReadValue(out float value)
        {
            value = ReadValue();
            return m_Grip != null && m_Grip.isTracked;
        }

        protected override void Attach(Session session)
        {
            if (TryGetComponent(out m_Interactor))
                m_Interactor.selectInput.bypass = this;
            else
                Debug.LogError($"HandCue: {name} has no interactor. Add one, such as an XR Direct Interactor.", this);
        }

        protected override void Detach(Session session)
        {
            if (m_Interactor != null && ReferenceEquals(m_Interactor.selectInput.bypass, this))
                m_Interactor.selectInput.bypass = null;
            Use(null);
            m_Selects = m_Selected = false;
        }

        void Update()
        {
            if (rig == null || m_Interactor == null)
                return;
            Use(rig.session.grabbing[hand]);
            m_Selected = m_Selects;
            m_Selects = (m_Grip.shape & m_Shapes) != 0 && m_Grip.held == null;
            m_Grip.holdsElsewhere = m_Interactor.hasSelection;
            if (m_FollowHand && m_Grip.isTracked)
                transform.SetPositionAndRotation(m_Grip.anchor.ToUnity(), m_Grip.palm.rotation.ToUnity());
        }

        void Use(Grip grip)
        {
            if (m_Grip != null && m_Grip != grip)
                m_Grip.holdsElsewhere = false;
            m_Grip = grip;
        }
    }
}
