"""Pinch and fist grabs, decided from each frame's joints with no model."""

from dataclasses import dataclass
from math import dist, inf

from handcue.events import Event, Phase
from handcue.frames import Side
from handcue.palm import (
    INDEX,
    INDEX_TIP,
    MIDDLE,
    RING,
    THUMB_TIP,
    WRIST,
    Palm,
    Points,
    Vector,
    between,
)

# Each measure runs from its closed value (strength 1) to its open one (strength 0). Gaps are in palm
# lengths; a finger's reach is its tip's distance from the wrist over its knuckle's.
_PINCH_GAP = (0.12, 0.72)
_FIST_THUMB_GAP = (0.40, 1.20)
_FIST_REACH = (1.52, 2.10)
_CLOSED, _OPEN = 0.85, 0.5  # strengths; between them a hand stays as it is

_CURLED, _FOLDED, _BENT, _STRAIGHT = 1.15, 1.3, 1.66, 1.75  # reaches
_CLENCH_SECONDS = 0.6
_TOUCHING = 0.95  # a pinch this strong is one, whatever the other fingers did
_PINCH_SECONDS, _FIST_SECONDS = 0.04, 0.2  # a thumbs-up often passes through a fist
_OPEN_SECONDS = 0.04


def _strength(value: float, span: tuple[float, float]) -> float:
    return (span[1] - value) / (span[1] - span[0])


def _reach(points: Points, knuckle: int) -> float:
    return dist(points[WRIST], points[knuckle + 3]) / (dist(points[WRIST], points[knuckle]) + 1e-9)


@dataclass(slots=True)
class Hold:
    """A grab in progress. Its anchor is fixed in the palm's frame, so opening fingers do not drag it."""

    name: str
    start: float
    offset: Vector
    palm: Palm
    position: Vector
    strength: float
    seen: float


class Grab:
    """One hand's grab, with hysteresis in strength and a debounce in time."""

    def __init__(self, side: Side) -> None:
        self.hold: Hold | None = None
        self._side = side
        self._changing_since: float | None = None
        self._armed = True
        self._straight_at = -inf

    def feed(self, time: float, points: Points, events: list[Event]) -> None:
        name, strength, debounce = self._closure(time, points)
        hold = self.hold
        self._armed = self._armed or strength < _OPEN
        if not (strength < _OPEN if hold else strength > _CLOSED and self._armed):
            self._changing_since = None
        elif self._changing_since is None:
            self._changing_since = time
        changing_for = -1.0 if self._changing_since is None else time - self._changing_since

        if hold:
            hold.palm, hold.seen = Palm.of(points), time
            hold.position = hold.palm.to_world(hold.offset)
            hold.strength = min(1.0, max(0.0, strength))
            self._report(hold, "ended" if changing_for >= _OPEN_SECONDS else "updated", time, events)
        elif changing_for >= debounce:
            palm = Palm.of(points)
            ends = (THUMB_TIP, INDEX_TIP) if name == "pinch" else (MIDDLE, MIDDLE + 3)
            anchor = between(points[ends[0]], points[ends[1]])
            hold = Hold(
                name, time - changing_for, palm.to_local(anchor), palm, anchor, min(1.0, strength), time
            )
            self._report(hold, "started", time, events)

    def cancel(self, time: float, events: list[Event], *, until_opened: bool) -> None:
        """Give up any hold. With `until_opened`, a hand that is still closed does not grab again."""
        self._changing_since, self._armed = None, not until_opened
        if self.hold:
            self._report(self.hold, "cancelled", time, events)

    def _closure(self, time: float, points: Points) -> tuple[str, float, float]:
        """The grip that the hand is making, its strength before clipping, and how long it must last.

        A loose fist and a pinch over curled fingers look alike. They differ in how they came about: a
        fist's fingers close together, while a pinch leaves the others as they were.
        """
        thumb, palm = points[THUMB_TIP], dist(points[WRIST], points[MIDDLE])
        pinch = _strength(dist(thumb, points[INDEX_TIP]) / palm, _PINCH_GAP)
        others = max(_reach(points, MIDDLE), _reach(points, RING))
        if others > _STRAIGHT:
            self._straight_at = time
            return "pinch", pinch, _PINCH_SECONDS
        index = _reach(points, INDEX)
        reach = max(others, index)
        if self.hold:
            clenched = self.hold.name == "fist"
        else:
            bent = _BENT if pinch < _TOUCHING else _FOLDED
            clenched = others < bent and time - self._straight_at < _CLENCH_SECONDS
        if not (clenched or reach < _CURLED):
            return "pinch", pinch, _PINCH_SECONDS
        if not self.hold and pinch > _TOUCHING and index > _FOLDED:
            return "pinch", pinch, _FIST_SECONDS  # unless the thumb is only brushing past
        # A fist's thumb lies on the fingers. One that stands up makes a thumbs-up.
        gap = min(
            dist(thumb, points[INDEX + 2]), dist(thumb, points[MIDDLE + 1]), dist(thumb, points[MIDDLE + 2])
        )
        fist = min(_strength(reach, _FIST_REACH), _strength(gap / palm, _FIST_THUMB_GAP))
        return "fist", max(pinch, fist), _FIST_SECONDS

    def _report(self, hold: Hold, phase: Phase, time: float, events: list[Event]) -> None:
        end = self._changing_since if phase == "ended" else None
        events.append(
            Event(
                "grab",
                hold.name,
                phase,
                self._side,
                time,
                hold.start,
                end,
                None,
                hold.strength,
                hold.position,
            )
        )
        if phase != "updated":
            self.hold, self._changing_since = hold if phase == "started" else None, None
