"""One connection's pictures, between its inbox and the darkroom."""

import itertools
from collections.abc import Callable

from handcue import protocol
from handcue.eye import Sight
from handcue.protocol import Message

_STREAMS = itertools.count()


class CameraFeed:
    """At most one picture is being looked at, and only the newest waits behind it."""

    def __init__(self, say: Callable[[Message], None]) -> None:
        self.waiting: Message | None = None
        self.open = False  # pictures have come since the last `finish`
        self.closing = False
        self.dropped = 0
        self._say, self._stream = say, next(_STREAMS)
        self._sent: Message | None = None

    @property
    def has_request(self) -> bool:
        return self._sent is None and (self.waiting is not None or self.closing)

    def offer(self, message: Message) -> None:
        if overtaken := self.waiting:
            self.dropped += 1
            message["moved"] |= overtaken["moved"]
            if overtaken.get("ack") is not None:
                self._say(protocol.events_message([], overtaken["ack"], dropped=True))
        self.waiting, self.open = message, True

    def request(self, sensitivity: float) -> Message | None:
        if not self.has_request:
            return None
        self._sent, self.waiting = self.waiting or {"type": "finish"}, None
        wanted = {key: self._sent.get(key) for key in protocol.IMAGE_KEYS}
        return wanted | {"stream": self._stream, "sensitivity": sensitivity}

    def answer(self, answer: Message) -> tuple[Sight, int | None]:
        """What the darkroom saw, and the `ack` that is owed for it."""
        assert self._sent
        sent, self._sent = self._sent, None
        if sent["type"] == "finish":
            self.open = self.closing = False
        if answer["type"] == "error":
            self._say(protocol.acknowledging(answer, sent))
            return Sight(None, []), None
        sight = protocol.sight_of(answer)
        if sight.frame:
            sight.frame.recentered |= sent["moved"]
        return sight, sent.get("ack")
