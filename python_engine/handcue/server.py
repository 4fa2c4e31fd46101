"""The engine behind a ZeroMQ ROUTER socket on loopback."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import zmq

from handcue import protocol
from handcue.connection import Connection
from handcue.engine import Engine
from handcue.errors import LinkError, ProtocolError
from handcue.frames import Frame

_IDLE_MS = 100
_FORGET_SECONDS = 60
_MAX_UNREAD = 10_000
_MAX_BACKLOG = 20_000  # messages read in one turn, so that a flood cannot keep replies from going out

# pyzmq's enums cost more than the calls that take them.
_NOW, _MORE, _READABLE = int(zmq.DONTWAIT), int(zmq.DONTWAIT | zmq.SNDMORE), int(zmq.POLLIN)

log = logging.getLogger("handcue")


class Server:
    """Serves any number of clients from one thread.

    Args:
        port: 0 picks a free one, which `port` then gives.
        on_frame: Called with each frame as it arrives, before any is dropped.
    """

    def __init__(
        self,
        engine: Engine,
        port: int = protocol.DEFAULT_PORT,
        on_frame: Callable[[Connection, Frame], None] | None = None,
    ) -> None:
        self._engine, self._on_frame = engine, on_frame
        self._connections: dict[bytes, Connection] = {}
        self._tended = 0.0
        self._stopping = False
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.ROUTER)
        self._socket.router_mandatory = True  # tell us of a full queue or a departed client; drop nothing
        self._socket.maxmsgsize = 16 * protocol.MAX_BYTES
        self._socket.rcvtimeo = _IDLE_MS
        try:
            self._socket.bind(f"tcp://127.0.0.1:{port or '*'}")
        except zmq.ZMQError as error:
            self._context.destroy(linger=0)
            raise LinkError(
                f"Cannot listen on port {port}: {zmq.strerror(error.errno)}. "
                "Stop the program that uses it, or choose another with --port."
            ) from error
        self.address = self._socket.getsockopt_string(zmq.LAST_ENDPOINT)
        self.port = int(self.address.rpartition(":")[2])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Serve until `stop` is called or `until` returns true."""
        while not (self._stopping or until()):
            self._turn()

    def stop(self) -> None:
        """Make `run` return. Safe from another thread or a signal handler."""
        self._stopping = True

    def close(self) -> None:
        """Settle every stream, tell the clients, and release the port."""
        for identity, connection in list(self._connections.items()):
            connection.report(connection.stream.finish())
            connection.say({"type": "bye"})
            self._flush(identity, connection, 0.0)
        self._connections.clear()
        self._context.destroy(linger=100)

    def _turn(self) -> None:
        """Wait briefly for messages, then answer all that have come, one frame per client at a time."""
        busy = self._read()
        now = time.monotonic()
        for connection in busy.values():
            connection.heard = now
            if len(connection.inbox) > 1:
                connection.drop_stale_frames()
        while busy:
            due = [(connection, *taken) for connection in busy.values() if (taken := connection.next_frame())]
            results = self._engine.feed_together([(connection.stream, frame) for connection, frame, _ in due])
            for (connection, _, ack), events in zip(due, results, strict=True):
                connection.report(events, ack)
            for identity, connection in busy.items():
                self._flush(identity, connection, now)
            busy = {identity: each for identity, each in busy.items() if each.inbox and not each.closed}
        if now - self._tended > _IDLE_MS / 2000:
            self._tend(now)

    def _read(self) -> dict[bytes, Connection]:
        """Hand the waiting messages to their connections, and return those."""
        busy = {}
        with suppress(zmq.Again):
            for _ in range(_MAX_BACKLOG):
                identity, *parts = self._socket.recv_multipart()
                try:
                    self._accept(identity, parts)
                except ProtocolError as error:
                    self._refuse(identity, error)
                if identity in self._connections:
                    busy[identity] = self._connections[identity]
                if not self._socket.getsockopt(zmq.EVENTS) & _READABLE:  # type: ignore[operator]
                    break
        return busy

    def _accept(self, identity: bytes, parts: list[bytes]) -> None:
        if len(parts) != 1:
            raise ProtocolError("malformed", f"A message is one ZeroMQ frame, and this has {len(parts)}.")
        message = protocol.unpack(parts[0])
        connection = self._connections.get(identity)
        if message["type"] == "hello":
            fresh = self._connections[identity] = Connection(self._engine, message, time.monotonic())
            if connection:
                fresh.outbox.extendleft(reversed(connection.outbox))
                connection.closed = True
            log.info("%r connected", fresh.name)
        elif connection is None:
            raise ProtocolError("no_session", "This engine does not know the connection. Say `hello` first.")
        elif (frame := connection.receive(message)) and self._on_frame:
            self._on_frame(connection, frame)

    def _refuse(self, identity: bytes, error: ProtocolError) -> None:
        if connection := self._connections.get(identity):
            connection.say(protocol.error_message(error))
        else:
            with suppress(zmq.ZMQError):  # a stranger that has left, or does not read
                self._send(identity, protocol.pack(protocol.error_message(error)))

    def _send(self, identity: bytes, data: bytes) -> None:
        self._socket.send(identity, _MORE)
        self._socket.send(data, _NOW)

    def _flush(self, identity: bytes, connection: Connection, now: float) -> None:
        outbox = connection.outbox
        try:
            while outbox:
                self._send(identity, outbox[0])
                outbox.popleft()
                connection.spoke = now
        except zmq.Again:
            connection.closed |= len(outbox) > _MAX_UNREAD
        except zmq.ZMQError:
            connection.closed = True
        if connection.closed and self._connections.pop(identity, None):
            log.info("%r left; %d frames were dropped", connection.name, connection.dropped)

    def _tend(self, now: float) -> None:
        """Heartbeats, silent clients, and replies that found the queue full."""
        self._tended = now
        for identity, connection in list(self._connections.items()):
            if now - connection.heard > protocol.SILENCE_SECONDS:
                connection.report(connection.stream.finish())
            if now - connection.spoke >= protocol.HEARTBEAT_SECONDS and not connection.outbox:
                connection.say({"type": "heartbeat"})
            connection.closed |= now - connection.heard > _FORGET_SECONDS
            self._flush(identity, connection, now)
