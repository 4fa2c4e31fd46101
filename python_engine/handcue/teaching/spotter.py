"""Decides, step by step, when a taught gesture has been performed by one hand or by the pair."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from handcue.events import Event, Hand, Phase
from handcue.frames import Floats
from handcue.teaching.bank import Bank, Entry
from handcue.teaching.paths import Paths
from handcue.teaching.traits import RATE, SPEED, WIDTH

# All in steps, but for the ratios, which are distances over a template's tolerance.
CONFIRM_STEPS = 2  # a finished motion waits this long for a better match,
_RIVAL_RATIO, _STALL_STEPS = 0.82, 28  # and then for as long as a longer one is making progress
_WORTHLESS_RATIO, _LENGTH_POWER = 1.24, 1.18
_SAME_START = 6
_RIVAL_SLACK, _REPEAT_SLACK = 0.4, 0.5  # how much worse than a match its rival or its next round may be
_RELEASE_RATIO, _RELEASE_STEPS = 1.3, 5
_POSE_SMOOTHING = np.float32(0.35)
_REST_STEPS, _MOVED_SPEED = 12, 0.2


@dataclass(slots=True)
class Match:
    entry: Entry
    ratio: float
    start: int
    end: int
    announced: bool = False
    rivals: dict[int, int] = field(default_factory=dict)  # how far each longer motion has got
    advanced: int = 0  # the step at which one of them last got further

    def beats(self, other: "Match") -> bool:
        """Between gestures, the one that explains more of the movement. A square beats its first side."""
        if other.entry.template.is_pose or self.entry.name == other.entry.name:
            return other.entry.template.is_pose or self.ratio < other.ratio
        return self._evidence() > other._evidence()

    def _evidence(self) -> float:
        return float((_WORTHLESS_RATIO - self.ratio) * (self.end - self.start + 1) ** _LENGTH_POWER)

    @property
    def key(self) -> tuple[str, bool]:
        return self.entry.name, self.entry.decoy


class Spotter:
    """Motions fire when their chain is complete, poses when they have been held. Neither fires the other:
    a motion's final posture is no pose until the hand has moved again.
    """

    def __init__(self, hand: Hand, bank: Bank, enabled: frozenset[str], looseness: float) -> None:
        self.hand, self.enabled, self.looseness = hand, enabled, looseness
        self.guess: Match | None = None
        self.last: Match | None = None  # the gesture performed last, whether or not it has ended
        self._bank = bank
        self._paths = Paths(bank)
        self._poses = np.full(len(bank.poses), 2.0, np.float32)
        self._motions = np.full(len(bank.motions), 2.0, np.float32)
        self._held = False
        self._rests_from: int | None = None
        self._clock = 0
        self._speeds: deque[float] = deque(maxlen=15 * RATE)

    def step(
        self, clock: int, row: list[float], heading: float, wait: bool, now: float, events: list[Event]
    ) -> None:
        """Take the row of step `clock`. With `wait`, something else has first claim and nothing fires yet."""
        self._clock = clock
        speed = max(row[SPEED::WIDTH])
        self._speeds.append(speed)
        self._match(row, heading, now, events)
        last = self.last
        if last and self._held and clock - last.end > max(_RELEASE_STEPS, len(last.entry.template.rows)):
            self._end(now, events)
        if self._rests_from is not None and clock - self._rests_from > _REST_STEPS and speed > _MOVED_SPEED:
            self._rests_from = None
        if self.guess and self._ripe(self.guess) and not (wait and clock - self.guess.start < 4 * RATE):
            self._fire(now, events)

    def confidences(self) -> dict[tuple[str, bool], float]:
        """How well each gesture matches now, by name and whether it is a counter-example. 0.5 is a match."""
        best: dict[tuple[str, bool], float] = {}
        ratios = [*self._motions.tolist(), *self._poses.tolist()]
        for entry, ratio in zip([*self._bank.motions, *self._bank.poses], ratios, strict=True):
            key = entry.name, entry.decoy
            best[key] = max(best.get(key, 0.0), _confidence(ratio / self.looseness))
        return best

    def rest(self, clock: int) -> None:
        """No pose counts until the hand has moved."""
        self._rests_from = clock

    def under_way(self, since: int) -> bool:
        """Whether a gesture that is to be reported, and began by step `since`, may yet be performed."""
        if self.guess and self.guess.announced:
            return True
        rivals = self._paths.under_way(self._clock - since, _RIVAL_RATIO * self.looseness)
        return any(self._reported(self._bank.motions[at]) for at in rivals)

    def claims(self, start: int, pose: bool) -> bool:
        """Whether something else that began at step `start` is part of the gesture performed last."""
        last = self.last
        return bool(
            last and last.announced and (start < last.end - 2 or (pose and self._rests_from is not None))
        )

    def overrule(self, other: "Spotter", now: float, events: list[Event]) -> None:
        if self.guess and other.claims(self.guess.start, self.guess.entry.template.is_pose):
            self._cancel(now, events)
            self._paths.reset()

    def settle(self, now: float, events: list[Event], *, trusted: bool) -> None:
        """The rows stop. A finished motion fires if the stream ended, but not if tracking did."""
        if trusted and self.guess and not self.guess.entry.template.is_pose:
            self._fire(now, events)
        self._cancel(now, events)
        self._end(now, events)
        self._paths.reset()
        self._rests_from = None
        self._poses[:] = 2.0
        self._speeds.clear()

    def _match(self, row: list[float], heading: float, now: float, events: list[Event]) -> None:
        before = self._motions
        self._motions, poses = self._paths.step(row, self._clock)
        near = _RELEASE_RATIO * self.looseness
        if len(self._motions) and self._motions.item(self._motions.argmin()) < near:
            self._weigh_motions(before, heading, now, events)
        if len(poses):
            self._poses += (poses - self._poses) * _POSE_SMOOTHING
            best = int(self._poses.argmin())
            if self.guess or self._poses.item(best) < near:
                self._weigh_poses(best, heading, now, events)

    def _weigh_motions(self, before: Floats, heading: float, now: float, events: list[Event]) -> None:
        """Only a match that has just improved is news. One that lingers in its last state is not."""
        last, clock, ratios = self.last, self._clock, self._motions
        for at in (ratios < np.minimum(before, _RELEASE_RATIO * self.looseness)).nonzero()[0].tolist():
            age = self._paths.age(at)
            match = Match(self._bank.motions[at], float(ratios[at]) / self.looseness, clock - age, clock)
            if last and match.key == last.key and match.start <= last.end + _SAME_START:
                # The same motion going on, as a wave does. Another path is another round of it.
                another = match.start > last.start + _SAME_START
                if match.ratio < last.ratio + another * _REPEAT_SLACK:
                    last.end = self._rests_from = clock
            elif match.ratio < 1 and not (last and match.start < last.end - 2):
                travel = sum(list(self._speeds)[-age - 1 :]) / RATE
                better = not self.guess or match.beats(self.guess)
                if better and match.entry.limits.allow(heading, age / RATE, travel):
                    self._propose(match, now, events)

    def _weigh_poses(self, best: int, heading: float, now: float, events: list[Event]) -> None:
        entries, last, guess = self._bank.poses, self.last, self.guess
        match = Match(entries[best], float(self._poses[best]) / self.looseness, self._clock - 2, self._clock)
        if last and last.entry.template.is_pose and (self._held or self._clock - last.end < 3 * RATE):
            own = min(
                ratio
                for entry, ratio in zip(entries, self._poses.tolist(), strict=True)
                if (entry.name, entry.decoy) == last.key
            )
            own /= self.looseness
            # Still held, even across lost tracking, unless another pose fits far better.
            if own < _RELEASE_RATIO and match.ratio >= 0.6 * own and (self._held or len(self._speeds) < RATE):
                last.end, match.ratio = self._clock, 9.0
        if guess and not guess.entry.template.is_pose:
            return
        if match.ratio < 1 and self._rests_from is None and match.entry.limits.allow(heading):
            match.start = guess.start if guess else match.start
            match.end = match.start + 1 + self._bank.holds[best]
            self._propose(match, now, events)
        else:
            self._cancel(now, events)

    def _ripe(self, guess: Match) -> bool:
        waited = self._clock - guess.end
        if guess.entry.template.is_pose:
            return waited >= 0
        if waited < CONFIRM_STEPS:
            return False
        age = waited + min((guess.end - guess.start) // 10, guess.end - guess.start - _SAME_START)
        ratio = min(_RIVAL_RATIO, guess.ratio + _RIVAL_SLACK) * self.looseness
        found = self._paths.under_way(age, ratio)
        rivals = {at: depth for at, depth in found.items() if self._bank.motions[at].name != guess.entry.name}
        for at, depth in rivals.items():
            if depth > guess.rivals.get(at, 0):
                guess.rivals[at], guess.advanced = depth, self._clock
        return not rivals or self._clock - guess.advanced >= _STALL_STEPS

    def _propose(self, match: Match, now: float, events: list[Event]) -> None:
        if self.guess and self.guess.key == match.key:
            match.announced = self.guess.announced
        else:
            self._cancel(now, events)
            match.announced = self._reported(match.entry)
            self._report(match, "started", now, events)
        self.guess = match

    def _fire(self, now: float, events: list[Event]) -> None:
        assert self.guess
        self._end(now, events)
        self._report(self.guess, "performed", now, events)
        self.last, self.guess, self._held = self.guess, None, True
        if self.last.entry.template.is_pose:
            self.last.end = self._clock
        else:
            self.rest(self._clock)

    def _cancel(self, now: float, events: list[Event]) -> None:
        if self.guess:
            self._report(self.guess, "cancelled", now, events)
            self.guess = None

    def _end(self, now: float, events: list[Event]) -> None:
        if self.last and self._held:
            self._report(self.last, "ended", now, events)
            self._held = False

    def _reported(self, entry: Entry) -> bool:
        return entry.name in self.enabled and not entry.decoy

    def _report(self, match: Match, phase: Phase, now: float, events: list[Event]) -> None:
        if match.announced:
            end = min(now, match.end / RATE) if phase == "ended" else None
            confidence = _confidence(match.ratio)
            events.append(
                Event("gesture", match.entry.name, phase, self.hand, now, match.start / RATE, end, confidence)
            )


def _confidence(ratio: float) -> float:
    return max(0.0, 1 - max(ratio, 0.0) ** 2 / 2)
