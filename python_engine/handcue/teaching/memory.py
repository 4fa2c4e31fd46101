"""A stream's last seconds, kept so that a client can say "that was wrong"."""

from collections import deque
from collections.abc import Mapping

from handcue.errors import TeachingError
from handcue.events import Event
from handcue.frames import Floats, Frame
from handcue.teaching.fit import Fit
from handcue.teaching.gesture import Gesture, as_take, with_all_joints

_SECONDS, _MARGIN_SECONDS = 10, 1.0


class Memory:
    def __init__(self) -> None:
        self.performed: dict[str, Event] = {}  # each taught gesture's latest
        self._frames: deque[tuple[float, Floats | None, Floats | None, Floats | None]] = deque()

    def note(self, time: float, left: Floats | None, right: Floats | None, head: Floats | None) -> None:
        self._frames.append((time, left, right, None if head is None else head.copy()))
        while self._frames[0][0] < time - _SECONDS:
            self._frames.popleft()

    def clear(self) -> None:
        self.performed.clear()
        self._frames.clear()

    def refute(self, fits: Mapping[str, Fit], name: str | None) -> Gesture:
        """A taught gesture, by default the last, with its latest performance as a counter-example."""
        recent = [
            event
            for event in (self.performed.values() if self._frames else ())
            if event.name in fits and name in (None, event.name) and event.start > self._frames[0][0] - 0.5
        ]
        if not recent:
            called = "" if name is None else f" called {name!r:.80}"
            raise TeachingError(f"No taught gesture{called} was performed in the last {_SECONDS} seconds.")
        event = max(recent, key=lambda each: each.time)
        frames = (
            Frame(time, with_all_joints(left), with_all_joints(right), head)
            for time, left, right, head in self._frames
            if event.start - _MARGIN_SECONDS <= time <= event.time + _MARGIN_SECONDS
        )
        return fits[event.name].gesture.refuting([as_take(frames, "The counter-example")])
