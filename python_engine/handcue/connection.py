"""One client's side of the conversation, with no socket: messages in, messages out."""

import itertools
from collections import deque
from concurrent.futures import Executor, Future
from time import perf_counter

from handcue import protocol
from handcue.camera_feed import CameraFeed
from handcue.commands import chosen
from handcue.desk import Desk
from handcue.engine import Engine
from handcue.errors import ProtocolError, SettingError, missing_extra
from handcue.events import Event
from handcue.explaining.probe import Snapshot
from handcue.eye import Sight, camera_installed
from handcue.frames import Frame
from handcue.meter import Meter
from handcue.protocol import Message
from handcue.stream import Batch
from handcue.version import __version__

_STALE_SECONDS, _STALE_FRAMES = 0.5, 128
_MAX_RATE, _MAX_BACKLOG, _QUEUED_BYTES = 1000, 64 << 20, 1000
_NUMBERS = itertools.count(1)

# A checked message that waits its turn, what it feeds to the stream, and its `ack`.
Request = tuple[Message, Frame | Sight | None, int | None]


class Connection:
    """Exists from a client's `hello` on. Requests take effect in the order in which they came."""

    def __init__(
        self,
        engine: Engine,
        worker: Executor,
        identity: bytes,
        hello: Message,
        now: float,
        inspector: str | None,
    ) -> None:
        version = hello.get("protocol")
        if type(version) is not int or version != protocol.VERSION:
            older = "client" if type(version) is not int or version < protocol.VERSION else "engine"
            raise ProtocolError(
                "version",
                f"The client speaks protocol {version!r:.20} and this engine (handcue {__version__}) "
                f"speaks protocol {protocol.VERSION}. Upgrade the {older}.",
            )
        self.name: str = protocol.field(hello, "client", (str,), "client")[:80]
        self.identity, self.number = identity, next(_NUMBERS)
        self.desk = Desk(engine)
        self.stream = self.desk.stream
        self.job: Future[Message] | Future[None] | None = (
            None  # teaching in progress, which later requests wait for
        )
        self.inbox: deque[Request] = deque()
        self.outbox: deque[bytes] = deque()
        self.camera = CameraFeed(self.say)
        self.latest_frame = Frame(0.0)
        self.heard = self.spoke = now
        self.closed = False
        self.dropped = 0
        self.frame_meter, self.picture_meter = Meter(), Meter()
        self._worker = worker
        self._backlog, self._second, self._frames = 0, 0.0, 0
        self._developing: Message | None = None  # the request that the darkroom has
        self._moved = self._camera_moved = False
        welcome = {
            "protocol": protocol.VERSION,
            "engine": __version__,
            "gestures": engine.gestures,
            "features": [*protocol.TEACHING, *["image"] * camera_installed()],
            "inspector": inspector,
        }
        self.say({"type": "welcome", **welcome})
        self._configure(hello)

    @property
    def can_go_on(self) -> bool:
        return bool(self.inbox) and not (self.closed or self.job or self._awaits_camera())

    def receive(self, message: Message, size: int) -> None:
        """Check a message of `size` bytes and queue it."""
        kind, frame, ack = message["type"], None, protocol.field(message, "ack", (int,))
        self._backlog = size + _QUEUED_BYTES + (self._backlog if self.inbox else 0)
        if self._backlog > _MAX_BACKLOG:
            raise ProtocolError(
                "limit", f"Over {_MAX_BACKLOG >> 20} MiB of requests wait. Send them more slowly."
            )
        if kind == "frame":
            frame = self.latest_frame = protocol.frame_of(message)
            self._count(frame.time)
            frame.recentered, self._moved = self._moved, False
            message["arrived"] = perf_counter()
        elif kind == "image":
            if not camera_installed():
                raise ProtocolError("unsupported", str(missing_extra("a camera's libraries", "camera")))
            protocol.check_image(message)
            message["moved"], self._camera_moved = self._camera_moved, False
        elif kind == "configure":
            protocol.settings_of(message)
        elif kind == "recenter":
            self._moved = self._camera_moved = True
            return
        elif kind not in ("finish", "heartbeat", "bye", *protocol.TEACHING):
            raise ProtocolError("unsupported", f"This engine does not accept messages of type {kind!r:.40}.")
        self.inbox.append((message, frame, ack))

    def drop_stale_frames(self) -> None:
        """Catch up after a backlog. A dropped frame still gets its `ack`, and hands on its recentring."""
        if len(self.inbox) < 2:
            return
        frames = [frame for _, frame, _ in self.inbox if isinstance(frame, Frame)]
        behind, moved = len(frames), False
        for _ in range(len(self.inbox)):
            _, frame, ack = request = self.inbox.popleft()
            if isinstance(frame, Frame):
                behind -= 1
                moved = frame.recentered = frame.recentered or moved
                if behind > _STALE_FRAMES or frames[-1].time - frame.time > _STALE_SECONDS:
                    self.dropped += 1
                    if ack is not None:
                        self.say(protocol.events_message([], ack, dropped=True))
                    continue
                moved = False
            self.inbox.append(request)

    def take_frame(self, batch: Batch) -> tuple[list[Event], int | None]:
        """Carry out the requests up to the next frame, and add that to the batch. Returns what to report."""
        if self.job and self.job.done():
            if answer := self.job.result():
                self.say(answer)
            self.job = None
        while self.can_go_on:
            if self.inbox[0][1] and self.desk.needs_packing:
                self.job = self._worker.submit(self.desk.pack)
                break
            message, fed, ack = self.inbox.popleft()
            if fed:
                self.frame_meter.since = message.get("arrived")
                return batch.add(self.stream, fed), ack
            kind = message["type"]
            if kind == "image":
                self.camera.offer(message)
            elif kind == "configure":
                self._configure(message)
                self.report([], ack)
            elif kind == "finish" and self.camera.open:
                self.camera.closing = True
                self.inbox.appendleft((message, None, ack))
            elif kind == "finish":
                self.report(self.stream.finish(), ack)
            elif kind in protocol.TEACHING:
                self.job = self._worker.submit(self.desk.answer, message)
            self.closed = kind == "bye"
        return [], None

    def camera_request(self) -> Message | None:
        if request := self.camera.request(self.stream.sensitivity):
            self._developing, self.picture_meter.since = request, perf_counter()
        return request

    def camera_answer(self, answer: Message) -> None:
        request, self._developing = self._developing, None
        if request and "landmarks" in answer:
            self.picture_meter.stop()
            if probe := self.stream.probe:
                probe.note(Snapshot(float(request["time"]), request["jpeg"], answer["landmarks"]))
        self.inbox.appendleft((answer, *self.camera.answer(answer)))

    def report(self, events: list[Event], ack: int | None = None) -> None:
        if events or ack is not None:
            self.say(protocol.events_message(events, ack))

    def say(self, message: Message) -> None:
        self.outbox.append(protocol.pack(message))

    def _count(self, time: float) -> None:
        self._frames += 1
        if abs(time - self._second) >= 1:
            self._second, self._frames = time, 0
        elif self._frames > _MAX_RATE:
            raise ProtocolError(
                "limit",
                f"Over {_MAX_RATE} frames lie within one second of capture time. Check that the clock runs.",
            )

    def _awaits_camera(self) -> bool:
        """A `finish` waits until the pictures before it have been looked at."""
        return self.camera.closing and self.inbox[0][1] is None

    def _configure(self, message: Message) -> None:
        gestures, sensitivity = protocol.settings_of(message)
        self.stream.enable(None if gestures is None else frozenset(gestures), sensitivity)
        try:
            chosen(gestures, self.stream.gestures)
        except SettingError as error:
            self.say(protocol.error_message(ProtocolError("unknown_gesture", str(error))))
