"""Follows a stream's observations, and finds its near misses and the reason for each."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from handcue.events import Event, Hand
from handcue.explaining.misses import Miss, Reason, words
from handcue.explaining.probe import End, Moment, Observation, Reading, Score
from handcue.frames import SIDES, Frame, Side
from handcue.sampler import GRACE_SECONDS
from handcue.teaching.repertoire import Repertoire

NEAR = 0.4  # of the threshold: a lower confidence is no attempt
_CLOSE = 0.7  # and one above this is explained even if it flickered, or another gesture fired

_LULL_SECONDS = 0.3  # an attempt is over once its confidence has been low for this long
_PATIENCE_SECONDS, _LONGEST_PATIENCE = 1.0, 5.0  # for a gesture that may yet fire and account for it
_FLICKER_SECONDS = 0.1
_GAP_SECONDS, _DROPOUT_SECONDS = 0.16, 3.0  # a hand that is away for longer was put down
_LEAD_SECONDS = 0.8  # the confidence rises this long after a gesture begins
_BRISK_SPEED, _BRISK_SECONDS = 0.25, 0.4
_MEMORY = 256

StageName = Literal["untracked", "system", "detector", "recognizer"]


class Stage(NamedTuple):
    """From `time` on, the deepest stage that is at work on a hand."""

    time: float
    hand: Side
    stage: StageName


Finding = Stage | Miss


class _Gap(NamedTuple):
    hand: Side
    start: float
    end: float
    reason: Reason


@dataclass
class _Attempt:
    """A stretch in which one gesture's confidence was raised, or in which the hand moved unrecognised."""

    name: str | None
    hand: Hand
    taught: bool
    threshold: float
    start: float
    end: float
    peak: float = 0.0
    progress: float | None = None
    hush: Reason | None = None
    last: float = 0.0
    slept: bool = False  # the detector stopped it at its height, rather than after it
    woke: bool = False  # the recognizer saw some of it

    def add(self, time: float, score: Score) -> None:
        self.end, self.peak, self.slept = time, max(self.peak, score.confidence), False
        self.last, self.hush = score.confidence, self.hush or score.hush
        if score.progress is not None:
            self.progress = max(self.progress or 0.0, score.progress)

    def meets(self, hand: Hand | None, start: float, end: float) -> bool:
        shared = hand == self.hand or "both" in (hand, self.hand)
        return shared and start <= self.end and self.start <= end


class Investigator:
    """A near miss is told about a second after it ends, once nothing more can come of it."""

    def __init__(self, repertoire: Callable[[], Repertoire]) -> None:
        self._repertoire = repertoire
        self._forget()

    def take(self, seen: Observation) -> list[Finding]:
        if isinstance(seen, Moment):
            restarted = self.take(End()) if seen.frame.time < self._now else []
            return [*restarted, *self._follow(seen.frame), *self._conclude()]
        if isinstance(seen, Reading):
            return self._read(seen)
        if isinstance(seen, Event):
            return self._hear(seen)
        if isinstance(seen, End):
            found: list[Finding] = [*self._conclude(final=True)]
            found += [
                change for side in self._stages for change in self._enter(self._now + 1e-3, side, "untracked")
            ]
            self._forget()
            return found
        return []

    def _forget(self) -> None:
        self._now = self._began = -math.inf
        self._stages: dict[Side, StageName] = {}
        self._seen: dict[Side, float] = {}
        self._hidden: set[Side] = set()  # by a system gesture, since they were last seen
        self._gaps: deque[_Gap] = deque(maxlen=_MEMORY)
        self._latest: dict[tuple[Hand, str | None], _Attempt] = {}
        self._waiting: list[_Attempt] = []
        self._events: dict[tuple[str, str, Hand | None], Event] = {}  # the latest of whatever is under way
        self._past: deque[Event] = deque(maxlen=_MEMORY)

    def _follow(self, frame: Frame) -> list[Finding]:
        found: list[Finding] = []
        now = self._now = frame.time
        if self._began == -math.inf:
            self._began = now
        for side, system in zip(SIDES, (frame.left_system, frame.right_system), strict=True):
            if frame.recentered:
                self._gaps.append(_Gap(side, now, now, "recentered"))
            if system:
                self._hidden.add(side)
            if frame.hand(side) is None:
                found += self._enter(now, side, "system" if system else "untracked")
                continue
            if gap := self._absence(side):
                self._gaps.append(gap)
                if side in self._seen and GRACE_SECONDS < now - gap.start < _DROPOUT_SECONDS:
                    text = words(gap.reason, f" for {now - gap.start:.2f} s")
                    found.append(Miss(None, side, gap.start, now, gap.reason, text))
            self._seen[side] = now
            self._hidden.discard(side)
            if self._stages.get(side) != "recognizer":
                found += self._enter(now, side, "detector")
        return found

    def _absence(self, side: Side) -> _Gap | None:
        since = self._seen.get(side, self._began)
        if side in self._hidden:
            return _Gap(side, since, self._now, "system_gesture")
        return _Gap(side, since, self._now, "tracking_lost") if self._now - since > _GAP_SECONDS else None

    def _enter(self, time: float, side: Side, stage: StageName) -> list[Finding]:
        changed, self._stages[side] = self._stages.get(side) != stage, stage
        return [Stage(time, side, stage)] if changed else []

    def _read(self, reading: Reading) -> list[Finding]:
        time, hand = reading.time, reading.hand
        raised: dict[str | None, Score] = {
            name: score
            for name, score in reading.scores.items()
            if score.confidence >= NEAR * reading.threshold or score.progress is not None
        }
        if reading.speed > _BRISK_SPEED:
            raised[None] = Score(0.0)
        for name, score in raised.items():
            attempt = self._latest.get((hand, name))
            if not attempt or time - attempt.end > _LULL_SECONDS:
                attempt = _Attempt(name, hand, reading.taught, reading.threshold, time, time)
                self._latest[hand, name] = attempt
                self._waiting.append(attempt)
            attempt.add(time, score)
            attempt.woke |= reading.awake
        if reading.taught or hand == "both":
            return []
        if not reading.awake:
            for attempt in self._waiting:
                if not attempt.taught and attempt.meets(hand, time - _FLICKER_SECONDS, time):
                    attempt.slept = attempt.last >= 0.98 * attempt.peak
        return self._enter(self._now, hand, "recognizer" if reading.awake else "detector")

    def _hear(self, event: Event) -> list[Finding]:
        key = event.kind, event.name, event.hand
        if event.phase not in ("ended", "cancelled"):
            self._events[key] = event
            return []
        self._events.pop(key, None)
        self._past.append(event)
        if event.kind != "gesture" or event.phase == "ended":
            return []
        # A sequence and a video model have no readings, so what they take back is all that can be told.
        sequence = next((each for each in self._repertoire().sequences if each.name == event.name), None)
        if not sequence and event.hand is not None:
            return []
        detail = f": {', '.join(sequence.steps)} must come within {sequence.within:g} s" if sequence else ""
        return [
            Miss(event.name, event.hand, event.start, event.time, "unfinished", words("unfinished", detail))
        ]

    def _conclude(self, *, final: bool = False) -> list[Miss]:
        due = [attempt for attempt in self._waiting if final or self._is_due(attempt)]
        misses = [miss for attempt in due if (miss := self._judge(attempt))]
        if due:
            self._waiting = [attempt for attempt in self._waiting if attempt not in due]
        return misses

    def _is_due(self, attempt: _Attempt) -> bool:
        waited = self._now - attempt.end
        if not _PATIENCE_SECONDS < waited < _LONGEST_PATIENCE:
            return waited > _PATIENCE_SECONDS
        guesses = (
            each for each in self._events.values() if (each.kind, each.phase) == ("gesture", "started")
        )
        return not any(attempt.meets(guess.hand, guess.start, self._now) for guess in guesses)

    def _judge(self, attempt: _Attempt) -> Miss | None:
        name, seconds = attempt.name, attempt.end - attempt.start
        if name is None:
            if seconds < _BRISK_SECONDS or self._is_accounted_for(attempt):
                return None
            why: Reason = "unrecognised" if attempt.woke else "detector_slept"
            return Miss(
                None, attempt.hand, attempt.start, attempt.end, why, words(why, " while the hand moved")
            )
        performed = [each for each in self._around(attempt, 0.0) if _is_performed(each)]
        if any(each.name == name for each in performed):
            return None
        # Gestures that share an opening raise each other's confidence, which is nothing to explain.
        faint = attempt.peak < _CLOSE * attempt.threshold
        if faint and (performed or seconds < _FLICKER_SECONDS or attempt.hush == "disabled"):
            return None
        reason, detail = self._reason(attempt, performed)
        text = words(reason, detail)
        return Miss(
            name, attempt.hand, attempt.start, attempt.end, reason, text, attempt.peak, attempt.threshold
        )

    def _reason(self, attempt: _Attempt, performed: list[Event]) -> tuple[Reason, str]:
        level = f"{math.floor(100 * attempt.peak) / 100:.2f} of {attempt.threshold:.2f}"
        if attempt.hush in ("disabled", "counter_example", "system_gesture"):
            return attempt.hush, ""
        if performed:
            return "outranked", f": {performed[0].name}"
        for gap in [*self._gaps, *filter(None, map(self._absence, SIDES))]:
            if attempt.meets(gap.hand, gap.start - _LULL_SECONDS, gap.end + _LEAD_SECONDS):
                return gap.reason, " just before it" if gap.end <= attempt.start else " during it"
        if attempt.hush:
            return attempt.hush, ""
        if attempt.slept:
            return "detector_slept", f" before the recognizer was sure, at a confidence of {level}"
        if attempt.peak < attempt.threshold:
            return "low_confidence", level
        if attempt.taught and attempt.progress is None:
            fit = self._repertoire().fits.get(attempt.name or "")
            if fit and (
                fit.gesture.limits.seconds or fit.gesture.limits.metres or fit.gesture.limits.heading
            ):
                return "limits", ""
            if any(map(_is_performed, self._around(attempt, _DROPOUT_SECONDS))):
                return "continued", ""
        if self._now - attempt.end < _FLICKER_SECONDS and attempt.last >= attempt.threshold:
            return "cut_off", ""
        share = (
            f", with {attempt.progress:.0%} of the evidence needed" if 0 < (attempt.progress or 0) < 1 else ""
        )
        return "too_brief", f": the confidence reached {level}{share}"

    def _around(self, attempt: _Attempt, margin: float) -> list[Event]:
        """The gestures and grabs of the same hand that came within `margin` seconds of it."""
        spans = [(each, each.time) for each in self._past] + [
            (each, self._now) for each in self._events.values()
        ]
        return [each for each, end in spans if attempt.meets(each.hand, each.start - margin, end + margin)]

    def _is_accounted_for(self, movement: _Attempt) -> bool:
        """A hand moves on its way into and out of every gesture."""
        others: list[_Gap | _Attempt] = [*self._gaps, *(each for each in self._latest.values() if each.name)]
        return bool(self._around(movement, _PATIENCE_SECONDS)) or any(
            movement.meets(each.hand, each.start - _PATIENCE_SECONDS, each.end + _PATIENCE_SECONDS)
            for each in others
        )


def _is_performed(event: Event) -> bool:
    return event.kind == "gesture" and event.phase in ("performed", "ended")
