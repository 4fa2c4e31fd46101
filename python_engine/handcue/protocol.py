"""Messages to bytes and back. proto/README.md is the specification."""

import itertools
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import msgpack
import numpy as np

from handcue.errors import ProtocolError
from handcue.events import Event
from handcue.eye import Sight
from handcue.frames import JOINTS, MAX_TIME, Floats, Frame
from handcue.pictures import Lens, Picture, Pixels

VERSION = 1  # the Unity package declares its own, and the two meet in `hello`
DEFAULT_PORT, INSPECTOR_PORT = 5871, 5872
HEARTBEAT_SECONDS, SILENCE_SECONDS = 1.0, 3.0
MAX_BYTES = 8 << 20
TEACHING = ("teach", "define", "forget", "wrong")
IMAGE_KEYS = ("type", "time", "jpeg", "pose", "lens", "mirrored")

Message = dict[str, Any]

_MAX_CONTAINERS, _MAX_KEYS = 50_000, 64
_NUMBER = (float, int)
_FLOAT32 = np.dtype("<f4")
_HAND, _HEAD = (len(JOINTS), 3), (7,)
_NO_PIXELS = np.zeros((0, 0, 3), np.uint8)
_KINDS: dict[tuple[type, ...], str] = {
    _NUMBER: "a number",
    (int,): "an integer",
    (bool,): "true or false",
    (str,): "text",
    (list,): "a list",
}


def pack(message: Message) -> bytes:
    data: bytes = msgpack.packb(message)
    return data


def unpack(data: bytes) -> Message:
    if len(data) > MAX_BYTES:
        raise _malformed(f"The message has {len(data)} bytes, and the limit is {MAX_BYTES}.")
    try:
        message = msgpack.unpackb(data) if len(data) < _MAX_CONTAINERS else _unpack_large(data)
    except (ValueError, OverflowError) as error:
        raise _malformed(
            "The message is not one MessagePack value with text keys, within the limits."
        ) from error
    if type(message) is not dict or type(message.get("type")) is not str:
        raise _malformed("The message is not a map with a `type`.")
    return message


def _unpack_large(data: bytes) -> Any:
    """A list or map takes one byte to send and fifty to hold, so they are counted."""
    count = itertools.count()

    def counted(container: Any) -> Any:
        if next(count) > _MAX_CONTAINERS:
            raise ValueError("too many lists and maps")
        return container

    limits = {"max_array_len": _MAX_CONTAINERS, "max_map_len": _MAX_KEYS, "max_ext_len": 0}
    return msgpack.unpackb(data, list_hook=counted, object_hook=counted, **limits)


def field(message: Message, key: str, kinds: tuple[type, ...], default: Any = None) -> Any:
    """An optional value, which must be of one of the kinds."""
    value = message.get(key)
    if value is None:
        return default
    if type(value) not in kinds:
        raise _malformed(f"`{key}` must be {_KINDS[kinds]}.")
    return value


def settings_message(kind: str, only: Iterable[str] | None, sensitivity: float) -> Message:
    gestures = None if only is None else [only] if isinstance(only, str) else list(only)
    return {"type": kind, "gestures": gestures, "sensitivity": float(sensitivity)}


def settings_of(message: Message) -> tuple[list[str] | None, float]:
    """The enabled gestures and the sensitivity in a `hello` or `configure`."""
    gestures, sensitivity = field(message, "gestures", (list,)), field(message, "sensitivity", _NUMBER, 0.5)
    if not all(type(name) is str for name in gestures or ()):
        raise _malformed("`gestures` must be a list of names.")
    if not 0 <= sensitivity <= 1:
        raise _malformed("`sensitivity` must be from 0 to 1.")
    return gestures, sensitivity


def frame_message(frame: Frame, ack: int | None = None) -> Message:
    message: Message = {"type": "frame", "time": float(frame.time)}
    for key, values in ("left", frame.left), ("right", frame.right), ("head", frame.head):
        if values is not None:
            message[key] = np.asarray(values, _FLOAT32).tobytes()
    if frame.left_system:
        message["left_system"] = True
    if frame.right_system:
        message["right_system"] = True
    if ack is not None:
        message["ack"] = ack
    return message


def frame_of(message: Message) -> Frame:
    return Frame(
        _time(message),
        _floats(message, "left", _HAND, 312),
        _floats(message, "right", _HAND, 312),
        _floats(message, "head", _HEAD, 28),
        field(message, "left_system", (bool,), False),
        field(message, "right_system", (bool,), False),
    )


def image_message(picture: Picture, jpeg: bytes, scale: float, ack: int | None = None) -> Message:
    """`jpeg` shows the picture at `scale` times its size."""
    message: Message = {"type": "image", "time": float(picture.time), "jpeg": jpeg}
    if picture.pose is not None:
        message["pose"] = np.asarray(picture.pose, _FLOAT32).tobytes()
    if picture.lens:
        message["lens"] = (np.asarray(picture.lens) * scale).astype(_FLOAT32).tobytes()
    return acknowledging(message | {"mirrored": bool(picture.mirrored)}, {"ack": ack})


def check_image(message: Message) -> None:
    """All but its JPEG's content."""
    if type(message.get("jpeg")) is not bytes:
        raise _malformed("An image needs `jpeg`, the bytes of a JPEG file.")
    picture_of(message, _NO_PIXELS)


def picture_of(message: Message, pixels: Pixels) -> Picture:
    pose, lens = _floats(message, "pose", _HEAD, 28), _floats(message, "lens", (4,), 16)
    mirrored = field(message, "mirrored", (bool,), False)
    return Picture(_time(message), pixels, pose, None if lens is None else Lens(*lens.tolist()), mirrored)


def sight_message(sight: Sight) -> Message:
    """From the camera process to the engine. No client sees one."""
    frame = sight.frame and frame_message(sight.frame) | {"recentered": sight.frame.recentered}
    return events_message(sight.events) | {"frame": frame}


def sight_of(message: Message) -> Sight:
    frame = message["frame"] and replace(
        frame_of(message["frame"]), recentered=message["frame"]["recentered"]
    )
    return Sight(frame, events_of(message))


def acknowledging(reply: Message, request: Message) -> Message:
    return reply | {"ack": request["ack"]} if type(request.get("ack")) is int else reply


def takes_of(message: Message) -> list[list[Frame]]:
    takes = field(message, "takes", (list,), [])
    if not all(type(take) is list and all(type(frame) is dict for frame in take) for take in takes):
        raise _malformed("`takes` must be a list of lists of frames.")
    return [[frame_of(frame) for frame in take] for take in takes]


def events_message(events: list[Event], ack: int | None = None, *, dropped: bool = False) -> Message:
    message: Message = {"type": "events", "events": [event.as_dict() for event in events]}
    if ack is not None:
        message["ack"] = ack
    if dropped:
        message["dropped"] = True
    return message


def events_of(message: Message) -> list[Event]:
    known = ({key: fields[key] for key in Event._fields if key in fields} for fields in message["events"])
    events = [Event(**fields) for fields in known]
    return [event._replace(position=tuple(event.position)) if event.position else event for event in events]  # type: ignore[arg-type]


def error_message(error: ProtocolError) -> Message:
    message: Message = {"type": "error", "code": error.code, "message": str(error)}
    return message | {"protocol": VERSION} if error.code == "version" else message


def _time(message: Message) -> float:
    time = message.get("time")
    if type(time) not in _NUMBER or not abs(time) < MAX_TIME:  # type: ignore[arg-type]
        raise _malformed("A frame or an image needs `time`, its capture time in seconds.")
    return float(time)  # type: ignore[arg-type]


def _floats(message: Message, key: str, shape: tuple[int, ...], size: int) -> Floats | None:
    data = message.get(key)
    if data is None:
        return None
    if type(data) is not bytes or len(data) != size:
        raise _malformed(f"`{key}` must be {size} bytes of little-endian float32.")
    return np.ndarray(shape, _FLOAT32, data)


def _malformed(message: str) -> ProtocolError:
    return ProtocolError("malformed", message)
