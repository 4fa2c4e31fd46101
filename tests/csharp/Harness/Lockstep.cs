using System;
using System.Diagnostics;
using System.Threading;

namespace HandCue.Harness
{
    /// <summary>Streams as fast as the engine answers, by waiting for each frame's ack.</summary>
    sealed class Lockstep
    {
        const int k_PatienceSeconds = 20;

        readonly Session m_Session;
        long m_Ack;

        public Lockstep(Session session) => m_Session = session;

        public void Connect(string engine)
        {
            Arguments.Connect(m_Session.client, engine);
            Await(() => m_Session.client.state == ConnectionState.Connected);
        }

        /// <summary>Streams the session's frame.</summary>
        public void Stream()
        {
            m_Session.Stream(++m_Ack);
            AwaitAck();
        }

        public void Finish()
        {
            m_Session.client.Finish(++m_Ack);
            AwaitAck();
        }

        public void Await(Func<bool> done)
        {
            var clock = Stopwatch.StartNew();
            for (m_Session.Update(0); !done(); m_Session.Update(0))
            {
                if (clock.Elapsed.TotalSeconds > k_PatienceSeconds)
                    throw new TimeoutException(m_Session.client.status);
                Thread.Sleep(clock.ElapsedMilliseconds < 2 ? 0 : 1);
            }
        }

        void AwaitAck() => Await(() => m_Session.client.acknowledged == m_Ack);
    }
}
