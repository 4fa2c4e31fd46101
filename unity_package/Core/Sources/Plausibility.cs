using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace HandCue
{
    /// <summary>Finds the mistakes of docs/recordings.md, which parse well and would give wrong events, as the engine does.</summary>
    static class Plausibility
    {
        const int k_OpeningFrames = 128, k_EnoughFrames = 10;
        const double k_MinPalmMetres = 0.02, k_MaxPalmMetres = 0.4;

        // In palm lengths, toward the back of the hand.
        const float k_ClearlyBehind = 0.08f;

        /// <summary>The likely cause and its remedy, or null.</summary>
        public static string MistakeIn(IReadOnlyList<HandFrame> frames) =>
            WrongClock(frames) ?? WrongHand(frames, HandSide.Left) ?? WrongHand(frames, HandSide.Right);

        static string WrongClock(IReadOnlyList<HandFrame> frames)
        {
            var step = frames.Count < k_EnoughFrames ? 0 : Median(frames.Skip(1).Zip(frames, (next, last) => next.time - last.time).Take(k_OpeningFrames));
            var unit = step == 1 ? "frame numbers" : step < 1000 ? "milliseconds" : "microseconds or ticks";
            return step < 1 ? null : $"frames are {step:G3} apart, so `time` probably holds {unit}. Give it in seconds";
        }

        static string WrongHand(IReadOnlyList<HandFrame> frames, HandSide side)
        {
            var seen = frames.Where(frame => frame[side].isTracked).Take(k_OpeningFrames).ToList();
            if (seen.Count == 0)
                return null;
            var palm = Median(seen.Select(frame => (double)PalmLength(frame[side])));
            if (!(palm >= k_MinPalmMetres && palm <= k_MaxPalmMetres))
                return $"the wrist is {palm:G3} from the middle knuckle, where a hand has about 0.09 m. {UnitRemedy(palm)}";

            var depths = seen.Select(frame => ThumbDepth(frame[side])).ToList();
            var isMirrored = seen.Count >= k_EnoughFrames && Share(depths, depth => depth > 0) >= 0.95 && Share(depths, depth => depth > k_ClearlyBehind) >= 0.5;
            return isMirrored ? $"the {side.ToString().ToLowerInvariant()} hand has the shape of the other, so the file is probably {WhyMirrored(seen, side)}" : null;
        }

        static string UnitRemedy(double palm) => palm switch
        {
            >= 5 and <= 20 => "The file is probably in centimetres: divide positions by 100",
            >= 50 and <= 200 => "The file is probably in millimetres: divide positions by 1000",
            _ => "Give positions in metres, all in tracking space",
        };

        // Both causes mirror a hand, but Unity's axes also put it behind the head.
        static string WhyMirrored(List<HandFrame> seen, HandSide side)
        {
            const string unity = "on Unity's left-handed axes (negate every z, and head_qx and head_qy)";
            const string swapped = "written with its hands swapped (exchange `left` and `right` in the `hand` column)";
            var ahead = seen.Where(frame => frame.head.HasValue).Select(frame => frame.head.Value.inverse.Apply(frame[side][HandJoint.Wrist]).Z).ToList();
            return ahead.Count == 0 ? $"{unity} or {swapped}" : Share(ahead, metres => metres < 0) > 0.5 ? unity : swapped;
        }

        static float PalmLength(TrackedHand hand) => Vector3.Distance(hand[HandJoint.Wrist], hand[HandJoint.MiddleProximal]);

        // How far the thumb's knuckle lies toward the back of the hand. Fingers are no guide: they can bend backwards.
        static float ThumbDepth(TrackedHand hand)
        {
            var wrist = hand[HandJoint.Wrist];
            var back = Vector3.Normalize(Vector3.Cross(hand[HandJoint.IndexProximal] - wrist, hand[HandJoint.LittleProximal] - wrist));
            return Vector3.Dot(hand[HandJoint.ThumbProximal] - wrist, hand.side == HandSide.Right ? back : -back) / PalmLength(hand);
        }

        static double Share(List<float> values, Func<float, bool> holds) => (double)values.Count(holds) / values.Count;

        static double Median(IEnumerable<double> values)
        {
            var sorted = values.OrderBy(value => value).ToList();
            return sorted[sorted.Count / 2];
        }
    }
}
