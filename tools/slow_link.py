"""Streams a recording in real time over a loopback link with 50 +- 30 ms of delay each way.

python tools/slow_link.py RECORDING...
"""

import asyncio
import random
import sys
import time
from contextlib import closing, suppress
from threading import Thread

from handcue import Client, Engine, Event, Frame, Server, read_recording


async def _delay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, rng: random.Random) -> None:
    """As on TCP, nothing overtakes, so a late packet makes a burst."""
    loop, due = asyncio.get_running_loop(), 0.0
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            due = max(due + 1e-6, loop.time() + rng.uniform(0.02, 0.08))
            loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))


def events_over(port: int, frames: list[Frame], rng: random.Random) -> list[Event]:
    async def link(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        back, onward = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(_delay(reader, onward, rng), _delay(back, writer, rng))

    def stream(near_port: int) -> list[Event]:
        with Client(near_port, timeout=20) as client:
            events, offset = [], time.monotonic() - frames[0].time
            for frame in frames:
                time.sleep(max(0.0, frame.time + offset - time.monotonic()))
                client.send(frame)
                events += client.poll()
            return events + client.finish()

    async def run() -> list[Event]:
        with closing(await asyncio.start_server(link, "127.0.0.1", 0)) as near:
            return await asyncio.to_thread(stream, near.sockets[0].getsockname()[1])

    return asyncio.run(run())


if __name__ == "__main__":
    with Server(engine := Engine(), port=0) as server:
        Thread(target=server.run, daemon=True).start()
        for path in sys.argv[1:]:
            frames = list(read_recording(path))
            live, offline = events_over(server.port, frames, random.Random(0)), list(engine.recognize(frames))
            print(f"{path}: {len(offline)} events offline, {len(live)} live, the same: {live == offline}")
        server.stop()
        time.sleep(0.3)
