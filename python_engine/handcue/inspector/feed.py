"""What one open page is sent. The page keeps the last 30 seconds, so the engine keeps nothing."""

from base64 import b64decode, b64encode
from collections import deque
from typing import Any

from handcue import protocol
from handcue.connection import Connection
from handcue.errors import SettingError
from handcue.explaining.investigator import Finding, Investigator
from handcue.explaining.probe import End, Moment, Observation, Snapshot
from handcue.frames import Frame

Json = dict[str, Any]

_BACKLOG = 20_000  # observations that wait for a page that reads slowly
_PICTURE_SECONDS = 0.09
_PACKED = ("left", "right", "head")


class Feed:
    """The serving thread only appends to `queue`. The page's own thread does the rest.

    Attributes:
        chosen: The number of the connection that the page asked for.
    """

    def __init__(self, chosen: int | None) -> None:
        self.chosen = chosen
        self.queue: deque[tuple[Connection, Observation]] = deque(maxlen=_BACKLOG)
        self._investigators: dict[Connection, Investigator] = {}
        self._pictured: dict[Connection, float] = {}

    def drain(self) -> dict[int, list[Json]]:
        """The news of each connection, by its number."""
        news: dict[int, list[Json]] = {}
        gone = [connection for connection in self._investigators if connection.closed]
        for _ in range(len(self.queue)):
            connection, seen = self.queue.popleft()
            news.setdefault(connection.number, []).extend(self._tell(connection, seen))
        for connection in gone:
            news.setdefault(connection.number, []).extend(self._tell(connection, End()))
            del self._investigators[connection]
            self._pictured.pop(connection, None)
        return news

    def _tell(self, connection: Connection, seen: Observation) -> list[Json]:
        if connection not in self._investigators:
            self._investigators[connection] = Investigator(connection.desk.repertoire)
        if isinstance(seen, Snapshot):
            if abs(seen.time - self._pictured.get(connection, float("inf"))) < _PICTURE_SECONDS:
                return []
            self._pictured[connection] = seen.time
        return [_as_json(each) for each in (seen, *self._investigators[connection].take(seen))]


def frame_json(frame: Frame) -> Json:
    """The protocol's `frame`, with its floats in base64."""
    message: Json = protocol.frame_message(frame) | {"recentered": frame.recentered}
    return message | {key: b64encode(message[key]).decode() for key in _PACKED if key in message}


def frames_of(listed: object) -> list[Frame]:
    """Frames that a page sends back."""
    if not (isinstance(listed, list) and listed):
        raise SettingError("The stretch holds no frames. Drag across the timeline to choose one.")
    try:
        frames = [
            protocol.frame_of(each | {key: b64decode(each[key]) for key in _PACKED if key in each})
            for each in listed
        ]
    except (TypeError, ValueError) as error:
        raise SettingError("These are not the frames that the page was sent. Reload it.") from error
    for frame, each in zip(frames, listed, strict=True):
        frame.recentered = each.get("recentered") is True
    return frames


def _as_json(item: Observation | Finding) -> Json:
    if isinstance(item, Moment):
        return frame_json(item.frame)
    fields = item._asdict() | {"type": type(item).__name__.lower()}
    return fields | {"jpeg": b64encode(item.jpeg).decode()} if isinstance(item, Snapshot) else fields
