"""The commands that move frames and events."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from handcue.cli.options import (
    CredentialsFolder,
    Gestures,
    Json,
    Mirrored,
    Models,
    Only,
    Port,
    Sensitivity,
    TlsPort,
    View,
    Views,
    log,
    names,
    show,
)
from handcue.client import Client
from handcue.engine import Engine
from handcue.errors import SettingError, needing
from handcue.frames import Frame
from handcue.model import is_video_model
from handcue.protocol import DEFAULT_PORT, INSPECTOR_PORT
from handcue.recorder import Recorder
from handcue.server import Server
from handcue.sources import read_source
from handcue.wifi.pairing import DEFAULT_TLS_PORT

Camera = Annotated[
    str | None, typer.Option(metavar="N|VIDEO", help="A webcam's number, or a video in its place.")
]


def demo(
    camera: Camera = None,
    out: Annotated[
        Path | None, typer.Option(metavar="VIDEO", help="With --camera, save what is drawn.")
    ] = None,
    models: Models = None,
    gestures: Gestures = None,
    view: View = Views.auto,
    mirrored: Mirrored = False,
    as_json: Json = False,
) -> None:
    """Start the engine and a simulated headset, joined over ZeroMQ, and show the events. Or use a camera."""
    if camera is None:
        if out:
            raise SettingError("--out saves a camera's picture. Give --camera too.")
        _simulate(engine_of(models, gestures), as_json)
        return
    with needing("camera"):
        from handcue.cli.camera import pictures_of, watch
    engine = engine_of(models, gestures, view=Views.facing if camera.isdecimal() and view == "auto" else view)
    with suppress(KeyboardInterrupt):
        show(watch(engine, pictures_of(camera, mirrored), out), as_json, live=True)


def _simulate(engine: Engine, as_json: bool) -> None:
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

    with Server(engine, port=0) as server:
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
    port: Port = DEFAULT_PORT,
    inspector_port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"By default {INSPECTOR_PORT}, or a free one if that is busy."),
    ] = None,
    inspect: Annotated[bool, typer.Option("--inspector/--no-inspector", help="Offer the page.")] = True,
    models: Models = None,
    gestures: Gestures = None,
    only: Only = None,
    view: View = Views.auto,
    host: Annotated[
        str | None,
        typer.Option(help="Also listen on this address, or 0.0.0.0, for clients from `handcue pair`."),
    ] = None,
    tls_port: TlsPort = DEFAULT_TLS_PORT,
    credentials: CredentialsFolder = None,
) -> None:
    """Run the engine until Ctrl-C. Port 0 picks a free one."""
    from handcue.inspector.web import Inspector

    engine = engine_of(models, gestures, only, view)
    with Server(engine, port) as server, ExitStack() as extras:
        inspector = inspect and extras.enter_context(Inspector(engine, server, inspector_port))
        if host:
            from handcue.wifi.credentials import Credentials
            from handcue.wifi.gateway import gateway

            tls_port = extras.enter_context(
                gateway(Credentials(credentials), host, tls_port, server.port, server.stop)
            )
        _stop_on_signals(server)
        sys.setswitchinterval(2e-4)  # how long the teaching thread may keep a frame waiting
        log.info("Listening on %s. Press Play in Unity, or run `handcue replay FILE`.", server.address)
        if host:
            log.info("Paired clients reach it over TLS at %s port %d.", host, tls_port)
        if inspector:
            log.info("See what the engine sees at %s", inspector.url)
        server.run()


def recognize(
    files: Annotated[list[str], typer.Argument(help="CSV recordings, SHREC sequences or videos.")],
    models: Models = None,
    gestures: Gestures = None,
    only: Only = None,
    sensitivity: Sensitivity = 0.5,
    view: View = Views.auto,
    mirrored: Mirrored = False,
    as_json: Json = False,
) -> None:
    """Run the live pipeline over recordings or videos, each a stream of its own."""
    engine = engine_of(models, gestures, only, view)
    for file in files:
        if not as_json:
            print(typer.format_filename(file))
        show(engine.recognize(read_source(file, mirrored=mirrored), sensitivity=sensitivity), as_json, file)


def replay(
    file: Annotated[str, typer.Argument(help="A CSV recording, a SHREC sequence or a video.")],
    port: Port = DEFAULT_PORT,
    only: Only = None,
    sensitivity: Sensitivity = 0.5,
    fast: Annotated[bool, typer.Option("--fast", help="Go as fast as the engine answers.")] = False,
    pairing: Annotated[
        Path | None, typer.Option(help="Reach another machine, by a file from `handcue pair`.")
    ] = None,
    mirrored: Mirrored = False,
    as_json: Json = False,
) -> None:
    """Play a recording to a running engine, as a headset would."""
    frames = iter(read_source(file, mirrored=mirrored))
    frames = chain(list(islice(frames, 1)), frames)  # a bad file is reported before a missing engine
    with Client(port, names(only), sensitivity, pairing=pairing, name="replay") as client:
        show(client.play(frames, paced=not fast), as_json, file, live=True)


def record(
    file: Annotated[Path, typer.Argument(help="A .csv file for joints, or an .mp4 for pictures.")],
    port: Port = DEFAULT_PORT,
    seconds: Annotated[float | None, typer.Option(min=0, help="Stop after this much of the stream.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    camera: Camera = None,
    mirrored: Mirrored = False,
) -> None:
    """Take the engine's place, and save what the first client streams until it leaves or Ctrl-C."""
    with Recorder(file, seconds, overwrite=overwrite) as recorder:
        if camera is None:
            with Server(Engine(), port, recorder.take) as server:
                _stop_on_signals(server)
                log.info("Listening on %s. Recording starts with the first frame.", server.address)
                server.run(until=recorder.done)
        else:
            _film(camera, mirrored, recorder)
    log.info(
        "Saved %d frames to %s" if recorder.frames else "Received %d frames, so %s was not written",
        recorder.frames,
        file,
    )


def _film(camera: str, mirrored: bool, recorder: Recorder) -> None:
    if not recorder.films:
        raise SettingError("--camera records a video. Name a file that ends in .mp4.")
    from handcue.cli.camera import pictures_of

    log.info("Recording. Press Ctrl-C to stop.")
    with suppress(KeyboardInterrupt):
        for picture in pictures_of(camera, mirrored):
            recorder.write(picture)
            if recorder.done():
                break


def engine_of(
    models: list[Path] | None, gestures: Path | None, only: str | None = None, view: Views = Views.auto
) -> Engine:
    kinds = {is_video_model(path): path for path in models or ()}
    if len(kinds) < len(models or ()):
        raise SettingError(
            "--model names two models of one kind. Give at most one for joints and one for video."
        )
    return Engine(
        kinds.get(False), video=kinds.get(True), gestures=gestures, view=view.value, only=names(only)
    )


def _stop_on_signals(server: Server) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: server.stop())
