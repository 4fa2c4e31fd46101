"""Copies bytes both ways between two connections."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

Link = tuple[asyncio.StreamReader, asyncio.StreamWriter]

HANDSHAKE_SECONDS = 5


async def relay(first: Link, second: Link, *watches: Awaitable[None]) -> None:
    """Until either side closes or a watch returns. A slow reader holds up only its own link."""

    async def copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)
                await writer.drain()

    jobs = copy(first[0], second[1]), copy(second[0], first[1]), *watches
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        first[1].close()
        second[1].close()
