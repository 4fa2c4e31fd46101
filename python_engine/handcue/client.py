"""A Python stand-in for a headset."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple, Self

import zmq

from handcue import protocol
from handcue.errors import LinkError, ProtocolError, needing
from handcue.events import Event
from handcue.frames import Frame
from handcue.pictures import Picture
from handcue.protocol import Message
from handcue.teaching.text import from_text
from handcue.wifi.pairing import Pairing


class Lesson(NamedTuple):
    """The engine's verdict on a gesture, with the text of its file."""

    name: str
    file: str
    summary: str
    warnings: list[str]


class Client:
    """A connection to a running engine. Use it from one thread, in a `with` block.

    It says hello again by itself if the engine restarts. A grab that the old engine had begun is then
    over, and is reported as cancelled.

    Args:
        only, sensitivity: As in `Stream.configure`.
        pairing: A file from `handcue pair`, to reach an engine on another machine in place of `port`.
        timeout: Seconds to wait for an answer before raising `LinkError`.
    """

    def __init__(
        self,
        port: int = protocol.DEFAULT_PORT,
        only: Iterable[str] | None = None,
        sensitivity: float = 0.5,
        *,
        pairing: str | Path | None = None,
        name: str = "python",
        timeout: float = protocol.SILENCE_SECONDS,
    ) -> None:
        self.gestures: tuple[str, ...] = ()
        self._port, self._name, self._timeout = port, name, timeout
        self._settings = protocol.settings_message("configure", only, sensitivity)
        self._files: dict[str, str] = {}
        self._events: list[Event] = []
        self._open: dict[tuple[str, str, str | None], Event] = {}
        self._asked = self._answered = 0
        self._spoke, self._greeting, self._stopped = 0.0, False, False
        self._resources = ExitStack()
        if pairing:
            from handcue.wifi.tunnel import Tunnel

            self._port = (paired := Pairing.read(pairing)).port
            port = self._resources.enter_context(closing(Tunnel(paired))).port
        self._context = zmq.Context()
        self._resources.callback(self._context.destroy, linger=100)
        self._socket = self._context.socket(zmq.DEALER)
        self._socket.sndtimeo = self._socket.rcvtimeo = round(timeout * 1000)
        self._socket.connect(f"tcp://127.0.0.1:{port}")
        try:
            self._greet()
            self.finish()
        except BaseException:
            self._resources.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with suppress(zmq.ZMQError):
            self._socket.send(protocol.pack({"type": "bye"}), zmq.DONTWAIT)
        self._resources.close()

    def configure(self, only: Iterable[str] | None = None, sensitivity: float = 0.5) -> None:
        self._settings = protocol.settings_message("configure", only, sensitivity)
        self._ask(self._settings)

    def send(self, frame: Frame | Picture, *, ack: int | None = None) -> None:
        """Send a frame or a camera's picture without waiting. Its events come from `poll`."""
        if isinstance(frame, Picture):
            with needing("camera"):
                from handcue.camera.filming import as_jpeg
            self._send(protocol.image_message(frame, *as_jpeg(frame), ack))
            return
        if frame.recentered:
            self._send({"type": "recenter"})
        self._send(protocol.frame_message(frame, ack))

    def poll(self, seconds: float = 0.0) -> list[Event]:
        """The events that have come, waiting up to `seconds` for the first."""
        deadline = time.monotonic() + seconds
        while True:
            now = time.monotonic()
            self._beat()
            wait = 0.0 if self._events else min(max(0.0, deadline - now), protocol.HEARTBEAT_SECONDS)
            if self._socket.poll(round(wait * 1000)):
                self._receive()
            elif self._events or wait < protocol.HEARTBEAT_SECONDS:
                return self._take()

    def feed(self, frame: Frame | Picture) -> list[Event]:
        """Send a frame and wait for its events, as `Stream.feed` would give them."""
        self._asked += 1
        self.send(frame, ack=self._asked)
        return self._await_answer()

    def finish(self) -> list[Event]:
        """End the stream and wait for the events that settle it."""
        self._asked += 1
        self._send({"type": "finish", "ack": self._asked})
        return self._await_answer()

    def play(self, frames: Iterable[Frame | Picture], *, paced: bool = True) -> Iterator[Event]:
        """Stream a recording at its own pace, or as fast as the engine answers. No frame is dropped."""
        offset = None
        for frame in frames:
            offset = time.monotonic() - frame.time if offset is None else offset
            while paced and (wait := frame.time + offset - time.monotonic()) > 0.001:
                yield from self.poll(wait)
            yield from self.feed(frame)
        yield from self.finish()

    def teach(self, name: str, takes: Iterable[Iterable[Frame]]) -> Lesson:
        """Teach this connection a gesture of its own. Keep the answer's `file` to `define` it another day."""
        listed = [[protocol.frame_message(frame) for frame in take] for take in takes]
        return self._lesson({"type": "teach", "name": name, "takes": listed})

    def wrong(self, name: str | None = None) -> Lesson:
        """Keep a taught gesture's latest performance as a counter-example. By default, the last gesture's."""
        return self._lesson({"type": "wrong", "name": name})

    def define(self, file: str) -> None:
        """Give this connection the gesture or sequence in a gesture file's text."""
        name = from_text(file).name
        self._ask({"type": "define", "file": file})
        self._files[name] = file

    def forget(self, name: str) -> None:
        self._ask({"type": "forget", "name": name})
        self._files.pop(name, None)

    def _lesson(self, request: Message) -> Lesson:
        reply = self._ask(request)
        lesson = Lesson(*(reply[key] for key in Lesson._fields))
        if request["type"] == "teach" or lesson.name in self._files:
            self._files[lesson.name] = lesson.file
            self.gestures = tuple(dict.fromkeys([*self.gestures, lesson.name]))
        return lesson

    def _ask(self, request: Message) -> Message:
        """An engine that has restarted, or forgotten an idle connection, is asked again."""
        for _ in range(2):
            self._asked += 1
            self._send(request | {"ack": self._asked})
            reply: Message = {}
            while self._answered < self._asked:
                reply = self._receive()
            if reply["type"] != "error":
                return reply
        raise LinkError("The engine restarted before it answered. Try again.")

    def _await_answer(self) -> list[Event]:
        while self._answered < self._asked:
            self._beat()
            self._receive()
        return self._take()

    def _take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _greet(self) -> None:
        self._greeting = True
        self._send({"type": "hello", "protocol": protocol.VERSION, "client": self._name})
        for file in self._files.values():
            self._send({"type": "define", "file": file})
        self._send(self._settings)

    def _beat(self) -> None:
        if time.monotonic() - self._spoke >= protocol.HEARTBEAT_SECONDS:
            self._send({"type": "heartbeat"})

    def _send(self, message: Message) -> None:
        self._spoke = time.monotonic()
        try:
            self._socket.send(protocol.pack(message))
        except zmq.Again:
            raise self._silence() from None

    def _receive(self) -> Message:
        try:
            message = protocol.unpack(self._socket.recv())
        except zmq.Again:
            raise self._silence() from None
        kind = message["type"]
        self._answered = max(self._answered, message.get("ack") or 0)
        self._stopped = kind == "bye"
        if kind == "events":
            for event in protocol.events_of(message):
                self._note(event)
        elif kind == "welcome":
            self.gestures, self._greeting = tuple(message["gestures"]), False
        elif kind == "offer":
            self.gestures = tuple(message["gestures"])
        elif kind == "error" and message["code"] == "no_session":
            self._restart()
        elif kind == "error":
            raise ProtocolError(message["code"], message["message"])
        return message

    def _note(self, event: Event) -> None:
        self._events.append(event)
        key = event.kind, event.name, event.hand
        if event.phase in ("ended", "cancelled"):
            self._open.pop(key, None)
        else:
            self._open[key] = event

    def _restart(self) -> None:
        """Close what the forgotten connection had begun, and give up on its answers."""
        for event in list(self._open.values()):
            self._note(event.cut_short())
        if not self._greeting:
            self._answered = self._asked
            self._greet()

    def _silence(self) -> LinkError:
        if self._stopped:
            return LinkError(f"The engine on port {self._port} has stopped.")
        return LinkError(
            f"No engine answered on port {self._port} within {self._timeout:g} s. "
            f"Start one with `handcue serve --port {self._port}`."
        )
