"""One stream's watch for taught gestures, and the referee between those and the built-in ones."""

import math
from collections.abc import Mapping

from handcue.decoder import Ruling
from handcue.events import Event, Hand
from handcue.frames import SIDES, Floats, Side
from handcue.teaching.bank import Bank
from handcue.teaching.spotter import Spotter
from handcue.teaching.traits import RATE, Describer, paired

_LATER_START = 12  # steps; a taught gesture that began this long after a built-in one is another gesture


class Watcher:
    """The longer reading wins: two hands before one, and a taught gesture before a built-in one."""

    def __init__(self, banks: Mapping[Hand, Bank]) -> None:
        self.spotters = {hand: Spotter(hand, bank, frozenset(), 1.0) for hand, bank in banks.items()}
        self._describers = {side: Describer() for side in SIDES}
        self._trusted_from = dict.fromkeys(SIDES, -math.inf)
        self._latest: dict[Side, tuple[int, list[float], Floats]] = {}

    def configure(self, enabled: frozenset[str], sensitivity: float) -> None:
        for spotter in self.spotters.values():
            spotter.enabled, spotter.looseness = enabled, 1 + 0.4 * (sensitivity - 0.5)

    def take_over(self, other: "Watcher", now: float) -> None:
        """When the gestures change, a pose that has fired and is still held does not fire again."""
        clock = round(now * RATE)
        for hand, spotter in self.spotters.items():
            if (old := other.spotters.get(hand)) and old.last and clock - old.last.end < RATE // 2:
                spotter.rest(clock)

    def begin(self, side: Side, trusted_from: float, *, after_system: bool) -> None:
        self._describers[side], self._trusted_from[side] = Describer(), trusted_from
        for spotter in self._involving(side) if after_system else ():
            spotter.rest(round(trusted_from * RATE) - RATE // 2)

    def step(
        self,
        side: Side,
        time: float,
        window: Floats,
        skeleton: Floats,
        heading: float,
        now: float,
        events: list[Event],
    ) -> None:
        row, clock = self._describers[side].describe(window), round(time * RATE)
        if time < self._trusted_from[side]:
            return
        own, pair, degrees = self.spotters.get(side), self.spotters.get("both"), math.degrees(heading)
        if pair:
            self._latest[side] = clock, row, skeleton
            left, right = self._latest.get("left"), self._latest.get("right")
            if left and right and left[0] == right[0]:
                pair.step(clock, paired(left[1], right[1], left[2], right[2]), degrees, False, now, events)
        if own and pair:
            own.overrule(pair, now, events)
        if own:
            wait = bool(pair and own.guess and pair.under_way(own.guess.start + _LATER_START))
            own.step(clock, row, degrees, wait, now, events)

    def settle(self, side: Side, now: float, events: list[Event], *, trusted: bool) -> None:
        self._latest.pop(side, None)
        pair, own = self.spotters.get("both"), self.spotters.get(side)
        for spotter in filter(None, (pair, own)):
            if pair and spotter is own:
                spotter.overrule(pair, now, events)
            spotter.settle(now, events, trusted=trusted)

    def rule(self, side: Side, start: float, pose: bool) -> Ruling:
        """What becomes of a built-in gesture that began at `start` and is ready to fire."""
        clock = round(start * RATE)
        spotters = self._involving(side)
        if any(spotter.claims(clock, pose) for spotter in spotters):
            return "drop"
        return "wait" if any(spotter.under_way(clock + _LATER_START) for spotter in spotters) else "fire"

    def _involving(self, side: Side) -> list[Spotter]:
        return [spotter for hand, spotter in self.spotters.items() if hand in (side, "both")]
