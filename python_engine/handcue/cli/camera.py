"""The camera's side of `demo` and `record`."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import cv2

from handcue.camera.drawing import draw
from handcue.camera.filming import FilmWriter
from handcue.camera.tracker import HandTracker
from handcue.camera.videos import read_camera, read_video
from handcue.cli.options import log
from handcue.engine import Engine
from handcue.errors import RecordingError
from handcue.events import Event
from handcue.pictures import Picture

_WINDOW, _ESCAPE = "HandCue", 27
_CAPTION_SECONDS = 2.0


def pictures_of(camera: str, mirrored: bool) -> Iterable[Picture]:
    """`camera` is a webcam's number, or a video file to stand in for it."""
    if camera.isdecimal():
        return read_camera(int(camera), mirrored=mirrored)
    return read_video(camera, mirrored=mirrored)


def watch(engine: Engine, pictures: Iterable[Picture], out: Path | None) -> Iterator[Event]:
    """Recognise, with the hands and the latest events drawn in a window, until Escape or Q."""
    # On Linux with no screen, OpenCV would end the process rather than raise.
    screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    log.info(
        "Press Q to stop." if screen else "There is no screen, so no window opens. --out saves the picture."
    )
    if out and out.exists():
        raise RecordingError(f"{out} exists. Choose another name.")
    stream, tracker = engine.stream(), None if engine.video else HandTracker(engine.view)
    shown: deque[Event] = deque(maxlen=5)
    began = None
    with ExitStack() as stack:
        film = out and stack.enter_context(FilmWriter(out))
        for picture in pictures:
            events = stream.feed(tracker.track(picture) if tracker else picture)
            yield from events
            shown.extend(e for e in events if e.phase == ("performed" if e.kind == "gesture" else "started"))
            captions = [
                " ".join(filter(None, (event.hand, event.kind, event.name)))
                for event in shown
                if picture.time - event.time < _CAPTION_SECONDS
            ]
            drawn = draw(picture, tracker, captions)
            if film:
                film.write(replace(picture, pixels=drawn, mirrored=False))
            if screen:
                began = perf_counter() - picture.time if began is None else began
                cv2.imshow(_WINDOW, drawn)
                key = cv2.waitKey(max(1, round(1000 * (began + picture.time - perf_counter()))))
                if key in (_ESCAPE, ord("q")) or cv2.getWindowProperty(_WINDOW, cv2.WND_PROP_VISIBLE) < 1:
                    break
    yield from stream.finish()
