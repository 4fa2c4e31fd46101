using System;
using System.IO;
using System.Linq;
using System.Numerics;

namespace HandCue.Harness
{
    /// <summary>
    /// PORT TAKES [CONTENTS...]: works the simulator in a <see cref="Scene"/>, from a head at the origin. Each line of
    /// standard input is <c>HAND at X,Y,Z</c>, <c>HAND shape SHAPE</c>, <c>HAND twist DEGREES</c> or <c>HAND perform GESTURE</c>.
    /// </summary>
    static class Simulation
    {
        const int k_SettlingFrames = 50;

        public static void Run(string[] arguments)
        {
            using var scene = new Scene(arguments.Skip(2));
            var lockstep = new Lockstep(scene.session);
            var simulator = new HandSimulator(new SimulatedTakes(File.ReadAllBytes(arguments[1])));
            lockstep.Connect(arguments[0]);

            var now = 0.0;
            for (var line = Console.ReadLine(); line != null; line = Console.ReadLine())
            {
                Json.Print(new { step = line });
                var words = line.Split(' ');
                var hand = words[0] == "left" ? simulator.left : simulator.right;
                Apply(hand, words[1], words[2]);
                for (var settled = 0; settled < k_SettlingFrames; now += 0.01)
                {
                    if (!simulator.TryRead(now, scene.session.frame))
                        continue;
                    lockstep.Stream();
                    settled += hand.gesture == null ? 1 : 0;
                }
            }
            lockstep.Finish();
        }

        static void Apply(Puppet hand, string action, string value)
        {
            switch (action)
            {
                case "at": hand.target = value == "none" ? (Vector3?)null : Arguments.Point(value); break;
                case "shape": hand.shape = Enum.Parse<GripShapes>(value, true); break;
                case "twist": hand.twistDegrees = Arguments.Number(value); break;
                default: hand.Perform(value); break;
            }
        }
    }
}
