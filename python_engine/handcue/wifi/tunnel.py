"""The Python client's end. pyzmq has no TLS, so its socket dials a loopback port that leads onward."""

import asyncio
import hashlib
import ssl
from contextlib import closing, suppress
from threading import Thread

from handcue.errors import LinkError
from handcue.wifi.pairing import ACCEPTED, Pairing
from handcue.wifi.relay import HANDSHAKE_SECONDS, Link, relay


class Tunnel:
    """Raises LinkError at once if the pairing does not work. It dials again whenever the socket does."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        try:
            self._server = self._runner.run(self._open())
        except BaseException:
            self._runner.close()
            raise
        self.port: int = self._server.sockets[0].getsockname()[1]
        self._thread = Thread(target=self._runner.get_loop().run_forever, daemon=True)
        self._thread.start()

    def close(self) -> None:
        loop = self._runner.get_loop()
        loop.call_soon_threadsafe(loop.stop)
        self._thread.join()
        self._server.close()
        self._runner.close()

    async def _open(self) -> asyncio.Server:
        (await dial(self._pairing))[1].transport.abort()
        return await asyncio.start_server(self._serve, "127.0.0.1", 0)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(LinkError, asyncio.CancelledError):
            await relay((reader, writer), await dial(self._pairing))


async def dial(pairing: Pairing) -> Link:
    """The token is sent only to the holder of the pinned certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # the pin takes their place
    where = f"{pairing.host} port {pairing.port}"
    try:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            reader, writer = await asyncio.open_connection(pairing.host, pairing.port, ssl=context)
            certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
            fault = f"{where} is not the engine that was paired: its certificate differs"
            if hashlib.sha256(certificate).hexdigest() == pairing.pin:
                writer.write(bytes.fromhex(pairing.token))
                if await reader.read(1) == ACCEPTED:
                    return reader, writer
                fault = f"The engine at {where} refused the token, which may have been revoked"
    except (OSError, UnicodeError) as error:
        raise LinkError(
            f"No engine answered at {where}. Start one there with `handcue serve --host 0.0.0.0`."
        ) from error
    writer.transport.abort()
    raise LinkError(f"{fault}. Pair again with `handcue pair`.")
