"""The engine behind a ZeroMQ ROUTER socket on loopback."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Self

import zmq

from handcue import protocol
from handcue.connection import Connection
from handcue.darkroom import Darkroom
from handcue.engine import Engine
from handcue.errors import LinkError, ProtocolError
from handcue.events import Event
from handcue.stream import Batch

_IDLE_MS, _PENDING_MS = 100, 2  # the longest waits for a message
_RELOAD_SECONDS = 0.5
_FORGET_SECONDS = 60
_MAX_CONNECTIONS, _MAX_UNREAD = 256, 10_000
_MAX_BACKLOG = 20_000  # messages read in one turn, so that a flood cannot keep replies from going out

# pyzmq's enums cost more than the calls that take them.
_NOW, _MORE, _READABLE = int(zmq.DONTWAIT), int(zmq.DONTWAIT | zmq.SNDMORE), int(zmq.POLLIN)

log = logging.getLogger("handcue")


class Server:
    """Serves any number of clients from one thread.

    Args:
        port: 0 picks a free one, which `port` then gives.
        on_message: Called with each valid message as it arrives, before any is dropped.

    Attributes:
        worker: The one thread on which gestures are taught.
        inspector, on_hello: An inspector's URL, for `welcome`, and what tells it of each new connection.
    """

    def __init__(
        self,
        engine: Engine,
        port: int = protocol.DEFAULT_PORT,
        on_message: Callable[[Connection, protocol.Message], None] | None = None,
    ) -> None:
        self._engine, self._on_message = engine, on_message
        self.inspector: str | None = None
        self.on_hello: Callable[[], None] = lambda: None
        self._connections: dict[bytes, Connection] = {}
        self._pending: list[Connection] = []  # those with work to do though no message comes
        self.worker = ThreadPoolExecutor(1)
        self._reload: Future[None] | None = None
        self._offered = engine.library.repertoire
        self._tended = self._reloaded = 0.0
        self._stopping = False
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.ROUTER)
        self._socket.router_mandatory = True  # tell us of a full queue or a departed client; drop nothing
        self._socket.maxmsgsize = 2 * protocol.MAX_BYTES
        self._socket.zap_domain = b"handcue"  # refuses ZMTP 1, which a web page's request could pass for
        self._socket.rcvtimeo = _IDLE_MS
        try:
            self._socket.bind(f"tcp://127.0.0.1:{port or '*'}")
        except zmq.ZMQError as error:
            self._context.destroy(linger=0)
            raise LinkError(
                f"Cannot listen on port {port}: {error.strerror}. "
                "Stop the program that uses it, or choose another with --port."
            ) from error
        self.address = self._socket.getsockopt_string(zmq.LAST_ENDPOINT)
        self.port = int(self.address.rpartition(":")[2])
        self._darkroom = Darkroom(engine, self.address, self._send)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def connections(self) -> list[Connection]:
        """Safe from another thread."""
        return list(self._connections.copy().values())

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Serve until `stop` is called or `until` returns true."""
        while not (self._stopping or until()):
            self._turn()

    def stop(self) -> None:
        """Make `run` return. Safe from another thread or a signal handler."""
        self._stopping = True

    def close(self) -> None:
        """Settle every stream, tell the clients, and release the port."""
        self.worker.shutdown(cancel_futures=True)
        self._darkroom.close()
        for connection in list(self._connections.values()):
            connection.report(connection.stream.finish(lost=True))
            connection.say({"type": "bye"})
            self._flush(connection, 0.0)
        self._connections.clear()
        self._context.destroy(linger=100)

    def _turn(self) -> None:
        """Answer the messages that have come, one frame per client at a time."""
        busy = self._read()
        now = time.monotonic()
        for connection in busy:
            connection.heard = now
            connection.drop_stale_frames()
        if self._pending:
            busy, self._pending = list({*busy, *self._pending}), []
        while busy:
            batch = Batch(self._engine.model)
            answers = [self._take_frame(connection, batch) for connection in busy]
            batch.run()
            for connection, answer in zip(busy, answers, strict=True):
                connection.report(*answer)
                self._flush(connection, now)
                connection.frame_meter.stop()
                if connection.job and not connection.closed:
                    self._pending.append(connection)
                if connection.camera.has_request:
                    self._darkroom.waiting[connection] = None
            busy = [each for each in busy if each.can_go_on]
        if self._darkroom.waiting:
            self._darkroom.dispatch()
        if now - self._tended > _IDLE_MS / 2000:
            self._tend(now)

    @staticmethod
    def _take_frame(connection: Connection, batch: Batch) -> tuple[list[Event], int | None]:
        try:
            return connection.take_frame(batch)
        except Exception:  # a fault of the engine's own, which must not end the other connections
            log.exception("Closing %r after an unexpected error. Please report it.", connection.name)
            connection.say({"type": "bye"})
            connection.closed = True
            return [], None

    def _read(self) -> list[Connection]:
        """Hand the whole backlog to its connections, or wait briefly for one message if there is none."""
        busy: dict[Connection, None] = {}
        backlog = self._waiting()
        if self._pending and not self._socket.poll(_PENDING_MS):
            return []
        for _ in range(_MAX_BACKLOG):
            try:
                identity, message = self._socket.recv(), {}
                message = protocol.unpack(body := self._body())
                if identity == self._darkroom.identity:
                    self._pending += self._darkroom.receive(message)
                else:
                    self._accept(identity, message, len(body))
            except zmq.Again:
                break
            except ProtocolError as error:
                self._refuse(identity, protocol.acknowledging(protocol.error_message(error), message))
            if identity in self._connections:
                busy[self._connections[identity]] = None
            if not (backlog and self._waiting()):
                break
        return list(busy)

    def _waiting(self) -> bool:
        return bool(self._socket.getsockopt(zmq.EVENTS) & _READABLE)  # type: ignore[operator]

    def _body(self) -> bytes:
        part = self._socket.recv(copy=False)
        if part.more:
            self._socket.recv_multipart()
            raise ProtocolError("malformed", "A message is one ZeroMQ frame, and this has several.")
        return part.bytes

    def _accept(self, identity: bytes, message: protocol.Message, size: int) -> None:
        connection = self._connections.get(identity)
        if message["type"] == "hello":
            if not connection and len(self._connections) >= _MAX_CONNECTIONS:
                raise ProtocolError(
                    "limit", f"This engine has {_MAX_CONNECTIONS} connections. Start another."
                )
            fresh = self._connections[identity] = Connection(
                self._engine, self.worker, identity, message, time.monotonic(), self.inspector
            )
            if connection:
                fresh.outbox.extendleft(reversed(connection.outbox))
                connection.outbox.clear()
                connection.closed = True
            log.info("%r connected", fresh.name)
            self.on_hello()
        elif connection is None:
            raise ProtocolError("no_session", "This engine does not know the connection. Say `hello` first.")
        else:
            connection.receive(message, size)
            if self._on_message:
                self._on_message(connection, message)

    def _refuse(self, identity: bytes, error: protocol.Message) -> None:
        if connection := self._connections.get(identity):
            connection.say(error)
        else:
            with suppress(zmq.ZMQError):  # a stranger that has left, or does not read
                self._send(identity, protocol.pack(error))

    def _send(self, identity: bytes, data: bytes) -> None:
        self._socket.send(identity, _MORE)
        self._socket.send(data, _NOW)

    def _flush(self, connection: Connection, now: float) -> None:
        outbox = connection.outbox
        try:
            while outbox:
                self._send(connection.identity, outbox[0])
                outbox.popleft()
                connection.spoke = now
        except zmq.Again:
            connection.closed |= len(outbox) > _MAX_UNREAD
        except zmq.ZMQError:
            connection.closed = True
        if connection.closed and self._connections.get(connection.identity) is connection:
            del self._connections[connection.identity]
            log.info("%r left; %d frames were dropped", connection.name, connection.dropped)

    def _tend(self, now: float) -> None:
        """Heartbeats, silent clients, replies that found the queue full, and the gesture folder."""
        self._tended = now
        self._pending += self._darkroom.tend()
        if (repertoire := self._engine.library.repertoire) is not self._offered:
            self._offered = repertoire
            log.info("Taught gestures: %s", ", ".join(repertoire.taught) or "none")
            for connection in self._connections.values():
                connection.say({"type": "offer", "gestures": connection.stream.gestures})
        if self._reload and self._reload.done():
            self._reload.result()
            self._reload = None
        elif self._engine.library.folder and not self._reload and now - self._reloaded > _RELOAD_SECONDS:
            self._reload, self._reloaded = self.worker.submit(self._engine.library.reload), now
        for connection in list(self._connections.values()):
            if now - connection.heard > protocol.SILENCE_SECONDS and not (connection.job or connection.inbox):
                connection.report(connection.stream.finish(lost=True))
            if now - connection.spoke >= protocol.HEARTBEAT_SECONDS and not connection.outbox:
                connection.say({"type": "heartbeat"})
            connection.closed |= now - connection.heard > _FORGET_SECONDS
            self._flush(connection, now)
