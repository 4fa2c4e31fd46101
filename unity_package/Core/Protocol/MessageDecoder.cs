using System;
using System.Collections.Generic;
using System.Numerics;

namespace HandCue.Protocol
{
    /// <summary>Decodes the messages that come from the engine, passing over keys and events that it does not know.</summary>
    sealed class MessageDecoder
    {
        readonly MessagePackReader m_Reader = new MessagePackReader();

        /// <summary>Decodes one message and replaces the contents of <paramref name="events"/> with its events.</summary>
        public EngineMessage Decode(ArraySegment<byte> bytes, List<HandEvent> events)
        {
            events.Clear();
            var message = new EngineMessage { type = FindType(bytes) };
            if (!(message.type is "events" or "welcome" or "error" or "verdict" or "offer"))
                return message;

            m_Reader.Reset(bytes);
            for (var keys = m_Reader.ReadMapHeader(); keys > 0; keys--)
            {
                var key = m_Reader.ReadName();
                if (m_Reader.TryReadNil())
                    continue;
                switch (key)
                {
                    case "events": ReadEvents(events); break;
                    case "ack": message.ack = (long)m_Reader.ReadNumber(); break;
                    case "dropped": message.dropped = m_Reader.ReadBool(); break;
                    case "protocol": message.protocol = (int)m_Reader.ReadNumber(); break;
                    case "engine": message.engine = m_Reader.ReadString(); break;
                    case "gestures": message.gestures = ReadStrings(); break;
                    case "features": message.features = ReadStrings(); break;
                    case "inspector": message.inspector = m_Reader.ReadString(); break;
                    case "code": message.code = m_Reader.ReadString(); break;
                    case "message": message.message = m_Reader.ReadString(); break;
                    case "name": message.name = m_Reader.ReadString(); break;
                    case "file": message.file = m_Reader.ReadString(); break;
                    case "summary": message.summary = m_Reader.ReadString(); break;
                    case "warnings": message.warnings = ReadStrings(); break;
                    default: m_Reader.Skip(); break;
                }
            }
            return message;
        }

        // The type comes first because a message of an unknown type may give a known key another meaning.
        string FindType(ArraySegment<byte> bytes)
        {
            m_Reader.Reset(bytes);
            for (var keys = m_Reader.ReadMapHeader(); keys > 0; keys--)
            {
                if (m_Reader.ReadName() == "type")
                    return m_Reader.ReadName();
                m_Reader.Skip();
            }
            throw new ProtocolException("a message had no type");
        }

        string[] ReadStrings()
        {
            var strings = new string[m_Reader.ReadArrayHeader()];
            for (var i = 0; i < strings.Length; i++)
                strings[i] = m_Reader.ReadString();
            return strings;
        }

        void ReadEvents(List<HandEvent> events)
        {
            for (var count = m_Reader.ReadArrayHeader(); count > 0; count--)
            {
                if (TryReadEvent(out var handEvent))
                    events.Add(handEvent);
            }
        }

        bool TryReadEvent(out HandEvent handEvent)
        {
            handEvent = new HandEvent { scale = 1f };
            HandEventKind? kind = null;
            HandEventPhase? phase = null;
            for (var keys = m_Reader.ReadMapHeader(); keys > 0; keys--)
            {
                var key = m_Reader.ReadName();
                if (m_Reader.TryReadNil())
                    continue;
                switch (key)
                {
                    case "kind": kind = ToKind(m_Reader.ReadName()); break;
                    case "phase": phase = ToPhase(m_Reader.ReadName()); break;
                    case "name": handEvent.name = m_Reader.ReadName(); break;
                    case "hand": handEvent.hand = ToSide(m_Reader.ReadName()); break;
                    case "time": handEvent.time = ReadFinite(); break;
                    case "start": handEvent.start = ReadFinite(); break;
                    case "end": handEvent.end = ReadFinite(); break;
                    case "confidence": handEvent.confidence = (float)ReadFinite(); break;
                    case "strength": handEvent.strength = (float)ReadFinite(); break;
                    case "position": handEvent.position = ReadPosition(); break;
                    case "angle": handEvent.angle = (float)ReadFinite(); break;
                    case "scale": handEvent.scale = (float)ReadFinite(); break;
                    default: m_Reader.Skip(); break;
                }
            }
            handEvent.kind = kind.GetValueOrDefault();
            handEvent.phase = phase.GetValueOrDefault();
            return kind.HasValue && phase.HasValue && handEvent.name != null;
        }

        Vector3 ReadPosition()
        {
            if (m_Reader.ReadArrayHeader() != 3)
                throw new ProtocolException("a position did not have three numbers");
            return Axes.Flip(new Vector3((float)ReadFinite(), (float)ReadFinite(), (float)ReadFinite()));
        }

        // One NaN would stay in a Transform for good.
        double ReadFinite()
        {
            var value = m_Reader.ReadNumber();
            return float.IsFinite((float)value) ? value : throw new ProtocolException("an event held a number that is not finite");
        }

        static HandEventKind? ToKind(string name) => name switch
        {
            "gesture" => HandEventKind.Gesture,
            "grab" => HandEventKind.Grab,
            "rotate" => HandEventKind.Rotate,
            _ => null,
        };

        static HandEventPhase? ToPhase(string name) => name switch
        {
            "started" => HandEventPhase.Started,
            "updated" => HandEventPhase.Updated,
            "performed" => HandEventPhase.Performed,
            "ended" => HandEventPhase.Ended,
            "cancelled" => HandEventPhase.Cancelled,
            _ => null,
        };

        static HandSide ToSide(string name) => name switch
        {
            "left" => HandSide.Left,
            "right" => HandSide.Right,
            "both" => HandSide.Both,
            _ => HandSide.Unknown,
        };
    }
}
