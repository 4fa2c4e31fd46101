"""The Python API's entry point."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from handcue.events import Event
from handcue.frames import Frame
from handcue.model import BUILT_IN_MODEL, Model
from handcue.stream import Batch, Stream
from handcue.tuning import FiringRule, Gates


class Engine:
    """A loaded model, shared by any number of streams.

    Args:
        model: A file from `handcue train`. The default knows the built-in gestures.
        only: Offer just these of its gestures.
        gates, rule: Replace the model's own.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        only: Iterable[str] | None = None,
        gates: Gates | None = None,
        rule: FiringRule | None = None,
    ) -> None:
        self.model = Model(model or BUILT_IN_MODEL)
        card = self.model.card
        self.model.card = replace(
            card, gestures=card.choose(only), gates=gates or card.gates, rule=rule or card.rule
        )

    @property
    def gestures(self) -> tuple[str, ...]:
        return self.model.card.gestures

    def stream(self, only: Iterable[str] | None = None, sensitivity: float = 0.5) -> Stream:
        """A new stream, with the settings of `Stream.configure`."""
        stream = Stream(self.model)
        stream.configure(only, sensitivity)
        return stream

    def recognize(
        self, frames: Iterable[Frame], only: Iterable[str] | None = None, sensitivity: float = 0.5
    ) -> Iterator[Event]:
        """The events of a whole recording, as a live stream would have given them."""
        stream = self.stream(only, sensitivity)
        for frame in frames:
            yield from stream.feed(frame)
        yield from stream.finish()

    def feed_together(self, frames: Iterable[tuple[Stream, Frame]]) -> list[list[Event]]:
        """Feed one frame to each of several different streams in one model call. Returns each one's events."""
        batch = Batch(self.model)
        results = [batch.add(stream, frame) for stream, frame in frames]
        batch.run()
        return results

    def recognize_together(self, recordings: list[list[Frame]]) -> list[list[Event]]:
        """`recognize` for many recordings at once, which is several times faster."""
        streams = [self.stream() for _ in recordings]
        results: list[list[Event]] = [[] for _ in recordings]
        for at in range(max(map(len, recordings), default=0)):
            playing = [index for index, frames in enumerate(recordings) if at < len(frames)]
            batch = self.feed_together((streams[index], recordings[index][at]) for index in playing)
            for index, events in zip(playing, batch, strict=True):
                results[index] += events
        return [events + stream.finish() for events, stream in zip(results, streams, strict=True)]
