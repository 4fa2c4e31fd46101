"""The inspector's HTTP server. It answers this machine's own page and programs, and no other web site."""

import json
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from itertools import count
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Event, Thread
from typing import Any, Self
from urllib.parse import parse_qsl

from handcue.engine import Engine
from handcue.errors import HandCueError, LinkError, SettingError
from handcue.inspector import actions
from handcue.inspector.feed import Json, frame_json, frames_of
from handcue.inspector.watch import Watch
from handcue.protocol import INSPECTOR_PORT, MAX_BYTES
from handcue.server import Server

_PAGE = Path(__file__).parent / "page"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FILES = {f"/{path.name}": path for path in _PAGE.iterdir()} | {"/": _PAGE / "index.html"}
_HOSTS = ("127.0.0.1", "localhost")  # any other name that leads here is a site that has rebound its own
_GUARDS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_TICK_SECONDS, _TICKS_PER_STATUS = 0.05, 10


class Inspector:
    """Serves the page for as long as its `with` block lasts.

    Args:
        port: 0 picks a free one. None is the usual port, or a free one if that is busy.
    """

    def __init__(self, engine: Engine, server: Server, port: int | None = None) -> None:
        self._http = _listen(port)
        self._http.engine, self._http.served, self._http.watch = engine, server, Watch(server)
        self.port: int = self._http.server_address[1]
        self.url = server.inspector = f"http://127.0.0.1:{self.port}/"

    def __enter__(self) -> Self:
        Thread(target=self._http.serve_forever, args=[0.2], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._http.closing.set()
        self._http.shutdown()
        self._http.server_close()


class Listener(ThreadingTCPServer):
    """Not `HTTPServer`, which looks up the machine's name as it starts, and that can take seconds."""

    allow_reuse_address = sys.platform != "win32"  # where it would let two engines share a port
    daemon_threads = True
    request_queue_size = 64
    engine: Engine
    served: Server
    watch: Watch

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.closing = Event()


def _listen(port: int | None) -> Listener:
    if port is None:
        with suppress(OSError):
            return Listener(INSPECTOR_PORT)
    try:
        return Listener(port or 0)
    except OSError as error:
        raise LinkError(
            f"Cannot offer the inspector on port {port}: {error.strerror}. "
            "Stop the program that uses it, or choose another with --inspector-port."
        ) from error


def _number(text: str, key: str) -> int:
    if not (text.isdecimal() and len(text) < 20):
        raise SettingError(f"`{key}` must be a whole number.")
    return int(text)


class _Handler(BaseHTTPRequestHandler):
    server: Listener
    timeout = 10
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The engine's log is for its clients."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        asked = dict(parse_qsl(query))
        try:
            chosen = _number(asked["connection"], "connection") if "connection" in asked else None
            if not self._is_own(linked=path == "/"):
                self._refuse(HTTPStatus.FORBIDDEN, "The inspector answers only its own page, on 127.0.0.1.")
            elif self.command == "POST":
                self._act(path, chosen)
            else:
                self._show(path, chosen, asked.get("name", ""))
        except HandCueError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))

    do_POST = do_GET

    def _is_own(self, *, linked: bool) -> bool:
        """Another site may link to the page, and nothing more."""
        host = self.headers.get("Host", "")
        return (
            host.partition(":")[0].lower() in _HOSTS
            and self.headers.get("Origin") in (None, f"http://{host}")
            and (linked or self.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin"))
        )

    def _show(self, path: str, chosen: int | None, name: str) -> None:
        if file := _FILES.get(path):
            self._send(file.read_bytes(), _TYPES[file.suffix])
        elif path == "/status":
            self._send_json(self.server.watch.status())
        elif path == "/live":
            self._stream(chosen)
        elif path in ("/gestures", "/example"):
            from handcue.inspector import gallery  # the simulation would slow the engine's start

            engine, connection = self.server.engine, self.server.watch.find(chosen)
            repertoire = (connection.stream if connection else engine.library).repertoire
            if path == "/example":
                self._send_json([frame_json(frame) for frame in gallery.example(name, repertoire)])
            else:
                names = (connection.stream if connection else engine).gestures
                self._send_json([gallery.describe(each, repertoire) for each in names])
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _act(self, path: str, chosen: int | None) -> None:
        body = self._body()
        if path == "/recording":
            self._send(actions.as_csv(frames_of(body.get("frames"))), "text/csv")
        elif path in ("/take", "/counter-example"):
            lesson = self.server.served.worker.submit(
                actions.teach,
                self.server.engine,
                self.server.watch.find(chosen),
                str(body.get("name", "")),
                frames_of(body.get("frames")),
                counter_example=path != "/take",
            )
            self._send_json(lesson.result())
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such action.")

    def _body(self) -> Json:
        """Only JSON, which a browser lets no other site send unasked."""
        length = _number(self.headers.get("Content-Length", "0"), "Content-Length")
        if 0 < length <= MAX_BYTES:
            data = self.rfile.read(length)
            with suppress(ValueError, RecursionError):
                body = self.headers.get_content_type() == "application/json" and json.loads(data)
                if isinstance(body, dict):
                    return body
        raise SettingError(f"Send one JSON object of at most {MAX_BYTES} bytes, as application/json.")

    def _stream(self, chosen: int | None) -> None:
        with self.server.watch.feed(chosen) as feed:
            self._begin(HTTPStatus.OK, "text/event-stream")
            self.wfile.write(b"retry: 1000\n\n")
            for tick in count():
                status = None if tick % _TICKS_PER_STATUS else self.server.watch.status()
                if (news := feed.drain()) or status:
                    self.wfile.write(f"data: {json.dumps({'status': status, 'news': news})}\n\n".encode())
                if self.server.closing.wait(_TICK_SECONDS):
                    break

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send_json({"error": message}, status)

    def _send_json(self, value: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(json.dumps(value).encode(), "application/json", status)

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._begin(status, kind, {"Content-Length": str(len(body))})
        self.wfile.write(body)

    def _begin(self, status: HTTPStatus, kind: str, headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        for key, value in {"Content-Type": f"{kind}; charset=utf-8", **_GUARDS, **(headers or {})}.items():
            self.send_header(key, value)
        self.end_headers()
