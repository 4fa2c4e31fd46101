using System;
using System.IO;
using System.Linq;

namespace HandCue.Harness
{
    /// <summary>Runs the package's code for tests/unity and the benchmark. Every command prints JSON Lines.</summary>
    static class Program
    {
        static int Main(string[] arguments)
        {
            Console.SetIn(new StreamReader(Console.OpenStandardInput())); // UTF-8, whatever the locale.
            Action<string[]> command = arguments.FirstOrDefault() switch
            {
                "test" => UnitTests.Run,
                "describe" => Description.Print,
                "decode" => Codec.Decode,
                "encode" => Codec.Encode,
                "read" => Codec.Read,
                "fuzz" => Fuzzing.Run,
                "play" => Playback.Play,
                "simulate" => Simulation.Run,
                "live" => Playback.Live,
                "teach" => Teaching.Run,
                "film" => Filming.Play,
                "flood" => Filming.Flood,
                "cycle" => Cycling.Run,
                "measure" => Measurement.Run,
                "launch" => Launching.Launch,
                "pair" => Launching.Pair,
                "install" => Launching.Install,
                _ => null,
            };
            if (command == null)
            {
                Console.Error.WriteLine("Give one of the commands in Program.cs.");
                return 2;
            }
            command(arguments.Skip(1).ToArray());
            return 0;
        }
    }
}
