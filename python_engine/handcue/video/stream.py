"""One camera's pictures in, gesture events out."""

import math

from handcue.events import Event
from handcue.pictures import Picture
from handcue.video.decoder import VideoDecoder
from handcue.video.footage import shrink
from handcue.video.gaze import Gaze
from handcue.video.stepper import Stepper

_GAP_SECONDS = 1.0  # a camera that is silent for longer was lost
_OPENING_STEPS = 2  # the first picture is held for this long, and the last for this long:
_CLOSING_STEPS = 4
_EARLINESS = 0.1  # of a step: a picture that is so little early is on time


class VideoStream:
    """Steps the model at its own rate, whatever the camera's. A picture between two steps costs nothing."""

    def __init__(self, stepper: Stepper, gestures: tuple[str, ...], rate: float) -> None:
        self.stepper, self._decoder, self._rate = stepper, VideoDecoder(gestures), rate
        self._gaze = Gaze()
        self._last: Picture | None = None
        self._began, self._steps = 0.0, 0

    def configure(self, enabled: frozenset[str], sensitivity: float) -> None:
        """Report only `enabled`. A `sensitivity` above 0.5 fires on less evidence."""
        self._decoder.configure(enabled, sensitivity)

    def feed(self, picture: Picture) -> list[Event]:
        """The events that this picture decides. A long gap, or a clock that jumps back, starts afresh."""
        if not math.isfinite(picture.time):
            return []
        events = []
        if self._last and abs(picture.time - self._last.time) > _GAP_SECONDS:
            events += self.finish(lost=True)
        if not self._last:
            self._began, self._steps = picture.time, -_OPENING_STEPS
        elif picture.time <= self._last.time:
            return []
        self._last = picture
        due = math.floor((picture.time - self._began) * self._rate + _EARLINESS) + 1 - self._steps
        self._steps += due
        return events + self._hold(picture, due)

    def finish(self, *, lost: bool = False) -> list[Event]:
        """Settle what is pending, and be ready for a new stream.

        A recording may be cut close, so its end counts as a rest. A `lost` camera fires nothing.
        """
        last, self._last = self._last, None
        if not last:
            return []
        events = [] if lost else self._hold(last, _CLOSING_STEPS)
        self.stepper.reset()
        self._gaze = Gaze()
        return events + self._decoder.settle(last.time)

    def _hold(self, picture: Picture, steps: int) -> list[Event]:
        if not steps:
            return []
        pixels = shrink(picture.pixels, self.stepper.size)[:, :: -1 if picture.mirrored else 1]
        gaze = self._gaze.follow(picture).tolist()
        rows = (self.stepper.step(pixels) for _ in range(steps))
        return [event for scores in rows for event in self._decoder.step(picture.time, scores, gaze)]
