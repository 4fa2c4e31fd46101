using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using HandCue.Protocol;

namespace HandCue.Harness
{
    /// <summary>Drives the encoder and the decoder. Messages go in and out as Base64, one to a line.</summary>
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

        /// <summary>TYPE [KEY=VALUE...]: encodes a message. A frame comes from the recording in <c>file</c>.</summary>
        public static void Encode(string[] arguments)
        {
            var values = arguments.Skip(1).Select(pair => pair.Split('=', 2)).ToDictionary(pair => pair[0], pair => pair[1]);
            var ack = values.TryGetValue("ack", out var number) ? long.Parse(number) : (long?)null;
            var gestures = values.GetValueOrDefault("gestures")?.Split(',', StringSplitOptions.RemoveEmptyEntries);
            var sensitivity = Arguments.Number(values.GetValueOrDefault("sensitivity", "0.5"));
            var encoder = new MessageEncoder();
            var message = arguments[0] switch
            {
                "hello" => encoder.Hello(values["client"], gestures, sensitivity),
                "configure" => encoder.Configure(gestures, sensitivity),
                "frame" => encoder.Frame(Arguments.Recording(values["file"]).frames[0], ack),
                "finish" => encoder.Finish(ack),
                "recenter" => encoder.Recenter(),
                "heartbeat" => encoder.Heartbeat(),
                "bye" => encoder.Bye(),
                var other => throw new InvalidDataException($"The client sends no {other}."),
            };
            Json.Print(Convert.ToBase64String(message));
        }
    }
}
