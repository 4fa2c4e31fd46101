"""The process that looks at pictures for an engine. `handcue.darkroom` starts it and explains it."""

import os
import sys
import time

import cv2
import zmq

from handcue import child, protocol
from handcue.camera.jpeg import decode_jpeg
from handcue.errors import HandCueError, ProtocolError, SettingError
from handcue.eye import Eye, View
from handcue.protocol import Message
from handcue.video.model import VideoModel

_FORGET_SECONDS = 60


class Eyes:
    """One eye for each stream that has sent a picture lately."""

    def __init__(self, video: VideoModel | None, view: View) -> None:
        self._video, self._view = video, view
        self._eyes: dict[int, tuple[Eye, float]] = {}

    def answer(self, request: Message) -> Message:
        now, key = time.monotonic(), request["stream"]
        self._eyes = {each: entry for each, entry in self._eyes.items() if now - entry[1] < _FORGET_SECONDS}
        try:
            eye = self._eyes.pop(key)[0] if key in self._eyes else Eye(self._video, self._view)
            if request["type"] == "finish":
                return protocol.sight_message(eye.finish())
            self._eyes[key] = eye, now
            picture = protocol.picture_of(request, decode_jpeg(request["jpeg"]))
            sight = eye.look(picture, request["sensitivity"])
            hands = eye.tracker.landmarks.items() if eye.tracker else ()
            return protocol.sight_message(sight) | {
                "landmarks": {side: each.tolist() for side, each in hands}
            }
        except ProtocolError as error:
            return protocol.error_message(error)
        except HandCueError as error:
            code = "malformed" if isinstance(error, SettingError) else "refused"
            return protocol.error_message(ProtocolError(code, str(error)))


def main() -> None:
    settings = child.settings()
    if sys.platform != "win32":
        os.nice(10)
    cv2.setNumThreads(1)
    eyes = Eyes(settings["video"] and VideoModel(settings["video"]), settings["view"])
    socket = zmq.Context().socket(zmq.DEALER)
    socket.routing_id = settings["identity"].encode()
    socket.connect(settings["address"])
    socket.send(protocol.pack({"type": "ready"}))
    while True:
        socket.send(protocol.pack(eyes.answer(protocol.unpack(socket.recv()))))


if __name__ == "__main__":
    main()
