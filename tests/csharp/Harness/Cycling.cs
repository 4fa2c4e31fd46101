using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace HandCue.Harness
{
    /// <summary>ENGINE COUNT [idle]: starts and stops one session many times, as entering and leaving Play does.</summary>
    static class Cycling
    {
        public static void Run(string[] arguments)
        {
            var session = new Session();
            var lockstep = new Lockstep(session);
            for (var cycle = 0; cycle < int.Parse(arguments[1]); cycle++)
            {
                if (arguments.Contains("idle"))
                {
                    // Stops at every stage of connecting.
                    Arguments.Connect(session.client, arguments[0]);
                    Thread.Sleep(cycle % 20);
                }
                else
                {
                    lockstep.Connect(arguments[0]);
                    lockstep.Stream();
                }

                var clock = Stopwatch.StartNew();
                session.Dispose();
                var stopMilliseconds = clock.Elapsed.TotalMilliseconds;
                using var process = Process.GetCurrentProcess();
                var files = Directory.Exists("/proc/self/fd") ? Directory.GetFileSystemEntries("/proc/self/fd").Length : 0;
                Json.Print(new { stopMilliseconds, threads = process.Threads.Count, files, session.client.acknowledged });
            }
        }
    }
}
