"""Commands made of gestures in order."""

from handcue.events import Event, Phase
from handcue.teaching.gesture import Sequence


class SequenceWatch:
    """`started` with the first step, `performed` and `ended` with the last, `cancelled` when time runs out.

    Other gestures in between do not break it, and each step may come from either hand.
    """

    def __init__(self, sequence: Sequence) -> None:
        self.sequence = sequence
        self._attempts: list[list[Event]] = []  # the steps so far, for each time that the first was performed
        self._announced: Event | None = None

    def feed(self, performed: list[Event], now: float) -> list[Event]:
        if not (performed or self._attempts):
            return []
        steps, events = self.sequence.steps, []
        self._attempts = [done for done in self._attempts if now - done[0].time <= self.sequence.within]
        for event in performed:
            self._attempts.append([])
            for done in self._attempts:
                if event.name == steps[len(done)]:
                    done.append(event)
            self._attempts = [done for done in self._attempts if done]
            if self._attempts and not self._announced:
                self._announced = event
                events.append(self._event("started", [event], now))
            if whole := next((done for done in self._attempts if len(done) == len(steps)), None):
                events += [self._event("performed", whole, now), self._event("ended", whole, now)]
                self._attempts, self._announced = [], None
        return events if self._attempts else events + self.settle(now)

    def settle(self, now: float) -> list[Event]:
        events = [self._event("cancelled", [self._announced], now)] if self._announced else []
        self._attempts, self._announced = [], None
        return events

    def _event(self, phase: Phase, steps: list[Event], now: float) -> Event:
        """Its hand is the one that it started with, so that all its events agree."""
        assert self._announced
        confidence = min(step.confidence or 0.0 for step in steps)
        end = now if phase == "ended" else None
        return Event(
            "gesture", self.sequence.name, phase, self._announced.hand, now, steps[0].start, end, confidence
        )
