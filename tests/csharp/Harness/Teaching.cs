using System;
using System.Linq;

namespace HandCue.Harness
{
    /// <summary>
    /// PORT [CONTENTS...]: teaches and performs in a <see cref="Scene"/>, on one connection. Each line of standard input has
    /// its words apart by tabs: <c>teach NAME TAKE...</c>, <c>play RECORDING</c>, <c>wrong</c> or <c>forget NAME</c>.
    /// </summary>
    sealed class Teaching
    {
        const double k_FrameSeconds = 1.0 / 72;

        readonly Session m_Session;
        readonly Lockstep m_Lockstep;
        double m_Now;

        Teaching(Session session) => (m_Session, m_Lockstep) = (session, new Lockstep(session));

        Lesson lesson => m_Session.lesson;

        public static void Run(string[] arguments)
        {
            using var scene = new Scene(arguments.Skip(1));
            var teaching = new Teaching(scene.session);
            teaching.m_Lockstep.Connect(arguments[0]);
            for (var line = Console.ReadLine(); line != null; line = Console.ReadLine())
                teaching.Apply(line.Split('\t'));
            teaching.m_Lockstep.Finish();
            Json.Print(new { offered = scene.session.client.engine.gestures });
        }

        void Apply(string[] words)
        {
            Json.Print(new { step = words[0] });
            switch (words[0])
            {
                case "teach": Teach(words[1], words.Skip(2).Select(Arguments.Recording).ToArray()); break;
                case "play": Arguments.Recording(words[1]).frames.ToList().ForEach(Stream); break;
                case "forget": m_Session.client.taught.Forget(words[1]); break;
                default: lesson.MarkWrong(); break;
            }
            m_Lockstep.Await(() => !lesson.isActive);
        }

        // The user rests through each countdown and starts on the cue.
        void Teach(string name, Recording[] takes)
        {
            (lesson.countdownSeconds, lesson.takeSeconds) = (2f, (float)takes.Max(take => take.duration));
            lesson.Begin(name, takes.Length);
            for (var index = 0; lesson.phase is LessonPhase.Countdown or LessonPhase.Recording;)
            {
                var frames = takes[lesson.take - 1].frames;
                index = lesson.phase == LessonPhase.Recording ? Math.Min(index + 1, frames.Count - 1) : 0;
                Stream(frames[index]);
            }
        }

        void Stream(HandFrame frame)
        {
            m_Session.frame.CopyFrom(frame);
            m_Session.frame.time = m_Now += k_FrameSeconds;
            m_Lockstep.Stream();
        }
    }
}
