"""Checks of the install, the models and the ports, each with its remedy."""

import os
import platform
import socket
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Literal, NamedTuple

from handcue.client import Client
from handcue.engine import Engine
from handcue.errors import HandCueError, LinkError, ProtocolError, missing_extra
from handcue.eye import Eye, camera_installed
from handcue.version import __version__


class Check(NamedTuple):
    """A `fault` stops the engine from working. A `note` matters only to some users."""

    name: str
    status: Literal["ok", "note", "fault"]
    finding: str
    remedy: str = ""


def check_install() -> Iterator[Check]:
    system = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    yield Check("install", "ok", f"handcue {__version__}, {system}.")
    if all(map(find_spec, ("torch", "onnx", "onnxscript"))):
        yield Check("training", "ok", "Installed.")
    else:
        finding = "Not installed. Serving and teaching do without it."
        yield Check("training", "note", finding, str(missing_extra("PyTorch", "train")))


def check_models(load: Callable[[], Engine]) -> Check:
    """`load` makes the engine as `serve` would."""
    from handcue import simulation

    try:
        engine = load()
    except HandCueError as error:
        return Check("models", "fault", "The engine cannot start.", str(error))
    taught = engine.library.repertoire.taught
    finding = f"{len(engine.gestures)} gestures, {len(taught)} of them taught"
    if "thumbs_up" not in engine.model.card.gestures or "thumbs_up" in taught:
        return Check("models", "ok", f"{finding}.")
    events = engine.recognize(simulation.perform("thumbs_up"))
    if any((event.name, event.phase) == ("thumbs_up", "performed") for event in events):
        return Check("models", "ok", f"{finding}. A simulated thumbs-up fires.")
    remedy = "Try without --model and --gestures. If that fails too, install HandCue again."
    return Check("models", "note", f"{finding}, but a simulated thumbs-up does not fire.", remedy)


def check_camera() -> Check:
    """Downloads nothing unless a model in the cache is damaged."""
    if not camera_installed():
        finding = "Not installed. Joints from a headset do without it."
        return Check("camera", "note", finding, str(missing_extra("a camera's libraries", "camera")))
    from handcue.camera.weights import FOLDER_VARIABLE, cache_folder

    if not os.environ.get(FOLDER_VARIABLE) and not any(cache_folder().glob("*.tflite")):
        remedy = f"The first picture fetches them (36 MB). To work offline, set {FOLDER_VARIABLE}."
        return Check("camera", "note", "Installed, without the landmark models so far.", remedy)
    try:
        Eye()
    except HandCueError as error:
        return Check("camera", "fault", "The landmark models do not load.", str(error))
    except (ImportError, OSError) as error:
        remedy = "Install the system library that it names, or install the camera extra again."
        return Check("camera", "fault", f"A library does not load: {error}.", remedy)
    return Check("camera", "ok", "The landmark models load.")


def check_ports(port: int, inspector_port: int) -> Iterator[Check]:
    running = False
    if not (obstacle := _obstacle(port)):
        yield Check("port", "ok", f"{port} is free. No engine is running there: `handcue serve` starts one.")
    else:
        try:
            with Client(port, name="doctor") as client:
                running = True
                yield Check(
                    "port", "ok", f"An engine answers on {port}, with {len(client.gestures)} gestures."
                )
        except ProtocolError as error:
            yield Check("port", "fault", f"The engine on {port} refuses this client.", str(error))
        except LinkError:
            remedy = "Stop the program that uses it, or give another with --port, and the same in Unity."
            yield Check(
                "port", "fault", f"{port} cannot be used ({obstacle}), and no engine answers.", remedy
            )
    if not _obstacle(inspector_port):
        yield Check("inspector", "ok", f"{inspector_port} is free.")
    elif running:
        yield Check("inspector", "ok", f"{inspector_port} is in use, as it is while an engine runs.")
    else:
        remedy = "`serve` then takes a free port and prints it. Choose one with --inspector-port."
        yield Check("inspector", "note", f"{inspector_port} is in use.", remedy)


def _obstacle(port: int) -> str | None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        return os.strerror(error.errno or 0).lower()
    return None
