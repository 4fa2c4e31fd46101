using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using HandCue.Protocol;
using HandCue.Transport;

namespace HandCue.Harness
{
    /// <summary>
    /// PARSER SEED COUNT: gives a parser mutations of the examples on standard input, one to a line in Base64, or with a
    /// count of 0 the examples themselves. It must read each or refuse it with its own kind of exception.
    /// </summary>
    sealed class Fuzzing
    {
        readonly MessageDecoder m_Decoder = new MessageDecoder();
        readonly List<HandEvent> m_Events = new List<HandEvent>();

        public static void Run(string[] arguments)
        {
            var examples = Console.In.ReadToEnd().Split('\n', StringSplitOptions.RemoveEmptyEntries).Select(Convert.FromBase64String).ToList();
            var mutator = new Mutator(int.Parse(arguments[1]), examples);
            var count = int.Parse(arguments[2]);
            var parse = new Fuzzing().Parser(arguments[0]);
            var refusal = arguments[0] is "message" or "zmtp" ? typeof(IOException) : typeof(FormatException);
            var (read, refused, mostBytes, findings) = (0, 0, 0L, new Dictionary<string, string>());
            foreach (var input in count == 0 ? examples : Enumerable.Range(0, count).Select(_ => mutator.Next()))
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                try
                {
                    parse(input);
                    read++;
                }
                catch (Exception exception) when (refusal.IsInstanceOfType(exception) && exception.TargetSite.Module == typeof(Session).Module)
                {
                    refused++;
                }
                catch (Exception exception)
                {
                    findings.TryAdd(exception.ToString(), Convert.ToBase64String(input));
                }
                mostBytes = Math.Max(mostBytes, GC.GetAllocatedBytesForCurrentThread() - before);
            }
            Json.Print(new { read, refused, findings, mostBytes });
        }

        Action<byte[]> Parser(string name) => name switch
        {
            "message" => bytes => Decode(bytes),
            "zmtp" => Converse,
            "recording" => bytes => Play(Recording.Parse(new StringReader(Encoding.UTF8.GetString(bytes)))),
            "gesture" => bytes => GestureFile.Parse(Encoding.UTF8.GetString(bytes)),
            "pairing" => bytes => Route.Paired(Pairing.Parse(Encoding.UTF8.GetString(bytes))),
            _ => throw new ArgumentException($"There is no parser {name}."),
        };

        void Decode(ArraySegment<byte> bytes)
        {
            var message = m_Decoder.Decode(bytes, m_Events);
            new EngineInfo(message, true).Update(message);
            foreach (var each in m_Events)
                RequireFinite(each.time, each.start, each.position.X, each.position.Y, each.position.Z, each.angle, each.scale);
        }

        void Converse(byte[] bytes)
        {
            var dealer = new ZmtpDealer(new Peer(bytes));
            dealer.Handshake();
            while (m_Decoder.Decode(dealer.Receive(), m_Events).type != "bye") { }
        }

        static void Play(Recording recording)
        {
            var player = new RecordingPlayer(recording);
            var frame = new HandFrame();
            player.StartAt(Placement.identity);
            player.TryRead(0, frame);
            RequireFinite(frame.time, frame.head?.position.Length() ?? 0, frame.head?.rotation.Length() ?? 0);
        }

        static void RequireFinite(params double[] numbers)
        {
            if (!numbers.All(double.IsFinite))
                throw new ArithmeticException("A number that is not finite got through.");
        }

        // Says its bytes, and ignores the answers.
        sealed class Peer : MemoryStream
        {
            public Peer(byte[] bytes) : base(bytes) { }

            public override void Write(byte[] buffer, int offset, int count) { }
        }
    }
}
