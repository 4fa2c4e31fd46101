"""The built-in gestures, and what a mirror does to a name."""

import re

POSES = ("thumbs_up", "two", "three", "four", "ok", "menu")
MOTIONS = (
    *("swipe_left", "swipe_right", "circle", "draw_v", "draw_x", "fist"),
    *("pinch", "wag", "wave", "knob", "tap", "expand"),
)
BUILT_IN = POSES + MOTIONS

# Shapes drawn with the index finger, which people trace in either direction.
DRAWN = ("circle", "draw_v", "draw_x")

_OPPOSITES = {
    "left": "right",
    "right": "left",
    "Left": "Right",
    "Right": "Left",
    "LEFT": "RIGHT",
    "RIGHT": "LEFT",
}
_SIDE_WORD = re.compile(r"(?<![A-Za-z])(?:left|right|LEFT|RIGHT)(?![a-z])|(?:Left|Right)(?![a-z])")


def mirrored(name: str) -> str:
    """The gesture that `name` looks like in a mirror: `swipe_left` gives `swipe_right`."""
    return _SIDE_WORD.sub(lambda word: _OPPOSITES[word[0]], name)
