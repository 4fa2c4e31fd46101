"""Notes what a stream thinks as it runs. It works on the serving thread, so it only copies."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from handcue.decoder import Decoder, Hush
from handcue.events import Event, Hand
from handcue.explaining.misses import Miss, words
from handcue.frames import SKELETON, Floats, Frame, Side
from handcue.teaching.spotter import Spotter

if TYPE_CHECKING:
    from handcue.stream import Stream

_MATCH = 0.5  # a taught gesture's threshold, whatever the sensitivity
_FAINT = 0.02  # a lower confidence is not worth noting
_TIP = SKELETON.index("index_tip")


class Moment(NamedTuple):
    """A frame as the engine took it: with a camera's hands filled in, and without any that it cannot use."""

    frame: Frame


class Score(NamedTuple):
    """One gesture at one step.

    Attributes:
        progress: While the gesture is the engine's guess, the share that it has of the evidence to fire.
        hush: What would keep it from firing however confident.
    """

    confidence: float
    progress: float | None = None
    hush: Hush | Literal["counter_example"] | None = None


class Reading(NamedTuple):
    """One step of the model, or else of the `taught` gestures. `speed` is the index fingertip's, in m/s."""

    time: float
    hand: Hand
    taught: bool
    threshold: float
    scores: dict[str, Score]
    awake: bool = True
    speed: float = 0.0


class Snapshot(NamedTuple):
    """A camera's picture, with each hand's 21 landmarks in its pixels."""

    time: float
    jpeg: bytes
    landmarks: dict[Side, list[list[float]]]


class End(NamedTuple):
    """The stream has been finished."""


Observation = Moment | Reading | Snapshot | Event | Miss | End


class Probe:
    """Set as a stream's `probe`, it hands each observation to `note`. It changes no event."""

    def __init__(self, stream: "Stream", note: Callable[[Observation], None]) -> None:
        self._stream, self.note = stream, note

    def fed(self, frame: Frame, left: bool, right: bool) -> None:
        hands = frame.left if left else None, frame.right if right else None
        flags = frame.left_system, frame.right_system, frame.recentered
        self.note(Moment(Frame(frame.time, *hands, frame.head, *flags)))

    def scored(self, decoder: Decoder, time: float, window: Floats, row: list[float]) -> None:
        scores = {}
        if awake := any(row):
            followed, replaced = decoder.followed(), self._stream.repertoire.taught
            for name, confidence in zip(decoder.names, row, strict=False):
                if (confidence > _FAINT or name in followed) and name not in replaced:
                    progress, hush = followed.get(name, (None, None))
                    scores[name] = Score(
                        confidence, progress, hush if self._stream.enabled(name) else "disabled"
                    )
        speed = math.dist(*window[:, _TIP].tolist()) * decoder.rate
        self.note(Reading(time, decoder.side, False, decoder.threshold, scores, awake, speed))

    def spotted(self, spotter: Spotter, time: float) -> None:
        confidences, guessed = spotter.confidences(), spotter.guess and spotter.guess.key
        scores = {}
        for (name, counter_example), confidence in confidences.items():
            if not counter_example and (confidence > _FAINT or guessed == (name, False)):
                score = Score(confidence, 0.0 if guessed == (name, False) else None)
                if not self._stream.enabled(name):
                    score = score._replace(hush="disabled")
                elif guessed == (name, True) or confidences.get((name, True), 0.0) > max(confidence, _MATCH):
                    score = score._replace(hush="counter_example")
                scores[name] = score
        self.note(Reading(time, spotter.hand, True, _MATCH, scores))

    def sighted(self, events: list[Event]) -> None:
        """A video model's events, before those that are not enabled are taken out."""
        for event in events:
            if event.phase == "performed" and not self._stream.enabled(event.name):
                self.note(Miss(event.name, None, event.start, event.time, "disabled", words("disabled")))

    def reported(self, events: list[Event], *, final: bool = False) -> None:
        for event in events:
            self.note(event)
        if final:
            self.note(End())
