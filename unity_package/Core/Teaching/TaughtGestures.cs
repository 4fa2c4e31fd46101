using System;
using System.Collections.Generic;
using System.Linq;
using HandCue.Protocol;

namespace HandCue
{
    /// <summary>The app's own gestures. They are private to its connection, and are defined again on each new one.</summary>
    public sealed class TaughtGestures
    {
        readonly EngineClient m_Client;
        readonly Dictionary<string, GestureFile> m_Files = new Dictionary<string, GestureFile>();

        internal TaughtGestures(EngineClient client) => m_Client = client;

        /// <summary>The engine wrote a new file for one of them. Save it, or it lasts only until the app stops.</summary>
        public event Action<GestureFile> learned;

        /// <summary>The gestures by name.</summary>
        public IReadOnlyDictionary<string, GestureFile> files => m_Files;

        /// <summary>Adds a gesture, in place of any of its name. While connected, define a sequence after its steps.</summary>
        public void Define(GestureFile file)
        {
            m_Files[file.name] = file;
            if (m_Client.state == ConnectionState.Connected)
                Send(file);
        }

        /// <summary>Takes a gesture out of use. No saved file is touched.</summary>
        /// <exception cref="InvalidOperationException">It is a step of a sequence.</exception>
        public void Forget(string name)
        {
            if (!m_Files.ContainsKey(name))
                return;
            var sequence = m_Files.Values.FirstOrDefault(file => file.steps.Contains(name));
            if (sequence != null && !Gestures.builtIn.Contains(name))
                throw new InvalidOperationException($"'{name}' is a step of '{sequence.name}'. Forget that first.");
            m_Files.Remove(name);
            if (m_Client.state == ConnectionState.Connected)
                m_Client.Request("forget", (encoder, ack) => encoder.Forget(name, ack), answer => Complain(answer, $"'{name}' was not forgotten."));
        }

        /// <summary>Has the engine learn a gesture from takes that each hold one performance. <see cref="Lesson"/> records them.</summary>
        /// <param name="name">The gesture. Any other of that name is replaced.</param>
        /// <param name="takes">One to ten, each at most 15 seconds long.</param>
        /// <param name="judged">Called exactly once, even if the connection is lost.</param>
        public void Teach(string name, IReadOnlyList<IReadOnlyList<HandFrame>> takes, Action<Verdict> judged) =>
            m_Client.Request("teach", (encoder, ack) => encoder.Teach(name, takes, ack), answer => judged(Learn(answer, true)));

        /// <summary>Keeps a performance from the last ten seconds as something that must not fire its gesture.</summary>
        /// <param name="name">A taught gesture, or null for the one performed last.</param>
        /// <param name="judged">Called exactly once, even if the connection is lost.</param>
        public void MarkWrong(string name, Action<Verdict> judged) =>
            m_Client.Request("wrong", (encoder, ack) => encoder.Wrong(name, ack), answer => judged(Learn(answer, false)));

        // No step is itself a sequence, so it is enough that sequences come last.
        internal void SendAll()
        {
            foreach (var file in m_Files.Values.OrderBy(file => file.steps.Count > 0).ToList())
                Send(file);
        }

        void Send(GestureFile file) =>
            m_Client.Request("define", (encoder, ack) => encoder.Define(file.text, ack), answer => Complain(answer, $"'{file.name}' is not in use."));

        // A lost connection is no cause for complaint: the next one starts from `files`.
        void Complain(in EngineMessage answer, string consequence)
        {
            if (answer.type == "error" && m_Client.state == ConnectionState.Connected)
                m_Client.Complain($"{consequence} {answer.message}");
        }

        Verdict Learn(in EngineMessage answer, bool isNew)
        {
            if (answer.type != "verdict")
                return new Verdict(answer.message);
            GestureFile file;
            try
            {
                file = GestureFile.Parse(answer.file ?? "");
            }
            catch (FormatException exception)
            {
                return new Verdict($"The engine's file for '{answer.name}' cannot be kept. {exception.Message}");
            }

            // The engine saves a gesture from its own folder there, and a copy here would hide it.
            if (isNew || m_Files.ContainsKey(file.name))
            {
                m_Files[file.name] = file;
                learned?.Invoke(file);
            }
            return new Verdict(answer.summary, file, answer.warnings);
        }
    }
}
