using System;
using System.Collections.Generic;
using System.Numerics;

namespace HandCue.Protocol
{
    /// <summary>Encodes the messages that go to the engine. Each result is valid until the next call.</summary>
    sealed class MessageEncoder
    {
        readonly MessagePackWriter m_Writer = new MessagePackWriter();
        readonly float[] m_Floats = new float[3 * HandJoints.Count];

        public ArraySegment<byte> Hello(string client, IReadOnlyList<string> gestures, double sensitivity)
        {
            Begin("hello", 3 + Count(gestures != null));
            m_Writer.WriteName("protocol");
            m_Writer.Write(HandCueInfo.ProtocolVersion);
            m_Writer.WriteName("client");
            m_Writer.Write(client);
            return EndWithSettings(gestures, sensitivity);
        }

        public ArraySegment<byte> Configure(IReadOnlyList<string> gestures, double sensitivity)
        {
            Begin("configure", 1 + Count(gestures != null));
            return EndWithSettings(gestures, sensitivity);
        }

        public ArraySegment<byte> Frame(HandFrame frame, long? ack)
        {
            Begin("frame", 1 + CountKeys(frame.left) + CountKeys(frame.right) + Count(frame.head.HasValue) + Count(ack.HasValue));
            m_Writer.WriteName("time");
            m_Writer.Write(frame.time);
            WriteHand(frame.left, "left", "left_system");
            WriteHand(frame.right, "right", "right_system");
            if (frame.head.HasValue)
                WriteHead(frame.head.Value);
            return EndWithAck(ack);
        }

        public ArraySegment<byte> Finish(long? ack)
        {
            Begin("finish", Count(ack.HasValue));
            return EndWithAck(ack);
        }

        public ArraySegment<byte> Recenter() => Bare("recenter");

        public ArraySegment<byte> Heartbeat() => Bare("heartbeat");

        public ArraySegment<byte> Bye() => Bare("bye");

        static int Count(bool present) => present ? 1 : 0;

        static int CountKeys(TrackedHand hand) => Count(hand.isTracked) + Count(hand.systemGesture);

        ArraySegment<byte> Bare(string type)
        {
            Begin(type, 0);
            return m_Writer.written;
        }

        void Begin(string type, int otherKeys)
        {
            m_Writer.Clear();
            m_Writer.WriteMapHeader(1 + otherKeys);
            m_Writer.WriteName("type");
            m_Writer.WriteName(type);
        }

        ArraySegment<byte> EndWithSettings(IReadOnlyList<string> gestures, double sensitivity)
        {
            if (gestures != null)
            {
                m_Writer.WriteName("gestures");
                m_Writer.WriteArrayHeader(gestures.Count);
                foreach (var gesture in gestures)
                    m_Writer.Write(gesture);
            }
            m_Writer.WriteName("sensitivity");
            m_Writer.Write(sensitivity);
            return m_Writer.written;
        }

        ArraySegment<byte> EndWithAck(long? ack)
        {
            if (ack.HasValue)
            {
                m_Writer.WriteName("ack");
                m_Writer.Write(ack.Value);
            }
            return m_Writer.written;
        }

        void WriteHand(TrackedHand hand, string jointsKey, string systemKey)
        {
            if (hand.isTracked)
            {
                for (var i = 0; i < HandJoints.Count; i++)
                    Pack(Axes.Flip(hand[(HandJoint)i]), 3 * i);
                m_Writer.WriteName(jointsKey);
                m_Writer.WritePacked(m_Floats, 3 * HandJoints.Count);
            }
            if (hand.systemGesture)
            {
                m_Writer.WriteName(systemKey);
                m_Writer.Write(true);
            }
        }

        void WriteHead(in Placement head)
        {
            var rotation = Axes.Flip(head.rotation);
            Pack(Axes.Flip(head.position), 0);
            Pack(new Vector3(rotation.X, rotation.Y, rotation.Z), 3);
            m_Floats[6] = rotation.W;
            m_Writer.WriteName("head");
            m_Writer.WritePacked(m_Floats, 7);
        }

        void Pack(Vector3 value, int index)
        {
            m_Floats[index] = value.X;
            m_Floats[index + 1] = value.Y;
            m_Floats[index + 2] = value.Z;
        }
    }
}
