"""The only thing that listens beyond loopback. It ends TLS, checks the token, and only then dials the engine.

It is a process of its own, so that neither encryption nor a stranger's handshakes take the engine's time.
"""

import asyncio
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from threading import Thread
from typing import Any

from handcue import child
from handcue.errors import LinkError
from handcue.wifi.credentials import Credentials
from handcue.wifi.pairing import ACCEPTED, TOKEN_BYTES
from handcue.wifi.relay import HANDSHAKE_SECONDS, relay

_MOST_STRANGERS = 256  # connections that have not shown a token yet
_REVOKING_SECONDS = 1.0


@contextmanager
def gateway(
    credentials: Credentials,
    host: str,
    port: int,
    engine_port: int,
    on_exit: Callable[[], None] = lambda: None,
) -> Iterator[int]:
    """Runs the gateway, and gives its port. If it dies, `on_exit` is called and leaving raises LinkError."""
    credentials.server_context()
    settings = {"folder": str(credentials.folder), "host": host, "port": port, "engine_port": engine_port}

    def watch() -> None:
        process.wait()
        on_exit()

    with child.start(__name__, settings) as process:
        try:
            assert process.stdout
            answer = process.stdout.readline().strip()
            if not answer.isdecimal():
                raise LinkError(
                    f"Cannot listen on {host} port {port}: {answer}. "
                    "Give --host one of this computer's addresses or 0.0.0.0, and --tls-port a free port."
                )
            Thread(target=watch, daemon=True).start()
            yield int(answer)
            if process.poll() is not None:
                raise LinkError(f"The TLS gateway stopped with status {process.returncode}. Serve again.")
        finally:
            process.kill()


class _Gate:
    def __init__(self, credentials: Credentials, engine_port: int) -> None:
        self._credentials, self._engine_port = credentials, engine_port
        self._context: ssl.SSLContext = credentials.server_context()
        self._strangers: list[asyncio.StreamWriter] = []

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError):
            token = await self._token(reader, writer)
            if self._credentials.admits(token):
                engine = await asyncio.open_connection("127.0.0.1", self._engine_port)
                writer.write(ACCEPTED)
                await relay((reader, writer), engine, self._revoked(token))

    async def _token(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> bytes:
        """The stranger that has dawdled longest makes room, so a crowd of them cannot shut a headset out."""
        if len(self._strangers) >= _MOST_STRANGERS:
            self._strangers.pop(0).transport.abort()
        self._strangers.append(writer)
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                await writer.start_tls(self._context)
                return await reader.readexactly(TOKEN_BYTES)
        finally:
            with suppress(ValueError):
                self._strangers.remove(writer)

    async def _revoked(self, token: bytes) -> None:
        while self._credentials.admits(token):
            await asyncio.sleep(_REVOKING_SECONDS)


async def _listen(settings: dict[str, Any]) -> None:
    gate = _Gate(Credentials(settings["folder"]), settings["engine_port"])
    try:
        server = await asyncio.start_server(gate.serve, settings["host"], settings["port"])
    except (OSError, UnicodeError) as error:
        print(error)
        sys.exit()
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_listen(child.settings()))
