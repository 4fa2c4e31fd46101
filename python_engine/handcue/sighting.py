"""One stream's share of a camera: its eye, its hands, and which of a video model's events to report."""

from collections.abc import Callable

from handcue.events import Event
from handcue.eye import Eye
from handcue.fusion import Fusion


class Sighting:
    """Exists from a stream's first picture on, so that a stream of joints alone pays nothing for it."""

    def __init__(self, time: float) -> None:
        self.fusion = Fusion(time)
        self.eye: Eye | None = None  # a server looks in another process instead
        self._open: dict[str, Event] = {}

    def admit(self, events: list[Event], wanted: Callable[[Event], bool]) -> list[Event]:
        """A gesture is reported whole or not at all, so `wanted` is asked as it starts."""
        admitted = []
        for event in events:
            if event.name in self._open or (event.phase == "started" and wanted(event)):
                admitted.append(event)
                self._open[event.name] = event
                if event.phase in ("ended", "cancelled"):
                    del self._open[event.name]
        return admitted

    def abandon(self) -> list[Event]:
        return [event.cut_short() for event in self._open.values()]
