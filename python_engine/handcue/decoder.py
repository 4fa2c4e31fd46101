"""Turns one hand's scores, step by step, into gesture events."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from handcue.events import Event, Phase
from handcue.frames import Side
from handcue.model import AGE, NO_GESTURE, Card
from handcue.vocabulary import POSES, mirrored

Ruling = Literal["fire", "wait", "drop"]
Hush = Literal["disabled", "system_gesture", "continued", "tracking_lost", "outranked"]

_LONGEST_WAIT = 4.0  # seconds from its start that a gesture waits for the referee
_SETTLE_SECONDS = 0.3  # joints are not trusted for this long after an interruption
_ABSENCE_SECONDS = 3.0  # a hand lost for longer has finished what it was doing
_RESUME_SECONDS = 1.2  # a gesture seen again this soon after one is the same gesture, still held


@dataclass(slots=True)
class _Sighting:
    """One class that the model keeps naming."""

    index: int
    name: str | None  # None: followed like any other, so that it cannot fire late, but never reported
    seen: float
    start: float = 0.0
    weight: float = 0.0
    confidence: float = 0.0
    evidence: float = 0.0
    hush: Hush | None = None  # why it has no name

    def observe(self, time: float, probability: float, age: float) -> None:
        """Refine the start. Estimates made while the gesture was young count most."""
        weight = probability / (max(age, 0.0) + 0.4) ** 2
        self.weight += weight
        self.start += (time - max(age, 0.0) - self.start) * weight / self.weight
        self.confidence, self.seen = max(self.confidence, probability), time


class Decoder:
    """A cumulative test on the leading class: a clear gesture fires at once, a doubtful one waits."""

    def __init__(self, side: Side, card: Card) -> None:
        self.side, self.rate, self._rule = side, card.rate, card.rule
        self.names = [mirrored(name) if side == "left" else name for name in card.classes]
        self._guess: _Sighting | None = None
        self._held: _Sighting | None = None
        self._last: _Sighting | None = None
        self.trusted_from = self._earliest = self._last_end = -math.inf
        self._asleep_at, self._after_system = 0.0, False
        # Asked, with a gesture's start and whether it is a pose, before that gesture fires.
        self.referee: Callable[[float, bool], Ruling] | None = None
        self.configure(frozenset(card.gestures), 0.5)

    def configure(self, enabled: frozenset[str], sensitivity: float) -> None:
        rule, strictness = self._rule, 1 - 2 * sensitivity
        self._enabled = enabled
        self._threshold = _log_odds(rule.threshold) + 1.2 * strictness
        self._needed = [
            (rule.pose_evidence if name in POSES else rule.motion_evidence) * 2**strictness
            for name in self.names
        ]

    @property
    def threshold(self) -> float:
        """The probability above which evidence grows, at the present sensitivity."""
        odds = math.exp(self._threshold)
        return (1.01 * odds - 0.01) / (1 + odds)

    def followed(self) -> dict[str, tuple[float, Hush | None]]:
        """The guess and the gesture being held: its share of the evidence needed, and what hushes it."""
        return {
            self.names[each.index]: (min(1.0, each.evidence / self._needed[each.index]), each.hush)
            for each in (self._held, self._guess)
            if each
        }

    def begin(self, time: float, *, interrupted: bool, after_system: bool = False) -> None:
        """A hand's steps start. After an interruption, what it was already doing is no command."""
        self._earliest, self._asleep_at, self._after_system = time, time, after_system
        self.trusted_from = time + _SETTLE_SECONDS if interrupted else -math.inf

    def step(self, time: float, scores: list[float], now: float, events: list[Event]) -> None:
        """Take the scores of the step at `time`, which the frame at `now` completed."""
        held, guess = self._held, self._guess
        if not any(scores):
            self._asleep_at = time
            if not (held or guess):
                return
        elif not scores[AGE]:  # the paper's model gives no age: its gesture begins where its recognizer woke
            scores[AGE] = time - self._asleep_at
        if held and scores[held.index] >= self._rule.release:
            held.observe(time, scores[held.index], scores[AGE])
        elif held and time - held.seen > self._rule.patience:
            self._end(held.seen - self._rule.lag, now, events)

        if guess and guess.evidence >= self._needed[guess.index]:
            if scores[guess.index] >= self._rule.release:
                guess.observe(time, scores[guess.index], scores[AGE])
        else:
            self._deliberate(time, scores, now, events)
        if self._guess and self._guess.evidence >= self._needed[self._guess.index]:
            self._fire(self._guess, now, events, patient=time - self._guess.start < _LONGEST_WAIT)

    def settle(self, now: float, events: list[Event], *, trusted: bool = False) -> None:
        """The hand's steps stop: end what was performed, and take back what was only a guess.

        A `trusted` stop is the end of a recording, which may be cut close. Half the evidence then fires
        a motion.
        """
        guess = self._guess
        if (
            guess
            and trusted
            and guess.evidence >= self._needed[guess.index] * (1 if guess.name in POSES else 0.5)
        ):
            self._fire(guess, now, events, patient=False)
        self._cancel(now, events)
        if self._held:
            self._end(self._held.seen, now, events)

    def _deliberate(self, time: float, scores: list[float], now: float, events: list[Event]) -> None:
        guess = self._guess
        if guess:
            self._weigh(guess, time, scores)
        best = max(scores[:NO_GESTURE])
        leader = scores.index(best)
        rival = _log_odds(best) > self._threshold and not (guess and guess.index == leader)
        if guess and (rival or guess.evidence < 0):
            self._cancel(now, events)
        if rival and time >= self.trusted_from and not (self._held and self._held.index == leader):
            self._guess = self._sight(leader, time, scores)
            self._report(self._guess, "started", now, events)

    def _fire(self, guess: _Sighting, now: float, events: list[Event], *, patient: bool) -> None:
        ruling = self.referee(guess.start, guess.name in POSES) if self.referee and guess.name else "fire"
        if ruling == "wait" and patient:
            return
        if ruling == "drop":
            self._report(guess, "cancelled", now, events)
            guess.name, guess.hush = None, "outranked"
        self._end(guess.start, now, events)
        self._held, self._guess = guess, None
        self._report(guess, "performed", now, events)

    def _sight(self, index: int, time: float, scores: list[float]) -> _Sighting:
        name = self.names[index]
        sighting = _Sighting(index, name, time)
        self._weigh(sighting, time, scores)
        last = self._last if self._last and self._last.index == index else None
        lingering = self._after_system or (last and self._earliest - last.seen < _ABSENCE_SECONDS)
        if name not in self._enabled:
            sighting.hush = "disabled"
        elif lingering and time - self.trusted_from < _RESUME_SECONDS:
            sighting.hush = "system_gesture" if self._after_system else "tracking_lost"
        elif last and sighting.start < self._last_end:  # the model wavered in the middle of one gesture
            sighting.hush = "continued"
        elif name not in POSES and sighting.start < self.trusted_from - _SETTLE_SECONDS / 2:
            sighting.hush = "tracking_lost"
        if sighting.hush:
            sighting.name = None
        return sighting

    def _weigh(self, guess: _Sighting, time: float, scores: list[float]) -> None:
        probability = scores[guess.index]
        guess.evidence += (_log_odds(probability) - self._threshold) / self.rate
        if probability > 0:
            guess.observe(time, probability, scores[AGE])

    def _cancel(self, now: float, events: list[Event]) -> None:
        if self._guess:
            self._report(self._guess, "cancelled", now, events)
            self._guess = None

    def _end(self, end: float, now: float, events: list[Event]) -> None:
        if self._held:
            self._last_end = min(now, max(end, self._held.start + 0.1, self._earliest))
            self._report(self._held, "ended", now, events, self._last_end)
            self._last, self._held = self._held, None

    def _report(
        self, sighting: _Sighting, phase: Phase, now: float, events: list[Event], end: float | None = None
    ) -> None:
        if sighting.name:
            start = min(now, max(sighting.start - self._rule.lead, self._earliest))
            events.append(
                Event("gesture", sighting.name, phase, self.side, now, start, end, sighting.confidence)
            )


def _log_odds(probability: float) -> float:
    return math.log((probability + 0.01) / (1.01 - probability))
