"""Chooses a firing rule on recordings that the network has not seen."""

from dataclasses import replace

import numpy as np

from handcue.decoder import Decoder
from handcue.evaluation.live import LiveScores
from handcue.events import Event
from handcue.frames import SIDES, Side
from handcue.labelled import Recording
from handcue.model import Card, Model
from handcue.stretches import stretches
from handcue.tuning import FiringRule

_CHOICES = {
    "threshold": (0.3, 0.5, 0.6, 0.7, 0.8, 0.9),
    "motion_evidence": (0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0),
    "pose_evidence": (0.2, 0.4, 0.7, 1.0, 1.3, 1.6, 2.0),
    "release": (0.05, 0.1, 0.2, 0.3, 0.5),
}
_PROMPT_SECONDS = 0.45

Scored = list[
    tuple[Side, list[tuple[float, list[float]]]]
]  # each stretch's hand, and its steps' times and scores


def choose_rule(model: Model, recordings: list[Recording]) -> FiringRule:
    """Improve one number at a time: the best live F1, less a price on idle triggers and on delay."""
    scored = [(recording, score_steps(model, recording)) for recording in recordings]

    def merit(rule: FiringRule) -> float:
        card = replace(model.card, rule=rule)
        live = LiveScores.of((recording, decode(card, steps)) for recording, steps in scored)
        late = max(0.0, float(np.median(live.delays or 0)) - _PROMPT_SECONDS)
        return live.f1 - live.idle_triggers / (1 + live.true.total()) - 0.2 * late

    rule = model.card.rule
    for _ in range(2):
        for name, values in _CHOICES.items():
            rule = max([rule, *(replace(rule, **{name: value}) for value in values)], key=merit)
    return rule


def score_steps(model: Model, recording: Recording) -> Scored:
    """The model's part, which no rule changes and so is done once."""
    scored: Scored = []
    for side in SIDES:
        for steps in stretches(recording, side, model.card.rate):
            state = model.fresh_state()
            scored.append((side, [(time, model.step([window], [state])[0]) for time, window in steps]))
    return scored


def decode(card: Card, scored: Scored) -> list[Event]:
    events: list[Event] = []
    for side, rows in scored:
        decoder = Decoder(side, card)
        for time, scores in rows:
            decoder.step(time, scores, time, events)
        decoder.settle(rows[-1][0], events)
    return events
