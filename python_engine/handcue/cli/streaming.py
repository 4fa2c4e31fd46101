"""The commands that move frames and events."""

import signal
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from handcue.cli.options import Gestures, Json, ModelPath, Only, Port, Sensitivity, log, names, show
from handcue.client import Client
from handcue.engine import Engine
from handcue.frames import Frame
from handcue.protocol import DEFAULT_PORT
from handcue.recorder import Recorder
from handcue.recordings import read_recording
from handcue.server import Server


def demo(as_json: Json = False) -> None:
    """Start the engine and a simulated headset, joined over ZeroMQ, and show the events."""
    from handcue import simulation

    script = {
        "gives a thumbs-up": simulation.perform("thumbs_up"),
        "swipes left": simulation.perform("swipe_left"),
        "draws a circle with the left hand": simulation.perform("circle", side="left"),
        "pinches and twists 90 degrees clockwise": simulation.grab("pinch", twist=90),
        "holds with both hands, turns 30 degrees and spreads by half": simulation.two_handed(
            angle=30, scale=1.5
        ),
    }
    frames = simulation.chain(*script.values())

    def narrated() -> Iterator[Frame]:
        pending = iter(frames)
        for caption, take in script.items():
            log.info("The simulated user %s", caption)
            for _, frame in zip(take, pending, strict=False):
                yield frame

    with Server(Engine(), port=0) as server:
        serving = Thread(target=server.run)
        serving.start()
        try:
            log.info("Engine on %s", server.address)
            with Client(server.port, name="simulated headset") as client:
                show(client.play(narrated()), as_json, live=True)
        finally:
            server.stop()
            serving.join()


def serve(
    port: Port = DEFAULT_PORT, model: ModelPath = None, gestures: Gestures = None, only: Only = None
) -> None:
    """Run the engine until Ctrl-C. Port 0 picks a free one."""
    with Server(Engine(model, gestures=gestures, only=names(only)), port) as server:
        _stop_on_signals(server)
        log.info("Listening on %s. Press Play in Unity, or run `handcue replay FILE`.", server.address)
        server.run()


def recognize(
    files: Annotated[list[str], typer.Argument(help="CSV recordings or SHREC sequences.")],
    model: ModelPath = None,
    gestures: Gestures = None,
    only: Only = None,
    sensitivity: Sensitivity = 0.5,
    as_json: Json = False,
) -> None:
    """Run the live pipeline over recordings, each a stream of its own."""
    engine = Engine(model, gestures=gestures, only=names(only))
    for file in files:
        if not as_json:
            print(typer.format_filename(file))
        show(engine.recognize(read_recording(file), sensitivity=sensitivity), as_json, file)


def replay(
    file: Annotated[str, typer.Argument(help="A CSV recording or a SHREC sequence.")],
    port: Port = DEFAULT_PORT,
    only: Only = None,
    sensitivity: Sensitivity = 0.5,
    fast: Annotated[bool, typer.Option("--fast", help="Go as fast as the engine answers.")] = False,
    as_json: Json = False,
) -> None:
    """Play a recording to a running engine, as a headset would."""
    frames = read_recording(file)
    frames = chain(list(islice(frames, 1)), frames)  # a bad file is reported before a missing engine
    with Client(port, names(only), sensitivity, name="replay") as client:
        show(client.play(frames, paced=not fast), as_json, file, live=True)


def record(
    file: Annotated[Path, typer.Argument(help="The CSV file to create.")],
    port: Port = DEFAULT_PORT,
    seconds: Annotated[float | None, typer.Option(min=0, help="Stop after this much of the stream.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
) -> None:
    """Take the engine's place, and save what the first client streams until it leaves or Ctrl-C."""
    with (
        Recorder(file, seconds, overwrite=overwrite) as recorder,
        Server(Engine(), port, recorder.take) as server,
    ):
        _stop_on_signals(server)
        log.info("Listening on %s. Recording starts with the first frame.", server.address)
        server.run(until=recorder.done)
    log.info(
        "Saved %d frames to %s" if recorder.frames else "Received %d frames, so %s was not written",
        recorder.frames,
        file,
    )


def _stop_on_signals(server: Server) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: server.stop())
