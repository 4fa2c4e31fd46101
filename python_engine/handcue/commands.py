"""One stream's gestures, built-in and taught: which are on offer, which are enabled, and who decides each."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from handcue.decoder import Decoder
from handcue.errors import SettingError
from handcue.events import Event
from handcue.frames import SIDES, Side
from handcue.model import Card
from handcue.teaching.memory import Memory
from handcue.teaching.repertoire import Repertoire
from handcue.teaching.sequences import SequenceWatch
from handcue.teaching.watcher import Watcher

if TYPE_CHECKING:
    from handcue.video.model import VideoModel


def offered(
    card: Card,
    repertoire: Repertoire,
    video: "VideoModel | None" = None,
    allowed: frozenset[str] | None = None,
) -> tuple[str, ...]:
    names = dict.fromkeys([*card.gestures, *repertoire.taught, *(video.gestures if video else ())])
    return tuple(name for name in names if allowed is None or name in allowed)


def chosen(only: Iterable[str] | None, names: tuple[str, ...]) -> frozenset[str] | None:
    """`only` as a set, once each of its names is known to exist."""
    if only is None:
        return None
    wanted = frozenset([only] if isinstance(only, str) else only)
    if unknown := sorted(wanted.difference(names)):
        raise SettingError(f"No gesture is called {str(unknown)[1:-1]:.200}. Choose from {', '.join(names)}.")
    return wanted


class Commands:
    def __init__(self, card: Card, memory: Memory) -> None:
        self.decoders = {side: Decoder(side, card) for side in SIDES}
        self.watcher: Watcher | None = None
        self._card, self._memory = card, memory
        self._repertoire = Repertoire()
        self._sequences: list[SequenceWatch] = []
        self._hidden: frozenset[str] = frozenset()
        self._muted: set[tuple[str, str | None]] = set()

    def configure(
        self, repertoire: Repertoire, enabled: frozenset[str], sensitivity: float, now: float
    ) -> list[Event]:
        """Returns the events that settle whatever the change cuts short."""
        events: list[Event] = []
        if repertoire is not self._repertoire:
            for side in SIDES:
                self._settle_taught(side, now, events, trusted=False)
            before, self._repertoire = self.watcher, repertoire
            self.watcher = Watcher(repertoire.banks) if repertoire.banks else None
            if before and self.watcher:
                self.watcher.take_over(before, now)
        kept = [
            watch
            for watch in self._sequences
            if watch.sequence in repertoire.sequences and watch.sequence.name in enabled
        ]
        events += [event for watch in self._sequences if watch not in kept for event in watch.settle(now)]
        new = [
            each
            for each in repertoire.sequences
            if each.name in enabled and all(each != watch.sequence for watch in kept)
        ]
        self._sequences = kept + [SequenceWatch(sequence) for sequence in new]

        # An enabled sequence needs its steps recognised, even those that are not to be reported.
        needed = enabled.union(*(watch.sequence.steps for watch in self._sequences))
        self._hidden = needed - enabled
        for side, decoder in self.decoders.items():
            decoder.configure(
                needed.difference(repertoire.taught).intersection(self._card.gestures), sensitivity
            )
            decoder.referee = partial(self.watcher.rule, side) if self.watcher else None
        if self.watcher:
            self.watcher.configure(needed, sensitivity)
        return events

    def begin(self, side: Side, time: float, *, interrupted: bool, after_system: bool) -> None:
        decoder = self.decoders[side]
        decoder.begin(time, interrupted=interrupted, after_system=after_system)
        if self.watcher:
            self.watcher.begin(side, decoder.trusted_from, after_system=after_system)

    def settle(self, side: Side, now: float, events: list[Event], *, trusted: bool) -> None:
        """A hand's steps stop. `trusted` means that its stream ended, rather than its tracking."""
        self._settle_taught(side, now, events, trusted=trusted)
        self.decoders[side].settle(now, events, trusted=trusted)

    def conclude(self, now: float, events: list[Event], *, final: bool = False) -> None:
        """Add the sequences' events to a frame's, and take out those of hidden steps."""
        if not (self._sequences or (events and (self._repertoire.taught or self._muted))):
            return
        performed = [event for event in events if event.phase == "performed"]
        self._memory.performed |= {
            event.name: event for event in performed if event.name in self._repertoire.fits
        }
        if self._hidden or self._muted:
            events[:] = [event for event in events if event.kind != "gesture" or self._shown(event)]
        for watch in self._sequences:
            events += watch.feed(performed, now)
            if final:
                events += watch.settle(now)

    def _shown(self, event: Event) -> bool:
        """Decided as a gesture starts, so that a change of settings never leaves one half reported."""
        key = event.name, event.hand
        if event.phase == "started" and event.name in self._hidden:
            self._muted.add(key)
        shown = key not in self._muted
        if event.phase in ("ended", "cancelled"):
            self._muted.discard(key)
        return shown

    def _settle_taught(self, side: Side, now: float, events: list[Event], *, trusted: bool) -> None:
        if self.watcher:
            self.watcher.settle(side, now, events, trusted=trusted)
