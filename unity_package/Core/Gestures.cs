using System.Collections.Generic;

namespace HandCue
{
    /// <summary>The names of the built-in gestures. Their counterpart is the engine's vocabulary.py.</summary>
    public static class Gestures
    {
        public const string ThumbsUp = "thumbs_up";
        public const string Two = "two";
        public const string Three = "three";
        public const string Four = "four";
        public const string Ok = "ok";
        public const string Menu = "menu";
        public const string SwipeLeft = "swipe_left";
        public const string SwipeRight = "swipe_right";
        public const string Circle = "circle";
        public const string DrawV = "draw_v";
        public const string DrawX = "draw_x";
        public const string Fist = "fist";
        public const string Pinch = "pinch";
        public const string Wag = "wag";
        public const string Wave = "wave";
        public const string Knob = "knob";
        public const string Tap = "tap";
        public const string Expand = "expand";

        /// <summary>The held poses, then the motions.</summary>
        public static IReadOnlyList<string> builtIn { get; } = new[]
        {
            ThumbsUp, Two, Three, Four, Ok, Menu,
            SwipeLeft, SwipeRight, Circle, DrawV, DrawX, Fist, Pinch, Wag, Wave, Knob, Tap, Expand,
        };
    }
}
