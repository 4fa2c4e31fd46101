using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Net.Sockets;
using HandCue.Protocol;
using HandCue.Transport;
using NUnit.Framework;

namespace HandCue.Tests
{
    /// <summary>No test here can open a socket: a client's dialer is replaced by one that only takes notes.</summary>
    sealed class PairingTests
    {
        public static readonly string Text =
            $"{{\"handcue_pairing\": 1, \"host\": \"192.0.2.7\", \"port\": 5873, \"pin\": \"{new string('A', 64)}\", \"token\": \"{new string('b', 64)}\"}}";

        readonly BlockingCollection<string> m_Dialed = new BlockingCollection<string>();
        EngineClient m_Client;

        [SetUp]
        public void MakeAClient() => m_Client = new EngineClient((route, cancellation) =>
        {
            m_Dialed.Add(route.ToString());
            throw new SocketException((int)SocketError.ConnectionRefused);
        });

        [TearDown]
        public void StopIt()
        {
            m_Client.Dispose();
            while (m_Dialed.TryTake(out _)) { }
        }

        [Test]
        public void AFileIsReadAsAnEditorSavesIt()
        {
            var pairing = Pairing.Parse("\uFEFF" + Text.Replace(", ", ",\r\n\t"));
            Assert.AreEqual(("192.0.2.7", 5873), (pairing.host, pairing.port));
            CollectionAssert.AreEqual(Enumerable.Repeat((byte)0xAA, 32), pairing.pin);
            CollectionAssert.AreEqual(Enumerable.Repeat((byte)0xBB, 32), pairing.token);
        }

        [Test]
        public void ADamagedFileIsRefusedWithTheKeyAtFault()
        {
            foreach (var length in Enumerable.Range(0, Text.Length))
                StringAssert.Contains("Pair again", Fault(Text.Substring(0, length)));
            StringAssert.Contains("format 2", Fault(Text.Replace(": 1,", ": 2,")));
            StringAssert.Contains("`host`", Fault(Text.Replace("192.0.2.7", "tcp://engine")));
            foreach (var port in new[] { "0", "65536", "-5873", "58.73", "\"5873\"", "99999999999" })
                StringAssert.Contains("`port`", Fault(Text.Replace("5873", port)));
            StringAssert.Contains("`pin`", Fault(Text.Replace("AA\"", "\"")));
            StringAssert.Contains("`token`", Fault(Text.Replace("b\"", "x\"")));
        }

        [Test]
        public void AnotherComputerIsNotDialedWithoutAPairing()
        {
            foreach (var host in new[] { "192.0.2.7", "0.0.0.0", "2001:db8::1", "engine.invalid", "localhost.invalid", "127.0.0.1.invalid" })
            {
                m_Client.Connect(host);
                Assert.AreEqual(ConnectionState.Refused, m_Client.state);
                StringAssert.Contains("Press Pair", m_Client.status);
            }
            m_Client.Disconnect();
            Assert.AreEqual((ConnectionState.Stopped, 0), (m_Client.state, m_Dialed.Count));
        }

        [Test]
        public void APairedBuildTriesTheCableAndThenWifi()
        {
            m_Client.Connect("LocalHost", 1234, Pairing.Parse(Text));
            CollectionAssert.AreEqual(new[] { "127.0.0.1:1234", "192.0.2.7:5873 (TLS)", "127.0.0.1:1234" }, Dialed(3));
        }

        [Test]
        public void AnotherHostTakesThePairedOnesPlaceAndIsNeverPlain()
        {
            m_Client.Connect("192.0.2.8", 1234, Pairing.Parse(Text));
            CollectionAssert.AreEqual(new[] { "192.0.2.8:5873 (TLS)", "192.0.2.8:5873 (TLS)" }, Dialed(2));
        }

        [Test]
        public void OnlyAnHttpUrlOnThisComputerCountsAsTheInspector()
        {
            string Inspector(string url, bool isLocal = true) => new EngineInfo(new EngineMessage { inspector = url }, isLocal).inspector;

            foreach (var url in new[] { "http://127.0.0.1:5872/", "http://localhost:1/?key=a", "http://[::1]:5872/" })
                Assert.AreEqual(url, Inspector(url));
            Assert.AreEqual(null, Inspector("http://127.0.0.1:5872/", false));
            var others = new[]
            {
                null, "", "127.0.0.1", "file:///bin/sh", "https://127.0.0.1/", "steam://127.0.0.1/", "http://192.0.2.7/",
                "http://127.0.0.1.invalid/", "http://127.0.0.1@engine.invalid/", "http://engine.invalid@127.0.0.1/",
            };
            CollectionAssert.AreEqual(Array.Empty<string>(), others.Where(url => Inspector(url) != null));
        }

        static string Fault(string text) => Assert.Throws<FormatException>(() => Pairing.Parse(text)).Message;

        string[] Dialed(int count) => Enumerable.Range(0, count).Select(_ => m_Dialed.TryTake(out var route, 60000) ? route : null).ToArray();
    }
}
