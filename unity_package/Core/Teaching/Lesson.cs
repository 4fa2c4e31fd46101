using System;
using System.Collections.Generic;
using System.Linq;

namespace HandCue
{
    public enum LessonPhase
    {
        Idle,
        Countdown,
        Recording,

        /// <summary>Waiting for the engine's verdict.</summary>
        Judging,
    }

    /// <summary>
    /// Teaches a gesture from the live hands: a countdown before each take, then the engine's verdict. A spoilt take is
    /// recorded again. The takes are kept until the next lesson, so a refusal or a lost connection loses none.
    /// </summary>
    public sealed class Lesson
    {
        public const int DefaultTakes = 3, MaxTakes = 10;
        public const float DefaultCountdownSeconds = 3f, DefaultTakeSeconds = 3f, MaxTakeSeconds = 10f;

        // With the limits above, this keeps the takes within one message.
        const double k_MinFrameSeconds = 0.01;
        const double k_MaxGapSeconds = 0.5;
        const int k_MaxAttempts = 3;

        readonly EngineClient m_Client;
        List<HandFrame>[] m_Takes = Array.Empty<List<HandFrame>>();
        List<HandFrame> m_Frames;
        double m_Elapsed, m_LastTime;
        int m_Attempts, m_SecondsShown;
        string m_Fault;

        internal Lesson(EngineClient client) => m_Client = client;

        /// <summary><see cref="prompt"/> changed: once a second in a countdown, and with each phase.</summary>
        public event Action promptChanged;

        /// <summary>A lesson or <see cref="MarkWrong"/> is over, whether or not anything was learned.</summary>
        public event Action<Verdict> judged;

        /// <summary>The gesture being taught.</summary>
        public string gesture { get; set; }

        public float countdownSeconds { get; set; } = DefaultCountdownSeconds;

        /// <summary>How long each take is recorded for, up to <see cref="MaxTakeSeconds"/>. The engine trims it.</summary>
        public float takeSeconds { get; set; } = DefaultTakeSeconds;

        public LessonPhase phase { get; private set; }

        /// <summary>While this is true, no command fires.</summary>
        public bool isActive => phase != LessonPhase.Idle;

        /// <summary>The number of the take under way, from 1.</summary>
        public int take { get; private set; }

        /// <summary>How many takes the latest lesson asked for.</summary>
        public int takeCount => m_Takes.Length;

        /// <summary>What to tell the user now: the countdown, the cue or the verdict.</summary>
        public string prompt { get; private set; } = "";

        /// <summary>The latest verdict, or null while there is a lesson under way or has been none.</summary>
        public Verdict verdict { get; private set; }

        bool isTakingFrames => phase is LessonPhase.Countdown or LessonPhase.Recording;

        /// <summary>Starts a lesson, unless one is under way.</summary>
        /// <exception cref="ArgumentOutOfRangeException">The number of takes is not from 1 to <see cref="MaxTakes"/>.</exception>
        public void Begin(string name, int takes = DefaultTakes)
        {
            if (takes < 1 || takes > MaxTakes)
                throw new ArgumentOutOfRangeException(nameof(takes), takes, $"A gesture needs 1 to {MaxTakes} takes.");
            if (isActive)
                return;
            if (string.IsNullOrWhiteSpace(name))
                End(new Verdict("Give the gesture a name first."));
            else if (m_Client.state != ConnectionState.Connected)
                End(new Verdict($"Teaching needs the engine. {m_Client.status}"));
            else
                Start(name.Trim(), takes);
        }

        /// <summary>Records one take of the latest lesson again, such as the odd one, and teaches the gesture anew.</summary>
        /// <exception cref="ArgumentOutOfRangeException">The number is not from 1 to <see cref="takeCount"/>.</exception>
        public void Redo(int number)
        {
            if (number < 1 || number > takeCount)
                throw new ArgumentOutOfRangeException(nameof(number), number, $"The latest lesson has {takeCount} takes.");
            if (!isActive)
                CountDownTo(number);
        }

        /// <summary>Carries on with the latest lesson: records the takes that it lacks, then sends them all.</summary>
        public void Resume()
        {
            if (!isActive && takeCount > 0)
                Advance();
        }

        /// <summary>Stops recording. Takes that have been sent can no longer be called back.</summary>
        public void Cancel(string reason = "The lesson was cancelled.")
        {
            if (isTakingFrames)
                End(new Verdict(reason));
        }

        /// <summary>Tells the engine that the taught gesture performed last, within ten seconds, was not meant.</summary>
        public void MarkWrong()
        {
            if (isActive)
                return;
            Enter(LessonPhase.Judging, "Learning from that mistake...");
            m_Client.taught.MarkWrong(null, End);
        }

        internal void Start(string name, int takes)
        {
            (gesture, m_Takes) = (name, new List<HandFrame>[takes]);
            Advance();
        }

        internal void Follow(HandFrame frame)
        {
            if (!isTakingFrames)
                return;
            var step = double.IsNaN(m_LastTime) ? 0 : frame.time - m_LastTime;
            var jumped = frame.recentered || step < 0 || step > k_MaxGapSeconds;
            m_LastTime = frame.time;
            m_Elapsed += jumped ? 0 : step;
            if (phase == LessonPhase.Countdown)
                CountDown();
            else if (jumped)
                Repeat("Tracking paused or was recentred.");
            else
                Record(frame);
        }

        void Advance()
        {
            var missing = Array.IndexOf(m_Takes, null);
            if (missing >= 0)
            {
                CountDownTo(missing + 1);
                return;
            }
            Enter(LessonPhase.Judging, $"Learning '{gesture}'...");
            m_Client.taught.Teach(gesture ?? "", m_Takes, End);
        }

        void CountDownTo(int number, int attempts = 1, string fault = "")
        {
            (take, m_Attempts, m_Fault) = (number, attempts, fault);
            (m_Elapsed, m_LastTime, m_SecondsShown) = (0, double.NaN, 0);
            CountDown();
        }

        void CountDown()
        {
            var seconds = (int)Math.Ceiling(countdownSeconds - m_Elapsed);
            if (seconds <= 0)
            {
                (m_Frames, m_Elapsed) = (new List<HandFrame>(), 0);
                Enter(LessonPhase.Recording, $"Take {take} of {takeCount}: make '{gesture}' now, once.");
            }
            else if (seconds != m_SecondsShown)
            {
                m_SecondsShown = seconds;
                Enter(LessonPhase.Countdown, $"{m_Fault} Take {take} of {takeCount} starts in {seconds}".TrimStart());
            }
        }

        void Record(HandFrame frame)
        {
            if (m_Frames.Count == 0 || frame.time - m_Frames[m_Frames.Count - 1].time >= k_MinFrameSeconds)
            {
                m_Frames.Add(new HandFrame());
                m_Frames[m_Frames.Count - 1].CopyFrom(frame);
            }
            if (m_Elapsed < Math.Min(takeSeconds, MaxTakeSeconds))
                return;
            if (2 * m_Frames.Count(each => each.left.isTracked || each.right.isTracked) < m_Frames.Count)
            {
                Repeat("No hand was tracked. Keep it in view.");
                return;
            }
            m_Takes[take - 1] = m_Frames;
            Advance();
        }

        void Repeat(string fault)
        {
            if (m_Attempts < k_MaxAttempts)
                CountDownTo(take, m_Attempts + 1, fault);
            else
                Cancel($"Take {take} failed {k_MaxAttempts} times. {fault}");
        }

        void End(Verdict outcome)
        {
            Enter(LessonPhase.Idle, outcome.ToString(), outcome);
            judged?.Invoke(outcome);
        }

        void Enter(LessonPhase newPhase, string newPrompt, Verdict newVerdict = null)
        {
            (phase, prompt, verdict) = (newPhase, newPrompt, newVerdict);
            promptChanged?.Invoke();
        }
    }
}
