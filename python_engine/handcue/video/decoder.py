"""Turns the causal network's scores, step by step, into gesture events."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from handcue.events import Event, Phase

NO_GESTURE, COMPLETE = -2, -1  # places in a row of scores

_THRESHOLD = 0.5  # a gesture fires once the probability that it has been completed stays above this
_SURE_STEPS = 2  # for this long, which a pause at a corner rarely does
_CERTAIN = 0.9  # or at once above this
_GUESS = 0.5  # it is `started` above this probability, complete or not
_RELEASE = 0.25  # and let go below this one
_SWEEP = 0.2  # of the view: if the camera turns further during a movement, that was the head's
_LAG_STEPS = 2  # a movement begins this long before the model notices it


@dataclass(slots=True)
class _Sighting:
    index: int
    reported: bool  # a disabled gesture is followed like any other, so that it cannot fire late
    start: float
    confidence: float
    sure_steps: int = 0
    end: float = 0.0

    @property
    def performed(self) -> bool:
        return self.sure_steps >= _SURE_STEPS


class VideoDecoder:
    """A stroke may open a longer gesture, so nothing fires until the model finds it complete."""

    def __init__(self, gestures: tuple[str, ...]) -> None:
        self._gestures = gestures
        self._sighting: _Sighting | None = None
        self._idle_until: float | None = None
        self._idle_gazes: deque[Sequence[float]] = deque(maxlen=_LAG_STEPS + 1)
        self._swept = False
        self.configure(frozenset(gestures), 0.5)

    def configure(self, enabled: frozenset[str], sensitivity: float) -> None:
        self._enabled, self._threshold = enabled, _THRESHOLD + 0.5 * (0.5 - sensitivity)

    def step(self, time: float, scores: list[float], gaze: Sequence[float] = ()) -> list[Event]:
        """`gaze` is where the camera points, in views."""
        idle = scores[NO_GESTURE] > 1 - _RELEASE
        if idle or not self._idle_gazes:
            self._idle_gazes.append(gaze)
        self._swept = not idle and (self._swept or math.dist(gaze, self._idle_gazes[0]) > _SWEEP)
        if self._swept:
            return self._close(time)

        events: list[Event] = []
        best = max(scores[:NO_GESTURE])
        leader, complete = scores.index(best), best * scores[COMPLETE] > self._threshold
        clear = complete or best > _GUESS
        if self._sighting and self._sighting.performed:
            # Whatever the model calls it now, a movement that is still complete is the same one.
            if (1 - scores[NO_GESTURE]) * scores[COMPLETE] >= _RELEASE:
                return events
            events += self._close(time)
            self._idle_until = time
            self._idle_gazes.extend([gaze] * (_LAG_STEPS + 1))
        elif self._sighting and (leader != self._sighting.index if clear else best < _RELEASE):
            events += self._close(time)

        if self._idle_until is None or idle:
            self._idle_until = time
        if clear and not self._sighting:
            self._sighting = _Sighting(
                leader, self._gestures[leader] in self._enabled, self._idle_until, best
            )
            events += self._report("started", time)
        if sighting := self._sighting:
            if not sighting.sure_steps:
                sighting.end = time
            gain = _SURE_STEPS if best * scores[COMPLETE] > _CERTAIN else 1
            sighting.sure_steps = sighting.sure_steps + gain if complete else 0
            if sighting.performed:
                events += self._fire(sighting, time, best)
        return events

    def settle(self, time: float) -> list[Event]:
        """End what was performed, and take back what was only a guess."""
        self._idle_until, self._swept = None, False
        self._idle_gazes.clear()
        return self._close(time)

    def _fire(self, sighting: _Sighting, time: float, confidence: float) -> list[Event]:
        sighting.confidence = confidence
        if self._gestures[sighting.index] in self._enabled:
            return self._report("performed", time)
        events = self._report("cancelled", time)
        sighting.reported = False
        return events

    def _close(self, time: float) -> list[Event]:
        events = self._report("ended" if self._sighting and self._sighting.performed else "cancelled", time)
        self._sighting = None
        return events

    def _report(self, phase: Phase, time: float) -> list[Event]:
        seen = self._sighting
        if not (seen and seen.reported):
            return []
        name, end = self._gestures[seen.index], seen.end if phase == "ended" else None
        return [Event("gesture", name, phase, None, time, seen.start, end, seen.confidence)]
