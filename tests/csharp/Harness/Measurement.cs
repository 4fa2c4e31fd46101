using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;
using HandCue.Tests;

namespace HandCue.Harness
{
    /// <summary>
    /// ENGINE TAKES FRAMES PAUSE_MS: streams two hands that hold a ball, and prints what a frame costs once it is steady:
    /// the main thread's time to send it, move the ball and raise the events, and the bytes that it allocates.
    /// Mono counts bytes only for the calling thread, so other threads show in the collections of a tiny nursery,
    /// or in the growth of a heap that is never collected.
    /// Each thread's processor time comes from Linux's /proc.
    /// </summary>
    static class Measurement
    {
        const int k_WarmUpFrames = 300;

        public static void Run(string[] arguments)
        {
            using var session = new Session();
            var ball = new Manipulation(new Ball(new Vector3(0f, -0.2f, 0.4f)));
            var events = 0;
            session.grabbing.Add(ball);
            session.commands.Add(new Command(Gestures.Wave));
            session.eventReceived += _ => events++;
            var simulator = new HandSimulator(new SimulatedTakes(File.ReadAllBytes(arguments[1])));
            simulator.left.target = ball.body.placement.position - Vector3.UnitX * Ball.Radius;
            simulator.right.target = ball.body.placement.position + Vector3.UnitX * Ball.Radius;
            new Lockstep(session).Connect(arguments[0]);

            var ticks = new long[int.Parse(arguments[2])];
            var pause = int.Parse(arguments[3]);
            var (collectionsBefore, bytesBefore, heapBefore) = (0, 0L, 0L);
            var busyBefore = BusyNanoseconds();
            for (var i = -k_WarmUpFrames; i < ticks.Length; i++)
            {
                simulator.left.shape = simulator.right.shape = i > 50 - k_WarmUpFrames ? GripShapes.Pinch : GripShapes.None;
                simulator.right.twistDegrees = 20f * MathF.Sin(0.05f * i);
                simulator.TryRead((i + k_WarmUpFrames) / 71.9, session.frame);
                if (i == 0)
                {
                    busyBefore = BusyNanoseconds();
                    GC.Collect();
                    heapBefore = GC.GetTotalMemory(false);
                    (events, collectionsBefore, bytesBefore) = (0, GC.CollectionCount(0), GC.GetAllocatedBytesForCurrentThread());
                }

                var start = Stopwatch.GetTimestamp();
                session.Stream();
                session.Update(0);
                ticks[Math.Max(i, 0)] = Stopwatch.GetTimestamp() - start;
                Thread.Sleep(pause);
            }
            var mainThreadBytes = GC.GetAllocatedBytesForCurrentThread() - bytesBefore;
            var collections = GC.CollectionCount(0) - collectionsBefore;
            var heapBytes = GC.GetTotalMemory(false) - heapBefore;
            var busyMicroseconds = BusyNanoseconds()
                .GroupBy(pair => pair.Key.name, pair => pair.Value - busyBefore.GetValueOrDefault(pair.Key))
                .ToDictionary(threads => threads.Key, threads => threads.Sum() / 1e3 / ticks.Length);

            var microseconds = ticks.Select(each => each * 1e6 / Stopwatch.Frequency).OrderBy(each => each).ToArray();
            Json.Print(new
            {
                frames = ticks.Length,
                events,
                handsHolding = ball.grips.Count,
                mainThreadBytes,
                collections,
                heapBytes,
                busyMicroseconds,
                controlCollections = CollectionsFrom(ticks.Length),
                medianMicroseconds = microseconds[ticks.Length / 2],
                p99Microseconds = microseconds[ticks.Length * 99 / 100],
            });
        }

        static Dictionary<(string path, string name), long> BusyNanoseconds()
        {
            var busy = new Dictionary<(string, string), long>();
            foreach (var thread in Directory.Exists("/proc/self/task") ? Directory.GetDirectories("/proc/self/task") : Array.Empty<string>())
            {
                try
                {
                    busy[(thread, File.ReadAllText($"{thread}/comm").Trim())] = long.Parse(File.ReadAllText($"{thread}/schedstat").Split(' ')[0]);
                }
                catch (IOException)
                {
                    // The thread has ended, or this kernel keeps no such count.
                }
            }
            return busy;
        }

        // What the smallest object per frame on another thread would have caused.
        static int CollectionsFrom(int allocations)
        {
            var thread = new Thread(() =>
            {
                for (var i = 0; i < allocations; i++)
                    GC.KeepAlive(new object());
            });
            GC.Collect();
            var before = GC.CollectionCount(0);
            thread.Start();
            thread.Join();
            return GC.CollectionCount(0) - before;
        }
    }
}
