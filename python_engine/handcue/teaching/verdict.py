"""What a developer should know about a gesture that has just been taught."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from handcue.events import Event
from handcue.frames import Frame
from handcue.teaching.fit import Fit
from handcue.teaching.gesture import Gesture
from handcue.teaching.repertoire import Repertoire
from handcue.teaching.templates import aligned, condensed
from handcue.teaching.traits import RATE

Recognize = Callable[[Repertoire, Iterable[Frame]], Iterator[Event]]

_DISAGREEING = 1.2  # distance between takes, in tolerances


@dataclass
class Verdict:
    """A gesture is saved whatever its verdict warns of.

    Attributes:
        agree: Whether every take is near another.
        odd_take: The number, from 1, of the one take that is unlike the rest.
        confused_with: Gestures, built-in or taught, that it resembles.
        idle_per_hour: How often it fires on the idle recordings, if any were given.
    """

    gesture: Gesture = field(repr=False)
    kind: str
    hands: str
    seconds: float
    agree: bool = True
    odd_take: int | None = None
    confused_with: list[str] = field(default_factory=list)
    idle_per_hour: float | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        count = len(self.gesture.takes)
        takes = (
            "one take"
            if count == 1
            else f"{count} takes that {'agree' if self.agree else 'do not all agree'}"
        )
        what = "pose" if self.kind == "pose" else f"motion of {self.seconds:.1f} s"
        idle = (
            ""
            if self.idle_per_hour is None
            else f" It fires {self.idle_per_hour:.0f} times an hour on the idle recording."
        )
        return f"{self.gesture.name!r} is a {self.hands}-handed {what}, from {takes}.{idle}"


def judge(
    fit: Fit, others: Repertoire, recognize: Recognize, idle: Iterable[Iterable[Frame]] = ()
) -> Verdict:
    """`others` are the taught gestures that it will live beside."""
    hands = "two" if "both" in fit.hands else fit.hands[0] if len(fit.hands) == 1 else "one"
    seconds = float(np.median([len(each.rows[each.steps]) for each in fit.performances])) / RATE
    verdict = Verdict(fit.gesture, "pose" if fit.is_pose else "motion", hands, seconds)
    together = Repertoire([*others.taught.values(), fit])
    _judge_agreement(fit, verdict)
    _judge_confusions(fit, others, together, recognize, verdict)
    _judge_idle(fit.gesture.name, together, recognize, idle, verdict)
    return verdict


def _judge_agreement(fit: Fit, verdict: Verdict) -> None:
    takes = [condensed(each.rows[each.steps], fit.is_pose) for each in fit.performances]
    tolerance = np.mean([template.tolerance for templates in fit.own.values() for template in templates])
    hands = [each.hand for each in fit.performances]
    lonely = []
    for at, take in enumerate(takes):
        apart = [
            aligned(take, other)[0]
            for other, hand in zip(takes, hands, strict=True)
            if other is not take and hand == hands[at]
        ]
        if apart and min(apart) > _DISAGREEING * tolerance:
            lonely.append(at + 1)
    verdict.agree = not lonely
    if len(lonely) == 1:
        verdict.odd_take = lonely[0]
        verdict.warnings.append(
            f"Take {lonely[0]} is unlike the others. Record it again, unless it is a variant that you want."
        )
    elif lonely:
        verdict.warnings.append(
            f"Takes {', '.join(map(str, lonely))} each match no other take. "
            "Perform the gesture the same way each time."
        )


def _judge_confusions(
    fit: Fit, others: Repertoire, together: Repertoire, recognize: Recognize, verdict: Verdict
) -> None:
    name, takes = fit.gesture.name, fit.gesture.takes
    alike = Counter(
        other for take in takes for other in {event.name for event in _performed(recognize(others, take))}
    )
    alike.update(other for other, each in others.fits.items() if fit.fires_on(each))
    verdict.confused_with = [other for other, _ in alike.most_common() if other != name]
    fired = [[event.name for event in _performed(recognize(together, take))] for take in takes]
    for other in verdict.confused_with:
        if any(other in names for names in fired):
            verdict.warnings.append(
                f"It also fires {other!r}. Make the two differ from the start, or disable {other!r}."
            )
        else:
            verdict.warnings.append(f"It resembles {other!r}, and may be confused with it.")
    for number, names in enumerate(fired, 1):
        if names.count(name) != 1:
            remedy = (
                "Record one performance per take."
                if name in names
                else "It may be too like another gesture or a counter-example."
            )
            verdict.warnings.append(f"Take {number} fires it {names.count(name)} times. {remedy}")


def _judge_idle(
    name: str, together: Repertoire, recognize: Recognize, idle: Iterable[Iterable[Frame]], verdict: Verdict
) -> None:
    seconds, firings = 0.0, 0

    def timed(frames: Iterable[Frame]) -> Iterator[Frame]:
        nonlocal seconds
        previous = None
        for frame in frames:
            seconds += 0.0 if previous is None else max(0.0, frame.time - previous)
            previous = frame.time
            yield frame

    for frames in idle:
        firings += sum(event.name == name for event in _performed(recognize(together, timed(frames))))
    verdict.idle_per_hour = firings * 3600 / seconds if seconds else None
    if firings:
        verdict.warnings.append(
            f"It fired {firings} times in {seconds:.0f} s of idle motion. "
            "Give that recording as a counter-example."
        )


def _performed(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.phase == "performed"]
