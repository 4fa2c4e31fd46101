using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;
using HandCue.Protocol;

namespace HandCue.Harness
{
    /// <summary>Drives the encoder, the decoder and the reader of recordings. Messages go in and out as Base64, one to a line.</summary>
    static class Codec
    {
        /// <summary>Decodes each line of standard input.</summary>
        public static void Decode(string[] arguments)
        {
            var decoder = new MessageDecoder();
            var events = new List<HandEvent>();
            for (var line = Console.ReadLine(); line != null; line = Console.ReadLine())
            {
                try
                {
                    var message = decoder.Decode(Convert.FromBase64String(line), events);
                    Json.Print(new { message, events });
                }
                catch (ProtocolException exception)
                {
                    Json.Print(new { refused = exception.Message });
                }
            }
        }

        /// <summary>TYPE [KEY=VALUE...]: encodes a message. Frames come from the recording in <c>recording</c>.</summary>
        public static void Encode(string[] arguments)
        {
            var values = arguments.Skip(1).Select(pair => pair.Split('=', 2)).ToDictionary(pair => pair[0], pair => pair[1]);
            var ack = values.TryGetValue("ack", out var number) ? long.Parse(number) : (long?)null;
            var gestures = values.GetValueOrDefault("gestures")?.Split(',', StringSplitOptions.RemoveEmptyEntries);
            var sensitivity = Arguments.Number(values.GetValueOrDefault("sensitivity", "0.5"));
            // The golden messages hold no plausible hands.
            List<HandFrame> Frames() => RecordingCsv.Read(File.ReadAllText(values["recording"]));
            var encoder = new MessageEncoder();
            var message = arguments[0] switch
            {
                "hello" => encoder.Hello(values["client"], gestures, sensitivity),
                "configure" => encoder.Configure(gestures, sensitivity),
                "frame" => encoder.Frame(Frames()[0], ack),
                "image" => encoder.Image(PictureOf(values), ack.Value),
                "teach" => encoder.Teach(values["name"], new[] { Frames() }, ack.Value),
                "define" => encoder.Define(values["file"], ack.Value),
                "forget" => encoder.Forget(values["name"], ack.Value),
                "wrong" => encoder.Wrong(values.GetValueOrDefault("name"), ack.Value),
                "finish" => encoder.Finish(ack),
                "recenter" => encoder.Recenter(),
                "heartbeat" => encoder.Heartbeat(),
                "bye" => encoder.Bye(),
                var other => throw new InvalidDataException($"The client sends no {other}."),
            };
            Json.Print(Convert.ToBase64String(message));
        }

        /// <summary>FILE...: prints the frames of each recording, or why it is refused.</summary>
        public static void Read(string[] arguments)
        {
            foreach (var path in arguments)
            {
                try
                {
                    Json.Print(new { frames = Recording.Parse(new StringReader(Encoding.UTF8.GetString(File.ReadAllBytes(path)))).frames.Select(Describe) });
                }
                catch (FormatException exception)
                {
                    Json.Print(new { refused = exception.Message });
                }
            }
        }

        static object Describe(HandFrame frame) => new
        {
            frame.time,
            left = Joints(frame.left),
            right = Joints(frame.right),
            head = frame.head?.Apply(Vector3.One),
            flags = new[] { frame.recentered, frame.left.systemGesture, frame.right.systemGesture },
        };

        static IEnumerable<Vector3> Joints(TrackedHand hand) => hand.isTracked ? Enumerable.Range(0, HandJoints.Count).Select(i => hand[(HandJoint)i]) : null;

        static Picture PictureOf(Dictionary<string, string> values)
        {
            float[] Numbers(string key) => values[key].Split(',').Select(Arguments.Number).ToArray();
            float[] pose = Numbers("pose"), lens = Numbers("lens");
            return new Picture
            {
                time = Arguments.Number(values["time"]),
                jpeg = Numbers("jpeg").Select(value => (byte)value).ToArray(),
                pose = new Placement(new Vector3(pose[0], pose[1], pose[2]), new Quaternion(pose[3], pose[4], pose[5], pose[6])),
                lens = new Lens(new Vector2(lens[0], lens[1]), new Vector2(lens[2], lens[3])),
                mirrored = bool.Parse(values["mirrored"]),
            };
        }
    }
}
