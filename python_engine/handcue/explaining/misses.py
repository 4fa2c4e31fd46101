"""The reasons why a gesture did not fire, in words. docs/inspector.md lists them."""

from typing import Literal, NamedTuple

from handcue.events import Hand

Reason = Literal[
    "disabled",
    "tracking_lost",
    "system_gesture",
    "recentered",
    "detector_slept",
    "unrecognised",
    "outranked",
    "counter_example",
    "continued",
    "limits",
    "cut_off",
    "too_brief",
    "low_confidence",
    "unfinished",
]

_WORDS: dict[Reason, str] = {
    "disabled": "It is not enabled. Add it to --only, or to the gestures that the client asks for.",
    "tracking_lost": "Tracking was lost{detail}. Keep the hand in view, from just before a gesture.",
    "system_gesture": "The hand was making the headset's system gesture, which silences it.",
    "recentered": "The tracking origin moved, which starts every gesture afresh.",
    "detector_slept": "The detector slept{detail}. If that was a gesture, make it bolder, or teach it.",
    "unrecognised": "The hand moved, but like no known gesture. If that was one, teach it.",
    "outranked": "Another gesture won{detail}.",
    "counter_example": "It matched one of its counter-examples better than its takes.",
    "continued": "It ran on from the gesture before it. Relax the hand between the two.",
    "limits": "It matched, but outside the duration, travel or heading that its file allows.",
    "cut_off": "The stream ended before the engine was sure.",
    "too_brief": "It was too brief{detail}. Keep it up for longer, or raise the sensitivity.",
    "low_confidence": "The confidence peaked at {detail}.",
    "unfinished": "It began but was not completed{detail}.",
}


class Miss(NamedTuple):
    """A gesture that nearly fired. With no `name`, a stretch in which the engine saw none."""

    name: str | None
    hand: Hand | None
    start: float
    end: float
    reason: Reason
    text: str
    peak: float | None = None
    threshold: float | None = None


def words(reason: Reason, detail: str = "") -> str:
    return _WORDS[reason].format(detail=detail)
