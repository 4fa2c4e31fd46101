using System.Numerics;

namespace HandCue.Tests
{
    /// <summary>Plays both the hands and the engine for a session that has no connection.</summary>
    sealed class Stage
    {
        public const double FrameSeconds = 0.01;

        public Stage(Session session = null) => this.session = session ?? new Session();

        public Session session { get; }

        public HandFrame frame => session.frame;

        public T Add<T>(T target) where T : GrabTarget
        {
            session.grabbing.Add(target);
            return target;
        }

        public void Step(int frames = 1)
        {
            for (var i = 0; i < frames; i++)
            {
                frame.time += FrameSeconds;
                session.Stream();
            }
        }

        public void Move(HandSide side, Vector3 pinch, Quaternion? rotation = null)
        {
            Fakes.Pose(frame[side], pinch, rotation);
            Step();
        }

        public void Grab(HandSide side, Vector3 pinch, string shape = Gestures.Pinch)
        {
            Move(side, pinch);
            var grab = Fakes.Event(HandEventKind.Grab, shape, HandEventPhase.Started, side, frame.time);
            grab.position = pinch;
            session.Route(grab);
        }

        public void Release(HandSide side, HandEventPhase phase = HandEventPhase.Ended, double secondsAgo = 0) =>
            session.Route(Fakes.Event(HandEventKind.Grab, Gestures.Pinch, phase, side, frame.time - secondsAgo));

        public void Rotate(HandSide side, float angle, HandEventPhase phase = HandEventPhase.Updated)
        {
            var rotation = Fakes.Event(HandEventKind.Rotate, Gestures.Pinch, phase, side, frame.time);
            rotation.angle = angle;
            session.Route(rotation);
        }

        public void Gesture(string name, HandEventPhase phase, HandSide side = HandSide.Right, double startedAgo = 0)
        {
            var gesture = Fakes.Event(HandEventKind.Gesture, name, phase, side, frame.time);
            gesture.start -= startedAgo;
            session.Route(gesture);
        }

        public void Perform(string name, HandSide side = HandSide.Right, double startedAgo = 0)
        {
            foreach (var phase in new[] { HandEventPhase.Started, HandEventPhase.Performed, HandEventPhase.Ended })
                Gesture(name, phase, side, startedAgo);
        }
    }
}
