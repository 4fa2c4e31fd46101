using System;
using System.IO;
using System.Threading;

namespace HandCue.Transport
{
    /// <summary>
    /// Hands outgoing messages from the main thread to the thread that writes to the socket. One picture may wait beside
    /// them, and it leaves only when nothing else is queued.
    /// </summary>
    sealed class Outbox
    {
        /// <summary>About a second of frames. Beyond it the link has stalled, and more would only arrive stale.</summary>
        public const int BacklogBytes = 64 * 1024;

        const int k_NapsBeforeWaiting = 40;

        readonly object m_Lock = new object();
        MemoryStream m_Pending = NewBuffer(), m_Picture = NewBuffer();
        int m_DroppableBytes;
        bool m_Closed, m_WriterWaits;

        bool isIdle
        {
            get
            {
                lock (m_Lock)
                    return m_Pending.Length == 0 && m_Picture.Length == 0 && !m_Closed;
            }
        }

        public static MemoryStream NewBuffer() => new MemoryStream(2 * BacklogBytes);

        /// <summary>Queues a copy of a message without waiting. False if the outbox is closed, or has no room for a droppable one.</summary>
        public bool TryPost(ArraySegment<byte> message, bool droppable = false)
        {
            lock (m_Lock)
            {
                if (m_Closed || (droppable && m_DroppableBytes >= BacklogBytes))
                    return false;
                // An older picture must not follow a message that ends its stream or moves its space.
                if (!droppable)
                    m_Picture.SetLength(0);
                m_DroppableBytes += droppable ? message.Count : 0;
                Append(m_Pending, message);
                return true;
            }
        }

        /// <summary>Queues a copy of a picture's message, in place of any that still waits.</summary>
        public void PostPicture(ArraySegment<byte> message)
        {
            lock (m_Lock)
            {
                m_Picture.SetLength(0);
                if (!m_Closed)
                    Append(m_Picture, message);
            }
        }

        /// <summary>
        /// Swaps an empty buffer for all that is queued, or else for the picture, waiting a while if there is neither.
        /// False once closed and drained.
        /// </summary>
        public bool Take(ref MemoryStream buffer, int timeoutMilliseconds)
        {
            // Waking a waiting thread is a system call that costs the main thread more than all the rest of a frame.
            // So while frames flow this thread wakes itself, and it waits to be woken only once they have stopped.
            for (var naps = 0; naps < k_NapsBeforeWaiting && isIdle; naps++)
                Thread.Sleep(1);
            lock (m_Lock)
            {
                m_WriterWaits = isIdle;
                if (m_WriterWaits)
                    Monitor.Wait(m_Lock, timeoutMilliseconds);
                (m_WriterWaits, m_DroppableBytes) = (false, 0);
                if (m_Pending.Length > 0)
                    (buffer, m_Pending) = (m_Pending, buffer);
                else
                    (buffer, m_Picture) = (m_Picture, buffer);
                return buffer.Length > 0 || !m_Closed;
            }
        }

        public void Close()
        {
            lock (m_Lock)
            {
                m_Closed = true;
                Monitor.Pulse(m_Lock);
            }
        }

        void Append(MemoryStream queue, ArraySegment<byte> message)
        {
            ZmtpDealer.AppendMessage(queue, message);
            if (m_WriterWaits)
                Monitor.Pulse(m_Lock);
        }
    }
}
