"""From a gesture's takes to its templates. It takes milliseconds, so nothing fitted is ever stored."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from handcue.errors import TeachingError
from handcue.events import Event, Hand
from handcue.frames import JOINTS, SIDES, Floats, Frame, Side
from handcue.teaching import trim
from handcue.teaching.bank import Bank, Entry
from handcue.teaching.gesture import Gesture, Limits
from handcue.teaching.spotter import CONFIRM_STEPS, Spotter
from handcue.teaching.templates import Template, condensed, templates_of
from handcue.teaching.traces import Trace, rows_of, same_direction, swapped
from handcue.teaching.traits import RATE

_SHORTEST_SECONDS = 0.3
_TRACKED_SHARE = 0.4
_WRIST, _TIP = JOINTS.index("wrist"), JOINTS.index("index_tip")


@dataclass
class Performance:
    """One take, understood."""

    hand: Hand
    rows: Floats
    windows: Floats  # of the one hand, or of the right
    steps: slice  # where the gesture is
    waited: int


class Fit:
    """Raises TeachingError for takes that cannot define a gesture. `labels` name them in its message."""

    def __init__(self, gesture: Gesture, labels: list[str] | None = None) -> None:
        self.gesture = gesture
        labels = labels or [
            f"Take {number} of {gesture.name!r}" for number in range(1, len(gesture.takes) + 1)
        ]
        traces = [{side: Trace.of(take, side) for side in SIDES} for take in gesture.takes]
        hands = self._hands(traces)
        rows = [rows_of(*parts) for parts in zip(gesture.takes, traces, hands, strict=True)]
        for parts in zip(labels, gesture.takes, hands, rows, strict=True):
            _check(*parts)
        stills = [trim.stillness(each) for each in rows]
        self.is_pose = 2 * sum(still.is_pose for still in stills) >= len(stills)
        self.performances = [
            Performance(
                hand,
                each,
                traced["right" if hand == "both" else hand].windows,
                *((still.held, 0) if self.is_pose else trim.motion(each)),
            )
            for hand, each, traced, still in zip(hands, rows, traces, stills, strict=True)
        ]
        self.hands: list[Hand] = sorted(set(hands))

    @cached_property
    def own(self) -> dict[Hand, list[Template]]:
        """The templates of each hand that gave takes."""
        return {hand: self._templates([each.rows for each in self._by(hand)], hand) for hand in self.hands}

    def mirrored(self, hand: Hand) -> list[Template]:
        """For the hand opposite to `hand`, the mirror image of its takes."""
        if hand != "both":
            return self.own[hand]  # every hand is seen as a right hand
        return [template._replace(rows=swapped(template.rows)) for template in self.own[hand]]

    @cached_property
    def same_direction(self) -> dict[Hand, list[Template]]:
        """For the hand opposite to each, its takes' own path. Only if that differs from the mirror image."""
        turned = {
            hand: self._templates([same_direction(each.windows) for each in self._by(hand)], hand)
            for hand in self.hands
            if hand != "both" and not self.is_pose
        }
        return {hand: each for hand, each in turned.items() if not each[0].repeats(self.own[hand][0])}

    @cached_property
    def waits(self) -> list[Floats]:
        return [each.rows[: each.waited] for each in self.performances if each.waited]

    @cached_property
    def decoys(self) -> list[Template]:
        """A template of each place in the counter-examples where the gesture would fire."""
        if not self.gesture.counter_examples:
            return []
        decoys = []
        tolerance = max(entry.template.tolerance for entry in self._alone.motions + self._alone.poses)
        for stretch in self.gesture.counter_examples:
            traces = {side: Trace.of(stretch, side) for side in SIDES}
            for hand in self.hands if "both" in self.hands else SIDES:
                rows = rows_of(stretch, traces, hand)
                for start, end in self._firings(rows, looseness=1.2):
                    [decoy] = templates_of([condensed(rows[max(0, start) : end + 1], self.is_pose)])
                    decoys.append(decoy._replace(tolerance=tolerance))
        return decoys

    def fires_on(self, other: "Fit") -> bool:
        """Whether the first takes of another gesture would pass for this one."""
        comparable = ("both" in self.hands) == ("both" in other.hands)
        return comparable and any(self._firings(each.rows, 1.0) for each in other.performances[:2])

    @cached_property
    def _alone(self) -> Bank:
        templates = [
            each for group in (self.own, self.same_direction) for hand in group for each in group[hand]
        ]
        templates += self.mirrored("both") if "both" in self.hands else []
        return Bank([Entry(self.gesture.name, template, Limits()) for template in templates], [])

    def _firings(self, rows: Floats, looseness: float) -> list[tuple[int, int]]:
        """The first and last step of each match."""
        spotter = Spotter(
            "right", self._alone, frozenset([self.gesture.name]), looseness * self.gesture.limits.tolerance
        )
        events: list[Event] = []
        for clock, row in enumerate(rows.tolist()):
            spotter.step(clock, row, 0.0, False, clock / RATE, events)
        spotter.settle(len(rows) / RATE, events, trusted=True)
        spans = [(event.start, event.time) for event in events if event.phase == "performed"]
        return [
            (round(start * RATE), round(end * RATE) - (0 if self.is_pose else CONFIRM_STEPS))
            for start, end in spans
        ]

    def _hands(self, traces: list[dict[Side, Trace]]) -> list[Hand]:
        """Takes may come from either hand, but all are one-handed or all two-handed."""
        if self.gesture.hands != "auto":
            return [self.gesture.hands] * len(traces)
        hands = [
            trim.taking_part(traced, *_relation(take))
            for take, traced in zip(self.gesture.takes, traces, strict=True)
        ]
        usual = Counter(hand for hand in hands if hand != "both").most_common(1)
        if 2 * hands.count("both") > len(hands):
            return ["both"] * len(hands)
        return [usual[0][0] if hand == "both" else hand for hand in hands]

    def _by(self, hand: Hand) -> list[Performance]:
        return [each for each in self.performances if each.hand == hand]

    def _templates(self, takes: list[Floats], hand: Hand) -> list[Template]:
        pairs = zip(takes, self._by(hand), strict=True)
        return templates_of([condensed(rows[each.steps], self.is_pose) for rows, each in pairs])


def _relation(take: list[Frame]) -> tuple[float, float]:
    offsets = np.array(
        [frame.left - frame.right for frame in take if frame.left is not None and frame.right is not None]
    )
    if not len(offsets):
        return np.inf, 0.0
    return float(np.linalg.norm(offsets[:, _TIP], axis=1).min()), float(np.median(offsets[:, _WRIST, 1]))


def _check(label: str, take: list[Frame], hand: Hand, rows: Floats) -> None:
    seconds, tracked = take[-1].time if take else 0.0, len(rows) / RATE
    if seconds < _SHORTEST_SECONDS:
        raise TeachingError(
            f"{label} is too short: {seconds:.2f} s, and a take needs {_SHORTEST_SECONDS} s. Record it "
            "again, with a moment before and after the gesture."
        )
    if tracked < max(_SHORTEST_SECONDS - 2 / RATE, min(1.5, _TRACKED_SHARE * seconds)):
        who = "both hands" if hand == "both" else f"the {hand} hand"
        raise TeachingError(
            f"{label} is not tracked: it has {who} in view for {tracked:.1f} s on end, of {seconds:.1f} s. "
            "Record it again with the hands in front of the headset, or check --hands."
        )
