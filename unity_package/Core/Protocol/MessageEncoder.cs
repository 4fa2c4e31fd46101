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
            WriteText("client", client);
            return EndWithSettings(gestures, sensitivity);
        }

        public ArraySegment<byte> Configure(IReadOnlyList<string> gestures, double sensitivity)
        {
            Begin("configure", 1 + Count(gestures != null));
            return EndWithSettings(gestures, sensitivity);
        }

        public ArraySegment<byte> Frame(HandFrame frame, long? ack)
        {
            Begin("frame", CountKeys(frame) + Count(ack.HasValue));
            WriteKeys(frame);
            return EndWithAck(ack);
        }

        public ArraySegment<byte> Image(in Picture picture, long ack)
        {
            Begin("image", 3 + Count(picture.pose.HasValue) + Count(picture.lens.HasValue) + Count(picture.mirrored));
            m_Writer.WriteName("time");
            m_Writer.Write(picture.time);
            m_Writer.WriteName("jpeg");
            m_Writer.Write(picture.jpeg);
            if (picture.pose.HasValue)
                WritePose("pose", picture.pose.Value);
            if (picture.lens.HasValue)
                WriteLens(picture.lens.Value);
            WriteFlag("mirrored", picture.mirrored);
            return EndWithAck(ack);
        }

        public ArraySegment<byte> Teach(string name, IReadOnlyList<IReadOnlyList<HandFrame>> takes, long ack)
        {
            Begin("teach", 3);
            WriteText("name", name);
            m_Writer.WriteName("takes");
            m_Writer.WriteArrayHeader(takes.Count);
            foreach (var take in takes)
            {
                m_Writer.WriteArrayHeader(take.Count);
                foreach (var frame in take)
                {
                    m_Writer.WriteMapHeader(CountKeys(frame));
                    WriteKeys(frame);
                }
            }
            return EndWithAck(ack);
        }

        public ArraySegment<byte> Define(string file, long ack) => WithText("define", "file", file, ack);

        public ArraySegment<byte> Forget(string name, long ack) => WithText("forget", "name", name, ack);

        public ArraySegment<byte> Wrong(string name, long ack) => WithText("wrong", "name", name, ack);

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

        static int CountKeys(HandFrame frame) => 1 + CountKeys(frame.left) + CountKeys(frame.right) + Count(frame.head.HasValue);

        ArraySegment<byte> WithText(string type, string key, string text, long ack)
        {
            Begin(type, 1 + Count(text != null));
            if (text != null)
                WriteText(key, text);
            return EndWithAck(ack);
        }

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

        void WriteText(string key, string text)
        {
            m_Writer.WriteName(key);
            m_Writer.Write(text);
        }

        void WriteFlag(string key, bool isSet)
        {
            if (!isSet)
                return;
            m_Writer.WriteName(key);
            m_Writer.Write(true);
        }

        void WriteKeys(HandFrame frame)
        {
            m_Writer.WriteName("time");
            m_Writer.Write(frame.time);
            WriteHand(frame.left, "left", "left_system");
            WriteHand(frame.right, "right", "right_system");
            if (frame.head.HasValue)
                WritePose("head", frame.head.Value);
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
            WriteFlag(systemKey, hand.systemGesture);
        }

        void WritePose(string key, in Placement pose)
        {
            var rotation = Axes.Flip(pose.rotation);
            Pack(Axes.Flip(pose.position), 0);
            Pack(new Vector3(rotation.X, rotation.Y, rotation.Z), 3);
            m_Floats[6] = rotation.W;
            m_Writer.WriteName(key);
            m_Writer.WritePacked(m_Floats, 7);
        }

        void WriteLens(in Lens lens)
        {
            lens.focalLength.CopyTo(m_Floats, 0);
            lens.centre.CopyTo(m_Floats, 2);
            m_Writer.WriteName("lens");
            m_Writer.WritePacked(m_Floats, 4);
        }

        void Pack(Vector3 value, int index)
        {
            m_Floats[index] = value.X;
            m_Floats[index + 1] = value.Y;
            m_Floats[index + 2] = value.Z;
        }
    }
}
