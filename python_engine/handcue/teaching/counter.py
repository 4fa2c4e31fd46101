"""Picks counter-examples out of recordings of any length."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from handcue.frames import Frame
from handcue.stream import Stream
from handcue.teaching.gesture import MAX_TAKE_SECONDS, as_take

_MARGIN_SECONDS = 1.0
_WHOLE_SECONDS = 6.0


class Stretch(NamedTuple):
    frames: list[Frame]
    fires: bool


def counter_examples(stream: Stream, name: str, frames: Iterable[Frame]) -> Iterator[Stretch]:
    """The stretches in which `name` fires or nearly does. A short recording with none is kept whole."""
    stream.configure([name], sensitivity=1.0)
    recent: deque[Frame] = deque()
    wanted: tuple[float, float] | None = None
    whole = True

    def cut(start: float) -> Stretch:
        return Stretch(as_take((f for f in recent if f.time >= start), "A counter-example"), bool(wanted))

    for frame in chain(frames, [None]):
        events = stream.feed(frame) if frame else stream.finish()
        if wanted and (frame is None or frame.recentered or frame.time > wanted[1]):
            yield cut(wanted[0])
            wanted = None
        if frame:
            while recent and (frame.recentered or not 0 < frame.time - recent[0].time < MAX_TAKE_SECONDS):
                recent.popleft()
                whole = False
            recent.append(frame)
        for event in islice((event for event in events if event.phase == "performed"), 1):
            wanted, whole = wanted or (event.start - _MARGIN_SECONDS, event.time + _MARGIN_SECONDS), False
    if wanted or (whole and recent and recent[-1].time - recent[0].time <= _WHOLE_SECONDS):
        yield cut(wanted[0] if wanted else recent[0].time)
