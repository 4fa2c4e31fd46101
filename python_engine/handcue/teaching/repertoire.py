"""A set of taught gestures and sequences, ready to be spotted together."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from handcue.errors import TeachingError
from handcue.events import Hand
from handcue.frames import Floats
from handcue.model import Card
from handcue.teaching.bank import Bank, Entry
from handcue.teaching.fit import Fit
from handcue.teaching.gesture import Definition, Sequence
from handcue.teaching.templates import Template, aligned
from handcue.teaching.traits import HEADING, RATE, WIDTH, weights
from handcue.vocabulary import mirrored

Taught = Fit | Sequence

_OPPOSITE: dict[Hand, Hand] = {"left": "right", "right": "left", "both": "both"}
_TURNING_WORD = re.compile(r"clockwise|(?<![a-z])[ac]?cw(?![a-z])", re.IGNORECASE)
_TWIN_RATIO, _TWIN_CANDIDATES = 0.45, 3
_FULL_TURN = 4.0  # radians, of a circle that may have been trimmed


def fitted(definition: Definition) -> Taught:
    return definition if isinstance(definition, Sequence) else Fit(definition)


def definition_of(taught: Taught) -> Definition:
    return taught if isinstance(taught, Sequence) else taught.gesture


class Repertoire:
    """Read-only. Of two gestures with one name, the later counts."""

    def __init__(self, taught: Iterable[Taught] = ()) -> None:
        self.taught = {definition_of(each).name: each for each in taught}
        self.fits = {name: each for name, each in self.taught.items() if isinstance(each, Fit)}
        self.sequences = [each for each in self.taught.values() if isinstance(each, Sequence)]

    def check(self, card: Card) -> None:
        """Raise TeachingError unless all of it can be spotted beside this model."""
        if self.fits and card.rate != RATE:
            raise TeachingError(
                f"Taught gestures need a model that steps at {RATE} Hz, as the default preset's do."
            )
        for sequence in self.sequences:
            for step in sequence.steps:
                if step not in self.fits and (step not in card.gestures or step in self.taught):
                    raise TeachingError(
                        f"The sequence {sequence.name!r} has the step {step!r}, which is not a built-in or "
                        "taught gesture. Teach it first, or remove the sequence."
                    )

    @cached_property
    def banks(self) -> dict[Hand, Bank]:
        entries: dict[Hand, list[Entry]] = {}
        for name, fit in self.fits.items():
            for hand, label, templates in self._variants(name, fit):
                limits = self.fits[label].gesture.limits
                entries.setdefault(hand, []).extend(Entry(label, template, limits) for template in templates)
        for listed in entries.values():
            for name in dict.fromkeys(entry.name for entry in listed):
                fit = self.fits[name]
                listed += [Entry(name, template, fit.gesture.limits, decoy=True) for template in fit.decoys]
        return {hand: Bank(listed, self._waits(hand)) for hand, listed in entries.items()}

    def _waits(self, hand: Hand) -> list[Floats]:
        return [
            wait
            for fit in self.fits.values()
            if ("both" in fit.hands) == (hand == "both")
            for wait in fit.waits
        ]

    def _variants(self, name: str, fit: Fit) -> Iterator[tuple[Hand, str, list[Template]]]:
        """Which hand each set of templates is for, and which gesture it then means.

        The other hand's mirror image goes the other way. That is the same gesture, unless the direction
        is its point: when its name says so, or when the other direction has been taught as well.
        """
        rule = self._other_hand(name)
        for hand in fit.hands:
            other = _OPPOSITE[hand]
            yield hand, name, fit.own[hand]
            if rule == "off" or (other != hand and other in fit.hands):
                continue
            one_way = hand == "both" or hand in fit.same_direction
            if rule == "mirrored" or not one_way:
                yield other, name, fit.mirrored(hand)
                continue
            if hand != "both":
                yield other, name, fit.same_direction[hand]
            if rule == "same_direction":
                continue
            image = self.fits.get(mirrored(name), fit)
            if image is not fit and hand != "both" and image.hands == fit.hands:
                if self._other_hand(mirrored(name)) in ("either", "same_direction"):
                    yield other, mirrored(name), fit.mirrored(hand)
            elif not (self._directed(name) or self._has_twin(name, hand)):
                yield other, name, fit.mirrored(hand)

    def _other_hand(self, name: str) -> str:
        return self.fits[name].gesture.limits.other_hand

    def _has_twin(self, name: str, hand: Hand) -> bool:
        """Whether another gesture is this one in the other direction."""
        fit = self.fits[name]
        if fit.is_pose:
            return False
        templates, sketches = self._sketches[hand]
        turned = (fit.mirrored(hand) if hand == "both" else fit.same_direction[hand])[0]
        nearest = np.linalg.norm(sketches - _sketch(turned), axis=2).mean(1).argsort()[:_TWIN_CANDIDATES]
        apart, best = min(
            (aligned(turned.rows, templates[at][1].rows)[0], templates[at][0]) for at in nearest
        )
        return best != name and apart < _TWIN_RATIO * turned.tolerance

    def _directed(self, name: str) -> bool:
        """Whether its name gives a direction, or it goes round one way and another gesture the other."""
        named = mirrored(name) != name or _TURNING_WORD.search(name)
        return bool(named) or any(self._turns[name] * turn < 0 for turn in self._turns.values())

    @cached_property
    def _turns(self) -> dict[str, float]:
        """How far each fingertip's path turns anticlockwise as the user sees it, if it goes right round."""
        turns = {}
        for name, fit in self.fits.items():
            hand = fit.hands[0]
            paths = (template.rows[:, HEADING] for template in fit.own[hand])
            turn = float(np.mean([np.cross(path[:-1], path[1:])[:, 2].sum() for path in paths]))
            turns[name] = (abs(turn) > _FULL_TURN) * (-turn if hand == "left" else turn)
        return turns

    @cached_property
    def _sketches(self) -> dict[Hand, tuple[list[tuple[str, Template]], Floats]]:
        found: dict[Hand, list[tuple[str, Template]]] = {}
        for name, fit in self.fits.items():
            for hand in [] if fit.is_pose else fit.hands:
                found.setdefault(hand, []).extend((name, template) for template in fit.own[hand])
        return {
            hand: (pairs, np.array([_sketch(each) for _, each in pairs])) for hand, pairs in found.items()
        }


def _sketch(template: Template) -> Floats:
    """Twelve evenly spaced rows, weighted, so that motions of any length compare without warping."""
    rows = template.rows[np.linspace(0, len(template.rows) - 1, 12).round().astype(int)]
    return np.asarray(rows * weights(rows.shape[1] // WIDTH, False))
