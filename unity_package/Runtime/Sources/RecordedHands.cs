using System;
using System.IO;
using UnityEngine;

namespace HandCue
{
    /// <summary>Plays a CSV recording in place of real hands. Without a recording it gives way to the next source.</summary>
    [AddComponentMenu("HandCue/Sources/Recorded Hands")]
    public sealed class RecordedHands : HandSource
    {
        [SerializeField, Tooltip("A .csv file from `handcue record`. Leave it empty to use the next source.")]
        TextAsset m_Recording;

        [SerializeField, Tooltip("Start again at the end, instead of giving way to the next source.")]
        bool m_Loop = true;

        [SerializeField, Tooltip("Move the recording so that its head starts where the camera is.")]
        bool m_StartAtCamera = true;

        TextAsset m_Loaded;
        RecordingPlayer m_Player;
        bool m_Started;

        /// <summary>The recording. Assigning one plays it from its start.</summary>
        public TextAsset recording
        {
            get => m_Recording;
            set => (m_Recording, m_Loaded, m_Player) = (value, null, null);
        }

        public override bool isAvailable
        {
            get
            {
                if (m_Recording != m_Loaded)
                    Load();
                if (m_Player != null)
                    m_Player.loop = m_Loop;
                return m_Player != null && !m_Player.isFinished;
            }
        }

        public override bool TryRead(double now, HandFrame frame)
        {
            if (m_Player == null)
                return false;
            if (!m_Started && m_StartAtCamera && rig.head is Placement head)
                m_Player.StartAt(head);
            m_Started = true;
            return m_Player.TryRead(now, frame);
        }

        void OnDisable() => recording = m_Recording;

        void Load()
        {
            (m_Loaded, m_Player, m_Started) = (m_Recording, null, false);
            if (m_Recording == null)
                return;
            try
            {
                m_Player = new RecordingPlayer(Recording.Parse(new StringReader(m_Recording.text)));
            }
            catch (FormatException exception)
            {
                Debug.LogError($"HandCue: {m_Recording.name}, {exception.Message}", this);
            }
        }
    }
}
