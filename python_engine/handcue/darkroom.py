"""The engine's end of the process that looks at pictures. In a thread, it would delay joints."""

import secrets
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress

import zmq

from handcue import child, protocol
from handcue.connection import Connection
from handcue.engine import Engine
from handcue.errors import ProtocolError
from handcue.protocol import Message


class Darkroom:
    """Gives the process one request at a time, from each connection in turn.

    The process starts at the first picture. It is a client of the engine's own socket, known by a secret
    routing id, so its answers wake the engine as any message does.
    """

    def __init__(self, engine: Engine, address: str, send: Callable[[bytes, bytes], None]) -> None:
        self.identity = b""
        self.waiting: dict[Connection, None] = {}
        self._settings = {
            "address": address,
            "view": engine.view,
            "video": engine.video and str(engine.video.path.resolve()),
        }
        self._send = send
        self._process: subprocess.Popen[str] | None = None
        self._serving: Connection | None = None
        self._ready = False

    def dispatch(self) -> None:
        if self._process is None:
            self._start()
        while self._ready and self.waiting:
            connection = next(iter(self.waiting))
            del self.waiting[connection]
            if not connection.closed and (request := connection.camera_request()):
                self._serving, self._ready = connection, False
                with suppress(zmq.ZMQError):  # the process has died, which `tend` will find
                    self._send(self.identity, protocol.pack(request))

    def receive(self, answer: Message) -> Iterable[Connection]:
        """The process's first message only says that it is ready. Returns the connection that has news."""
        served, self._serving, self._ready = self._serving, None, True
        if served:
            served.camera_answer(answer)
        return [served] if served else []

    def tend(self) -> Iterable[Connection]:
        """If the process has died, refuse what waits for it. The next picture starts another."""
        if self._process is None or self._process.poll() is None:
            return []
        message = (
            f"The camera process stopped with status {self._process.returncode}. See the engine's output."
        )
        self.close()
        failed = (
            [self._serving] if self._serving else [each for each in self.waiting if each.camera_request()]
        )
        for connection in failed:
            connection.camera_answer(protocol.error_message(ProtocolError("refused", message)))
        self._serving = None
        self.waiting = {each: None for each in self.waiting if each not in failed}
        return failed

    def close(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
        self._process, self._ready, self.identity = None, False, b""

    def _start(self) -> None:
        self.identity = secrets.token_hex(16).encode()
        self._process = child.start(
            "handcue.camera.worker", self._settings | {"identity": self.identity.decode()}
        )
