"""One headset's state. Frames go in and events come out, with no socket, wall clock or file."""

import math
from collections.abc import Iterable

from handcue.body import Head
from handcue.decoder import Decoder
from handcue.errors import SettingError
from handcue.events import Event
from handcue.frames import MAX_TIME, SIDES, Floats, Frame, Side, skeleton_of
from handcue.grab import Grab
from handcue.model import Model
from handcue.rotate import Rotations
from handcue.sampler import GRACE_SECONDS, Sampler

RESTART_SECONDS = 0.5  # a clock that falls back further belongs to a new stream


class _Hand:
    def __init__(self, side: Side, model: Model) -> None:
        self.side = side
        self.decoder, self.grab = Decoder(side, model.card), Grab(side)
        self.sampler: Sampler | None = None
        self.state = model.fresh_state()
        self.seen = math.inf  # infinite while the hand is lost
        self.after_system = False


# A model step that is due: its hand, its time, its window, the frame's time and where its events go.
_Step = tuple[_Hand, float, Floats, float, list[Event]]


class Stream:
    """The frames of one headset or recording. `Engine.stream` makes one."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._enabled, self._sensitivity = frozenset(model.card.gestures), 0.5
        self._reset()

    def configure(self, only: Iterable[str] | None = None, sensitivity: float = 0.5) -> None:
        """Report `only` these gestures (None: all). A higher sensitivity, 0 to 1, fires sooner and more."""
        enabled = frozenset(self._model.card.choose(only))
        if not 0 <= sensitivity <= 1:
            raise SettingError(f"The sensitivity is {sensitivity}. Give a number from 0 to 1.")
        self._enabled, self._sensitivity = enabled, sensitivity
        for hand in self._hands:
            hand.decoder.configure(enabled, sensitivity)

    def feed(self, frame: Frame) -> list[Event]:
        """The events that this frame decides. One that is no later than the last is ignored."""
        events: list[Event] = []
        if steps := self._intake(frame, events):
            _run(self._model, steps)
        return events

    def finish(self) -> list[Event]:
        """Settle whatever is pending. The next frame begins a new stream."""
        events: list[Event] = []
        for hand in self._hands:
            self._lose(hand, self._time, events)
        self._reset()
        return events

    def _reset(self) -> None:
        self._hands = [_Hand(side, self._model) for side in SIDES]
        self._rotations = Rotations()
        self._time = self._began = -math.inf
        self._head: Head | None = None
        self.configure(self._enabled, self._sensitivity)

    def _intake(self, frame: Frame, events: list[Event]) -> list[_Step]:
        """Do all that needs no model, and return the model steps that are due."""
        time = float(frame.time)
        if not abs(time) < MAX_TIME:
            raise SettingError(f"A frame's time is {time}. Give its capture time in seconds.")
        if time < self._time - RESTART_SECONDS:
            events += self.finish()
        if frame.recentered:
            self._recenter(events)
        if time <= self._time:
            return []
        if self._time == -math.inf:
            self._began = time
        self._time = time
        head = self._head = (frame.head is not None and Head.from_pose(frame.head.tolist())) or self._head

        steps: list[_Step] = []
        left, right = self._hands
        for hand, joints, system in (
            (left, frame.left, frame.left_system),
            (right, frame.right, frame.right_system),
        ):
            if system or time - hand.seen > GRACE_SECONDS:
                self._lose(hand, time, events, system=system)
            if system or (skeleton := skeleton_of(joints)) is None:
                continue
            hand.seen = time
            hand.grab.feed(time, skeleton.tolist(), events)
            if hand.sampler:
                for step_time, window in hand.sampler.feed(time, skeleton, head):
                    steps.append((hand, step_time, window, time, events))
            else:
                hand.sampler = Sampler(hand.side, self._model.card.rate, time, skeleton, head)
                hand.state = self._model.fresh_state()
                hand.decoder.begin(time, interrupted=time > self._began, after_system=hand.after_system)
                hand.after_system = False
        if left.grab.hold or right.grab.hold or self._rotations.current:
            self._rotations.feed(time, head, left.grab.hold, right.grab.hold, events)
        return steps

    def _lose(self, hand: _Hand, time: float, events: list[Event], *, system: bool = False) -> None:
        if hand.grab.hold:
            self._rotations.stop("cancelled", time, events)
        hand.grab.cancel(time, events, until_opened=system)
        hand.decoder.settle(time, events)
        hand.sampler, hand.seen, hand.after_system = None, math.inf, system

    def _recenter(self, events: list[Event]) -> None:
        """Holds carry on in the new space. Gestures start afresh."""
        self._head = None
        if self._rotations.current:
            self._rotations.current.recenter()
        for hand in self._hands:
            hand.decoder.settle(self._time, events)
            hand.sampler = None


class Batch:
    """One frame from each of several streams, with all their hands in one model call."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._steps: list[_Step] = []

    def add(self, stream: Stream, frame: Frame) -> list[Event]:
        """The list that will hold the frame's events after `run`."""
        events: list[Event] = []
        self._steps += stream._intake(frame, events)
        return events

    def run(self) -> None:
        _run(self._model, self._steps)


def _run(model: Model, steps: list[_Step]) -> None:
    """A hand with several steps due, after a gap or at a low frame rate, takes one per call."""
    while steps:
        states: dict[_Hand, Floats] = {}
        batch, windows, later = [], [], []
        for step in steps:
            hand = step[0]
            if hand in states:
                later.append(step)
            else:
                states[hand] = hand.state
                batch.append(step)
                windows.append(step[2])
        for (hand, time, _, now, events), scores in zip(
            batch, model.step(windows, states.values()), strict=True
        ):
            hand.decoder.step(time, scores, now, events)
        steps = later
