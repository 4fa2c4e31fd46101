"""The Python API's entry point."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from handcue.commands import chosen, offered
from handcue.errors import TeachingError, needing
from handcue.events import Event
from handcue.eye import View, joints_of
from handcue.frames import Frame
from handcue.model import BUILT_IN_MODEL, Model
from handcue.sources import Source, read_source
from handcue.stream import Batch, Stream
from handcue.teaching.counter import counter_examples
from handcue.teaching.fit import Fit
from handcue.teaching.folder import GestureFolder
from handcue.teaching.gesture import MAX_COUNTER_EXAMPLES, Gesture, Hands, Limits, Sequence, as_take
from handcue.teaching.library import Library
from handcue.teaching.repertoire import Repertoire
from handcue.teaching.verdict import Verdict, judge
from handcue.tuning import FiringRule, Gates

if TYPE_CHECKING:
    from handcue.video.model import VideoModel


class Engine:
    """A model and any taught gestures, shared by any number of streams.

    Args:
        model: A file from `handcue train`. The default knows the built-in gestures.
        gestures: A folder of taught gestures. One with a built-in's name replaces it.
        video: A file from `handcue train clips`. Pictures then go to it rather than to the hand tracker.
        view: Whether the tracker's camera looks where the user does (`first_person`) or is `facing` them.
        only: Offer just these gestures.
        gates, rule: Replace the model's own.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        gestures: str | Path | GestureFolder | None = None,
        video: str | Path | None = None,
        view: View = "auto",
        only: Iterable[str] | None = None,
        gates: Gates | None = None,
        rule: FiringRule | None = None,
    ) -> None:
        self.model = Model(model or BUILT_IN_MODEL)
        card = self.model.card
        card = self.model.card = replace(card, gates=gates or card.gates, rule=rule or card.rule)
        self.library = Library(
            GestureFolder(gestures) if isinstance(gestures, str | Path) else gestures, card
        )
        self.video, self.view = _video_model(video) if video else None, view
        self._allowed = chosen(only, offered(card, self.library.repertoire, self.video))

    @property
    def gestures(self) -> tuple[str, ...]:
        return offered(self.model.card, self.library.repertoire, self.video, self._allowed)

    def stream(self, only: Iterable[str] | None = None, sensitivity: float = 0.5) -> Stream:
        """A new stream, with the settings of `Stream.configure`."""
        stream = self.stream_of(lambda: self.library.repertoire)
        stream.configure(only, sensitivity)
        return stream

    def stream_of(self, taught: Callable[[], Repertoire]) -> Stream:
        """A stream with taught gestures of its own."""
        return Stream(self.model, taught, self._allowed, self.video, self.view)

    def recognize(
        self, source: Source, only: Iterable[str] | None = None, sensitivity: float = 0.5
    ) -> Iterator[Event]:
        """The events of a whole recording or video, as a live stream would have given them."""
        return self.stream(only, sensitivity).play(read_source(source))

    def feed_together(self, frames: Iterable[tuple[Stream, Frame]]) -> list[list[Event]]:
        """Feed a frame to each of several different streams in one model call. Returns their events."""
        batch = Batch(self.model)
        results = [batch.add(stream, frame) for stream, frame in frames]
        batch.run()
        return results

    def recognize_together(
        self, recordings: list[list[Frame]], only: Collection[str] | None = None
    ) -> list[list[Event]]:
        """`recognize` for many recordings at once, which is several times faster."""
        streams = [self.stream(only) for _ in recordings]
        results: list[list[Event]] = [[] for _ in recordings]
        for at in range(max(map(len, recordings), default=0)):
            playing = [index for index, frames in enumerate(recordings) if at < len(frames)]
            batch = self.feed_together((streams[index], recordings[index][at]) for index in playing)
            for index, events in zip(playing, batch, strict=True):
                results[index] += events
        return [events + stream.finish() for events, stream in zip(results, streams, strict=True)]

    def teach(
        self,
        name: str,
        takes: Iterable[Source],
        *,
        against: Iterable[Source] = (),
        idle: Iterable[Source] = (),
        hands: Hands = "auto",
        limits: Limits | None = None,
        mirrored: bool = False,
    ) -> Verdict:
        """Create or replace a gesture, in the folder if there is one. Running streams spot it at once.

        Args:
            against: Recordings of what must not fire it.
            idle: Recordings of everyday motion, on which the verdict counts its firings.
            limits: By default those of the gesture that it replaces.
            mirrored: The video files' left and right are flipped.
        """

        def joints(source: Source) -> Iterable[Frame]:
            return joints_of(read_source(source, mirrored=mirrored), self.view)

        sources, repertoire = list(takes), self.library.repertoire
        labels = [
            str(take) if isinstance(take, str | Path) else f"Take {at}" for at, take in enumerate(sources, 1)
        ]
        limits = limits or (repertoire.fits[name].gesture.limits if name in repertoire.fits else Limits())
        gesture = Gesture(name, tuple(map(as_take, map(joints, sources), labels)), hands=hands, limits=limits)
        fit = Fit(gesture, labels)
        alone = Repertoire([fit])
        streams = ((Stream(self.model, lambda: alone), joints(source)) for source in against)
        found = [each for stream, frames in streams for each in counter_examples(stream, name, frames)]
        if found:  # those that fire come last, so that the others make room for them
            fit = Fit(
                gesture.refuting(each.frames for each in sorted(found, key=lambda each: each.fires)), labels
            )
        verdict = self.judge(fit, repertoire, map(joints, idle))
        if (firing := sum(each.fires for each in found)) > MAX_COUNTER_EXAMPLES:
            verdict.warnings.append(
                f"{firing} counter-examples fire it, and only the last {MAX_COUNTER_EXAMPLES} are kept. "
                "Make the gesture more distinctive."
            )
        self.library.add(fit)
        return verdict

    def teach_sequence(self, name: str, steps: Iterable[str], within: float = 3.0) -> None:
        """Create or replace a command: these gestures in order, the last `within` seconds of the first."""
        if name in self.library.repertoire.fits:
            raise TeachingError(f"{name!r} is a taught gesture. Choose another name, or remove it first.")
        self.library.add(Sequence(name, tuple(steps), within))

    def wrong(self, stream: Stream, name: str | None = None) -> Verdict:
        """Keep a taught gesture's latest performance as a counter-example. By default, the last one's."""
        fit = Fit(stream.mistaken(name))
        verdict = self.judge(fit, self.library.repertoire)
        self.library.add(fit)
        return verdict

    def judge(self, fit: Fit, beside: Repertoire, idle: Iterable[Iterable[Frame]] = ()) -> Verdict:
        def recognize(repertoire: Repertoire, frames: Iterable[Frame]) -> Iterator[Event]:
            return Stream(self.model, lambda: repertoire).play(frames)

        Repertoire([fit]).check(self.model.card)
        others = Repertoire(each for name, each in beside.fits.items() if name != fit.gesture.name)
        verdict = judge(fit, others, recognize, idle)
        if self._allowed is not None and fit.gesture.name not in self._allowed:
            verdict.warnings.append(
                "It will not fire, because the engine was started with --only. Add it there."
            )
        return verdict


def _video_model(path: str | Path) -> "VideoModel":
    with needing("camera"):
        from handcue.video.model import VideoModel
    model = VideoModel(path)
    model.stream()  # a file that cannot stream is refused now rather than at the first picture
    return model
