"""One headset's state. Frames go in and events come out, with no socket, wall clock or file."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from handcue.body import Head
from handcue.commands import Commands, chosen, offered
from handcue.errors import SettingError
from handcue.events import Event
from handcue.eye import Eye, Sight, View
from handcue.frames import MAX_TIME, RESTART_SECONDS, SIDES, Floats, Frame, Side, skeleton_of
from handcue.grab import Grab
from handcue.model import Model
from handcue.pictures import Picture
from handcue.rotate import Rotations
from handcue.sampler import GRACE_SECONDS, Sampler
from handcue.sighting import Sighting
from handcue.teaching.gesture import Gesture
from handcue.teaching.memory import Memory
from handcue.teaching.repertoire import Repertoire

if TYPE_CHECKING:
    from handcue.explaining.probe import Probe
    from handcue.video.model import VideoModel


class _Hand:
    def __init__(self, stream: "Stream", side: Side, model: Model, commands: Commands) -> None:
        self.stream, self.side = stream, side
        self.decoder, self.grab = commands.decoders[side], Grab(side)
        self.sampler: Sampler | None = None
        self.state = model.fresh_state()
        self.seen = math.inf  # infinite while the hand is lost
        self.skeleton: Floats | None = None  # in the latest frame
        self.after_system = False


# A model step that is due: its hand, its time, its window, the frame's time and where its events go.
_Step = tuple[_Hand, float, Floats, float, list[Event]]


class Stream:
    """The frames of one headset or recording. `Engine.stream` makes one.

    Args:
        taught: Gives the taught gestures. It is asked at each frame, so they may change at any time.
        allowed: The only gestures that may be enabled, or None.
        video, view: What looks at pictures, as in `Eye`.
    """

    def __init__(
        self,
        model: Model,
        taught: Callable[[], Repertoire],
        allowed: frozenset[str] | None = None,
        video: "VideoModel | None" = None,
        view: View = "auto",
    ) -> None:
        self._model, self._taught, self._allowed = model, taught, allowed
        self._only: frozenset[str] | None = None
        self._video, self._view = video, view
        self._sighting: Sighting | None = None
        self._repertoire: Repertoire | None = None  # the one that the commands were last set up for
        self._memory = Memory()
        self.sensitivity = 0.5
        self.probe: Probe | None = None  # another thread may set it at any time
        self._reset()

    @property
    def gestures(self) -> tuple[str, ...]:
        """The names that may be enabled."""
        return offered(self._model.card, self._taught(), self._video, self._allowed)

    @property
    def repertoire(self) -> Repertoire:
        return self._taught()

    def enabled(self, name: str) -> bool:
        return (self._only is None or name in self._only) and (self._allowed is None or name in self._allowed)

    def configure(self, only: Iterable[str] | None = None, sensitivity: float = 0.5) -> None:
        """Report `only` these gestures (None: all). A higher sensitivity, 0 to 1, fires sooner and more."""
        self.enable(chosen(only, self.gestures), sensitivity)

    def enable(self, only: frozenset[str] | None, sensitivity: float) -> None:
        """Like `configure`, but a name that does not exist yet is enabled once it does."""
        if not 0 <= sensitivity <= 1:
            raise SettingError(f"The sensitivity is {sensitivity}. Give a number from 0 to 1.")
        self._only, self.sensitivity, self._repertoire = only, sensitivity, None

    def feed(self, frame: Frame | Picture) -> list[Event]:
        """The events that this frame or picture decides. One no later than the last is ignored."""
        batch = Batch(self._model)
        events = batch.add(self, frame)
        batch.run()
        return events

    def play(self, frames: Iterable[Frame | Picture]) -> Iterator[Event]:
        """Feed a whole recording, and finish."""
        for frame in frames:
            yield from self.feed(frame)
        yield from self.finish()

    def finish(self, *, lost: bool = False) -> list[Event]:
        """Settle whatever is pending. The next frame begins a new stream.

        A motion that is all but recognised is performed, unless the stream was `lost`.
        """
        events: list[Event] = []
        if sighting := self._sighting:
            if sighting.eye and not lost:
                self._see(sighting.eye.finish(), events)
            events += sighting.abandon()
            self._sighting = None
        events += self._settle(lost=lost)
        if probe := self.probe:
            probe.reported(events, final=True)
        return events

    def mistaken(self, name: str | None = None) -> Gesture:
        """A taught gesture, by default the last, with its latest performance as a counter-example."""
        return self._memory.refute(self._taught().fits, name)

    def _settle(self, *, lost: bool) -> list[Event]:
        events: list[Event] = []
        if self._time > -math.inf:
            for hand in self._hands:
                self._lose(hand, self._time, events, trusted=not lost and hand.seen == self._time)
            self._commands.conclude(self._time, events, final=True)
            self._reset()
        return events

    def _see(self, seen: Picture | Sight, events: list[Event]) -> Frame | None:
        """Report a video model's events, and return the camera's frame if it is to be fed by itself."""
        sighting = self._sighting = self._sighting or Sighting(self._time)
        if isinstance(seen, Picture):
            sighting.eye = sighting.eye or Eye(self._video, self._view)
            seen = sighting.eye.look(seen, self.sensitivity)

        def wanted(event: Event) -> bool:
            by_joints = event.name in offered(self._model.card, self._taught())
            return self.enabled(event.name) and not (by_joints and sighting.fusion.has_joints(event.time))

        if probe := self.probe:
            probe.sighted(seen.events)
        events += sighting.admit(seen.events, wanted)
        return seen.frame and sighting.fusion.camera(seen.frame)

    def _reset(self) -> None:
        self._commands, self._rotations = Commands(self._model.card, self._memory), Rotations()
        self._hands = [_Hand(self, side, self._model, self._commands) for side in SIDES]
        self._repertoire = None
        self._time = self._began = -math.inf
        self._head: Head | None = None

    def _intake(self, fed: Frame | Picture | Sight, events: list[Event]) -> list[_Step]:
        """Do all that needs no model, and return the model steps that are due."""
        if isinstance(fed, Frame):
            frame = self._sighting.fusion.headset(fed) if self._sighting else fed
        elif seen := self._see(fed, events):
            frame = seen
        else:
            return []
        time = float(frame.time)
        if not abs(time) < MAX_TIME:
            raise SettingError(f"A frame's time is {time}. Give its capture time in seconds.")
        if time < self._time - RESTART_SECONDS:
            events += self._settle(lost=True)
        if frame.recentered:
            self._recenter(events)
        if time <= self._time:
            return []
        if self._time == -math.inf:
            self._began = time
            self._memory.clear()
        self._time = time
        if (repertoire := self._taught()) is not self._repertoire:
            enabled = frozenset(filter(self.enabled, self.gestures))
            events += self._commands.configure(repertoire, enabled, self.sensitivity, time)
            self._repertoire = repertoire
        head = self._head = (frame.head is not None and Head.from_pose(frame.head.tolist())) or self._head

        steps: list[_Step] = []
        left, right = self._hands
        self._follow(left, frame.left, frame.left_system, steps, events)
        self._follow(right, frame.right, frame.right_system, steps, events)
        if probe := self.probe:
            probe.fed(frame, left.skeleton is not None, right.skeleton is not None)
        if left.grab.hold or right.grab.hold or self._rotations.current:
            self._rotations.feed(time, head, left.grab.hold, right.grab.hold, events)
        if steps and (watcher := self._commands.watcher):
            self._memory.note(time, left.skeleton, right.skeleton, frame.head)
            for hand, step_time, window, _, _ in sorted(steps, key=lambda step: step[1]):
                assert hand.sampler and hand.skeleton is not None
                watcher.step(hand.side, step_time, window, hand.skeleton, hand.sampler.heading, time, events)
                if probe and step_time >= hand.decoder.trusted_from:
                    paired = hand is right and left.sampler
                    for key in (hand.side, "both") if paired else (hand.side,):
                        if key in watcher.spotters:
                            probe.spotted(watcher.spotters[key], step_time)
        return steps

    def _follow(
        self, hand: _Hand, joints: Floats | None, system: bool, steps: list[_Step], events: list[Event]
    ) -> None:
        time = self._time
        if system or time - hand.seen > GRACE_SECONDS:
            self._lose(hand, time, events, system=system)
        skeleton = hand.skeleton = None if system else skeleton_of(joints)
        if skeleton is None:
            return
        hand.seen = time
        hand.grab.feed(time, skeleton.tolist(), events)
        if hand.sampler:
            for step_time, window in hand.sampler.feed(time, skeleton, self._head):
                steps.append((hand, step_time, window, time, events))
        else:
            hand.sampler = Sampler(hand.side, self._model.card.rate, time, skeleton, self._head)
            hand.state = self._model.fresh_state()
            self._commands.begin(
                hand.side, time, interrupted=time > self._began, after_system=hand.after_system
            )
            hand.after_system = False

    def _lose(
        self, hand: _Hand, time: float, events: list[Event], *, system: bool = False, trusted: bool = False
    ) -> None:
        if hand.grab.hold:
            self._rotations.stop("cancelled", time, events)
        hand.grab.cancel(time, events, until_opened=system)
        self._commands.settle(hand.side, time, events, trusted=trusted)
        hand.sampler, hand.seen, hand.after_system = None, math.inf, system

    def _recenter(self, events: list[Event]) -> None:
        """Holds carry on in the new space. Gestures start afresh."""
        self._head = None
        self._memory.clear()
        if self._rotations.current:
            self._rotations.current.recenter()
        for hand in self._hands:
            self._commands.settle(hand.side, self._time, events, trusted=False)
            hand.sampler = None


class Batch:
    """One frame from each of several streams, with all their hands in one model call."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._steps: list[_Step] = []
        self._added: list[tuple[Stream, list[Event]]] = []

    def add(self, stream: Stream, frame: Frame | Picture | Sight) -> list[Event]:
        """The list that will hold the frame's events after `run`."""
        events: list[Event] = []
        self._steps += stream._intake(frame, events)
        self._added.append((stream, events))
        return events

    def run(self) -> None:
        steps = self._steps
        while steps:  # a hand with several steps due, after a gap or at a low frame rate, takes one per call
            states: dict[_Hand, Floats] = {}
            due, windows, later = [], [], []
            for step in steps:
                hand = step[0]
                if hand in states:
                    later.append(step)
                else:
                    states[hand] = hand.state
                    due.append(step)
                    windows.append(step[2])
            for (hand, time, window, now, events), scores in zip(
                due, self._model.step(windows, states.values()), strict=True
            ):
                hand.decoder.step(time, scores, now, events)
                if probe := hand.stream.probe:
                    probe.scored(hand.decoder, time, window, scores)
            steps = later
        for stream, events in self._added:
            stream._commands.conclude(stream._time, events)
            if probe := stream.probe:
                probe.reported(events)
