"""What an open inspector adds to a frame's round trip, at a headset's pace with two hands.

python tools/inspector_cost.py [OPTION OF SERVE...]
"""

import re
import subprocess
import sys
import time
from multiprocessing import Event, Process
from urllib.request import urlopen

import numpy as np

from handcue import Client, simulation

ROUNDS = 3


def read(url: str, reading) -> None:
    """Takes what a page would, without a browser's own load on the machine."""
    with urlopen(f"{url}live") as response:
        for _ in response:
            reading.set()


def round_trips(client: Client, frames: list) -> list[float]:
    began, taken = time.perf_counter(), []
    for frame in frames:
        time.sleep(max(0, began + frame.time - time.perf_counter()))
        sent = time.perf_counter()
        client.feed(frame)
        taken.append(1e6 * (time.perf_counter() - sent))
    client.finish()
    return taken


def main(*options: str) -> None:
    frames = simulation.together(simulation.perform("wave", side="left"), simulation.perform("circle"))
    command = [sys.executable, "-m", "handcue", "serve", "--port", "0", "--inspector-port", "0", *options]
    times: dict[str, list[float]] = {"closed": [], "open": []}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as engine:
        try:
            port, url = (
                re.search(r":(\d+)", engine.stderr.readline())[1],
                engine.stderr.readline().split()[-1],
            )
            with Client(int(port)) as client:
                for _ in range(ROUNDS):
                    times["closed"] += round_trips(client, frames)
                    page = Process(target=read, args=(url, reading := Event()), daemon=True)
                    page.start()
                    reading.wait()
                    times["open"] += round_trips(client, frames)
                    page.kill()
                    client.poll(1.5)  # the engine finds the page gone at its next write
        finally:
            engine.kill()
    for state, taken in times.items():
        median, high, highest = np.percentile(taken, [50, 95, 99])
        print(
            f"{state:6}  {len(taken)} frames  median {median:.0f} us  95% {high:.0f} us  99% {highest:.0f} us"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
