using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace HandCue.Harness
{
    /// <summary>Sends JPEG files as a camera would.</summary>
    static class Filming
    {
        /// <summary>
        /// PORT [CONTENTS...]: in a <see cref="Scene"/> with no joints, as fast as the engine answers. Each line of standard
        /// input is <c>TIME PATH</c> for a picture, or <c>TIME</c> for a frame in which no hand is tracked.
        /// </summary>
        public static void Play(string[] arguments)
        {
            using var scene = new Scene(arguments.Skip(1));
            var client = scene.session.client;
            var lockstep = new Lockstep(scene.session);
            lockstep.Connect(arguments[0]);
            for (var line = Console.ReadLine(); line != null; line = Console.ReadLine())
            {
                var words = line.Split(' ', 2);
                var time = Arguments.Number(words[0]);
                if (words.Length == 1)
                {
                    scene.session.frame.time = time;
                    lockstep.Stream();
                    continue;
                }
                Json.Print(new { sent = client.Send(new Picture { time = time, jpeg = File.ReadAllBytes(words[1]) }) });
                lockstep.Await(() => client.picturesPending == 0);
            }
            lockstep.Finish();
        }

        /// <summary>PORT PATH FRAMES: offers one picture after every frame, whatever the engine answers.</summary>
        public static void Flood(string[] arguments)
        {
            using var session = new Session();
            var picture = new Picture { jpeg = File.ReadAllBytes(arguments[1]) };
            var lockstep = new Lockstep(session);
            lockstep.Connect(arguments[0]);
            var (clock, sent) = (Stopwatch.StartNew(), 0);
            for (var i = 0; i < int.Parse(arguments[2]); i++)
            {
                picture.time = session.frame.time = i;
                lockstep.Stream();
                sent += session.client.Send(picture) ? 1 : 0;
                Thread.Sleep(1);
            }
            Json.Print(new { sent, seconds = clock.Elapsed.TotalSeconds });
        }
    }
}
