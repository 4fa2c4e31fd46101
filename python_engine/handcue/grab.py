"""Pinch and fist grabs, decided from each frame's joints with no model."""

from dataclasses import dataclass
from math import dist

from handcue.events import Event, Phase
from handcue.frames import Side
from handcue.palm import (
    INDEX,
    INDEX_TIP,
    LITTLE,
    MIDDLE,
    RING,
    THUMB_TIP,
    WRIST,
    Palm,
    Points,
    Vector,
    between,
)

# Each measure is scaled from its closed value (strength 1) to its open one (strength 0). Gaps are in
# palm lengths; a finger's reach is its tip's distance from the wrist over its knuckle's.
_PINCH_GAP = (0.10, 0.90)
_FIST_THUMB_GAP = (0.30, 1.20)
_FIST_REACH = (1.40, 2.10)
_CLOSED, _OPEN = 0.82, 0.55  # strengths; between them a hand stays as it is
_CURLED_REACH = 1.15  # a thumb on an index finger curled this far makes a fist, not a pinch
_CLOSE_SECONDS = {"pinch": 0.04, "fist": 0.12}  # a thumbs-up often passes through a fist
_OPEN_SECONDS = 0.04


def _strength(value: float, span: tuple[float, float]) -> float:
    return (span[1] - value) / (span[1] - span[0])


def closure(points: Points) -> tuple[str, float]:
    """The grip that the hand is nearest to, and its strength before clipping."""
    wrist, thumb = points[WRIST], points[THUMB_TIP]
    palm = dist(wrist, points[MIDDLE])
    pinch = _strength(dist(thumb, points[INDEX_TIP]) / palm, _PINCH_GAP)
    reach = dist(wrist, points[INDEX_TIP]) / (dist(wrist, points[INDEX]) or palm)
    if _strength(reach, _FIST_REACH) < _OPEN:
        return "pinch", pinch
    for knuckle in (MIDDLE, RING, LITTLE):
        reach = max(reach, dist(wrist, points[knuckle + 3]) / (dist(wrist, points[knuckle]) or palm))
    # A fist's thumb lies on the fingers. One that stands up makes a thumbs-up.
    thumb_gap = min(dist(thumb, points[joint]) for joint in (INDEX + 2, MIDDLE + 1, MIDDLE + 2)) / palm
    fist = min(_strength(reach, _FIST_REACH), _strength(thumb_gap, _FIST_THUMB_GAP))
    return "pinch" if reach > _CURLED_REACH and pinch >= min(fist, _OPEN) else "fist", max(pinch, fist)


@dataclass(slots=True)
class Hold:
    """A grab in progress. Its anchor is fixed in the palm's frame, so opening fingers do not drag it."""

    name: str
    start: float
    offset: Vector
    palm: Palm
    position: Vector
    strength: float


class Grab:
    """One hand's grab, with hysteresis in strength and a debounce in time."""

    def __init__(self, side: Side) -> None:
        self.hold: Hold | None = None
        self._side = side
        self._changing_since: float | None = None
        self._armed = True

    def feed(self, time: float, points: Points, events: list[Event]) -> None:
        name, strength = closure(points)
        hold = self.hold
        self._armed = self._armed or strength < _OPEN
        if not (strength < _OPEN if hold else strength > _CLOSED and self._armed):
            self._changing_since = None
        elif self._changing_since is None:
            self._changing_since = time
        changing_for = -1.0 if self._changing_since is None else time - self._changing_since

        if hold:
            hold.palm = Palm.of(points)
            hold.position = hold.palm.to_world(hold.offset)
            hold.strength = min(1.0, max(0.0, strength))
            self._report(hold, "ended" if changing_for >= _OPEN_SECONDS else "updated", time, events)
        elif changing_for >= _CLOSE_SECONDS[name]:
            palm = Palm.of(points)
            ends = (THUMB_TIP, INDEX_TIP) if name == "pinch" else (MIDDLE, MIDDLE + 3)
            anchor = between(points[ends[0]], points[ends[1]])
            hold = Hold(name, time - changing_for, palm.to_local(anchor), palm, anchor, min(1.0, strength))
            self._report(hold, "started", time, events)

    def cancel(self, time: float, events: list[Event], *, until_opened: bool) -> None:
        """Give up any hold. With `until_opened`, a hand that is still closed does not grab again."""
        self._changing_since, self._armed = None, not until_opened
        if self.hold:
            self._report(self.hold, "cancelled", time, events)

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
