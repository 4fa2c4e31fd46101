using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace HandCue.Harness
{
    /// <summary>ENGINE FILE [CONTENTS...]: plays a recording to an engine, in a <see cref="Scene"/>.</summary>
    static class Playback
    {
        /// <summary>At full speed, with the recording's own times.</summary>
        public static void Play(string[] arguments)
        {
            using var scene = new Scene(arguments.Skip(2));
            var lockstep = new Lockstep(scene.session);
            lockstep.Connect(arguments[0]);
            foreach (var frame in Arguments.Recording(arguments[1]).frames)
            {
                scene.session.frame.CopyFrom(frame);
                lockstep.Stream();
            }
            lockstep.Finish();
        }

        /// <summary>As an app would: in real time, looping, until standard input closes.</summary>
        public static void Live(string[] arguments)
        {
            using var scene = new Scene(arguments.Skip(2));
            scene.session.source = new RecordingPlayer(Arguments.Recording(arguments[1])) { loop = true };
            Arguments.Connect(scene.session.client, arguments[0]);
            var input = Task.Run(Console.In.ReadToEnd);
            for (var clock = Stopwatch.StartNew(); !input.IsCompleted; Thread.Sleep(5))
                scene.session.Update(clock.Elapsed.TotalSeconds);
        }
    }
}
