using UnityEngine;
using UnityEngine.Events;

namespace HandCue
{
    /// <summary>Teaches a gesture from inside the app. The rig's status label shows the countdown and the verdict.</summary>
    [AddComponentMenu("HandCue/Gesture Teacher")]
    public sealed class GestureTeacher : RigClient
    {
        [SerializeField, Tooltip("The name to teach. A gesture that already has it is replaced.")]
        string m_Gesture = "my_gesture";

        [SerializeField, Range(1f, Lesson.MaxTakes), Tooltip("How many times the user makes the gesture.")]
        int m_Takes = Lesson.DefaultTakes;

        [SerializeField, Min(0f), Tooltip("The wait before each take.")]
        float m_CountdownSeconds = Lesson.DefaultCountdownSeconds;

        [SerializeField, Range(1f, Lesson.MaxTakeSeconds), Tooltip("How long each take is recorded for. The engine trims it.")]
        float m_TakeSeconds = Lesson.DefaultTakeSeconds;

        [SerializeField, Tooltip("The countdown, the cue or the verdict, for a display of your own.")]
        UnityEvent<string> m_OnPrompt = new UnityEvent<string>();

        [SerializeField, Tooltip("This gesture was learned, or learned from a mistake, and is in use.")]
        UnityEvent m_OnLearned = new UnityEvent();

        public UnityEvent<string> onPrompt => m_OnPrompt;

        public UnityEvent onLearned => m_OnLearned;

        /// <summary>The name to teach.</summary>
        public string gesture
        {
            get => m_Gesture;
            set => m_Gesture = value;
        }

        Lesson lesson => rig != null ? rig.session.lesson : null;

        /// <summary>Starts a lesson, unless one is under way.</summary>
        public void Teach()
        {
            if (lesson == null || lesson.isActive)
                return;
            (lesson.countdownSeconds, lesson.takeSeconds) = (m_CountdownSeconds, m_TakeSeconds);
            lesson.Begin(m_Gesture, m_Takes);
        }

        /// <summary>Stops recording.</summary>
        public void Cancel() => lesson?.Cancel();

        /// <inheritdoc cref="Lesson.MarkWrong"/>
        public void ThatWasWrong() => lesson?.MarkWrong();

        protected override void Attach(Session session)
        {
            session.lesson.promptChanged += RaisePrompt;
            session.lesson.judged += RaiseLearned;
        }

        protected override void Detach(Session session)
        {
            session.lesson.promptChanged -= RaisePrompt;
            session.lesson.judged -= RaiseLearned;
        }

        void RaisePrompt() => m_OnPrompt.Invoke(lesson?.prompt ?? "");

        void RaiseLearned(Verdict verdict)
        {
            if (verdict.file?.name == m_Gesture.Trim())
                m_OnLearned.Invoke();
        }
    }
}
