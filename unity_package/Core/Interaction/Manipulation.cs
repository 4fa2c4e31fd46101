using System;
using System.Numerics;

namespace HandCue
{
    /// <summary>A choice among the world's axes.</summary>
    [Flags]
    public enum WorldAxes
    {
        None = 0,
        X = 1,
        Y = 2,
        Z = 4,
        All = X | Y | Z,
    }

    /// <summary>Moves and turns a body with one hand, and turns and scales it with two.</summary>
    public sealed class Manipulation : GrabTarget
    {
        // Nearer than this, the line between two hands is mostly jitter.
        const float k_MinSpan = 0.03f;

        readonly MotionHistory m_History = new MotionHistory();
        Placement m_Start;
        Vector3 m_StartPivot;
        float m_StartSpan;
        Quaternion m_Turn;
        Vector3 m_LastSpan;
        Quaternion m_LastFirst, m_LastSecond;

        public Manipulation(IBody body) : base(body) { }

        public WorldAxes moveAxes { get; set; } = WorldAxes.All;

        public WorldAxes rotateAxes { get; set; } = WorldAxes.All;

        /// <summary>Whether a second hand joins in to turn and scale. Otherwise it takes the body over.</summary>
        public bool twoHanded { get; set; } = true;

        /// <summary>The smallest size, as a multiple of the original.</summary>
        public float minScale { get; set; } = 0.25f;

        /// <summary>The largest size, as a multiple of the original.</summary>
        public float maxScale { get; set; } = 4f;

        /// <summary>Metres per second when it was last let go; zero if the hand or the connection was lost.</summary>
        public Vector3 releaseVelocity { get; private set; }

        /// <summary>Radians per second about each world axis when it was last let go.</summary>
        public Vector3 releaseAngularVelocity { get; private set; }

        protected override bool takesTwoHands => twoHanded;

        // With one hand, first and second are the same.
        Grip first => grips[0];

        Grip second => grips[grips.Count - 1];

        Vector3 pivot => (first.anchor + second.anchor) * 0.5f;

        Vector3 span => second.anchor - first.anchor;

        protected override void OnGripsChanged()
        {
            if (state != GrabState.Held)
                m_History.Clear();
            m_Start = body.placement;
            m_StartPivot = pivot;
            m_StartSpan = MathF.Max(span.Length(), k_MinSpan);
            m_Turn = Quaternion.Identity;
            RememberHands();
        }

        protected internal override void OnGripJumped() => OnGripsChanged();

        protected internal override void Follow(double time, bool recentered)
        {
            m_Turn = Quaternion.Normalize(TurnSinceLastFrame() * m_Turn);
            RememberHands();

            var turn = LimitTurn(m_Turn);
            var scale = LimitScale(m_Start.scale * MathF.Max(span.Length(), k_MinSpan) / m_StartSpan);
            var position = pivot + Vector3.Transform((m_Start.position - m_StartPivot) * (scale / m_Start.scale), turn);
            var placement = new Placement(
                m_Start.position + (position - m_Start.position) * Mask(moveAxes), turn * m_Start.rotation, scale);
            body.placement = placement;

            if (recentered)
                m_History.Clear();
            if (first.isTracked && second.isTracked)
                m_History.Add(time, placement);
        }

        protected override void OnLetGo(double? releaseTime)
        {
            (releaseVelocity, releaseAngularVelocity) = releaseTime.HasValue ? m_History.VelocitiesAt(releaseTime.Value) : default;
        }

        void RememberHands()
        {
            m_LastSpan = span;
            m_LastFirst = first.palm.rotation;
            m_LastSecond = second.palm.rotation;
        }

        // Turning is summed frame by frame, so that two hands can take the body past half a turn without it flipping.
        Quaternion TurnSinceLastFrame()
        {
            var firstTurn = Rotations.Difference(m_LastFirst, first.palm.rotation);
            if (grips.Count == 1)
                return firstTurn;
            var line = span;
            if (line.Length() < k_MinSpan || m_LastSpan.Length() < k_MinSpan)
                return Quaternion.Identity;

            line = Vector3.Normalize(line);
            var secondTurn = Rotations.Difference(m_LastSecond, second.palm.rotation);
            var roll = 0.5f * (Rotations.TwistAngle(firstTurn, line) + Rotations.TwistAngle(secondTurn, line));
            return Quaternion.CreateFromAxisAngle(line, roll) * Rotations.Between(Vector3.Normalize(m_LastSpan), line);
        }

        Quaternion LimitTurn(Quaternion turn) => (rotateAxes & WorldAxes.All) switch
        {
            WorldAxes.All => turn,
            WorldAxes.None => Quaternion.Identity,
            WorldAxes.X or WorldAxes.Y or WorldAxes.Z => Rotations.Twist(turn, Mask(rotateAxes & WorldAxes.All)),
            _ => Rotations.Difference(Rotations.Twist(turn, Mask(~rotateAxes)), turn),
        };

        // A body that is already outside the limits keeps its size instead of jumping into them.
        float LimitScale(float scale) =>
            Math.Clamp(scale, MathF.Min(minScale, m_Start.scale), MathF.Max(maxScale, m_Start.scale));

        static Vector3 Mask(WorldAxes axes) => new Vector3((int)axes & 1, ((int)axes >> 1) & 1, ((int)axes >> 2) & 1);
    }
}
