"""The inspector's view of a server: its connections' figures, and probes on them while a page is open."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock

from handcue.connection import Connection
from handcue.explaining.probe import Observation, Probe
from handcue.inspector.feed import Feed, Json
from handcue.server import Server
from handcue.version import __version__

_NEWEST = 4  # connections that are followed besides those that a page has chosen


class Watch:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._feeds: tuple[Feed, ...] = ()
        self._lock = Lock()
        server.on_hello = self._attach

    def find(self, number: int | None) -> Connection | None:
        return next((each for each in self._server.connections if each.number == number), None)

    def status(self) -> Json:
        connections = [
            {
                "number": each.number,
                "name": each.name,
                "frames": each.frame_meter.figures() | {"dropped": each.dropped},
                "pictures": each.picture_meter.figures() | {"dropped": each.camera.dropped},
                "inspected": each.stream.probe is not None,
            }
            for each in self._server.connections
        ]
        return {"engine": __version__, "port": self._server.port, "connections": connections}

    @contextmanager
    def feed(self, chosen: int | None) -> Iterator[Feed]:
        feed = Feed(chosen)
        with self._lock:
            self._feeds += (feed,)
        self._attach()
        try:
            yield feed
        finally:
            with self._lock:
                self._feeds = tuple(each for each in self._feeds if each is not feed)
            self._attach()

    def _attach(self) -> None:
        with self._lock:
            connections = sorted(self._server.connections, key=lambda each: -each.number)
            for place, connection in enumerate(connections):
                wanted = any(place < _NEWEST or feed.chosen == connection.number for feed in self._feeds)
                stream = connection.stream
                stream.probe = Probe(stream, partial(self._note, connection)) if wanted else None

    def _note(self, connection: Connection, seen: Observation) -> None:
        for feed in self._feeds:
            feed.queue.append((connection, seen))
