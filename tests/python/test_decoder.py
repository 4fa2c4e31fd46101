"""The firing rule, on scores written by hand."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handcue import FiringRule, Gates
from handcue.decoder import Decoder
from handcue.model import Card
from handcue.vocabulary import mirrored

NAMES = ("swipe_left", "swipe_right", "two")
CARD = Card(NAMES, NAMES, 25, Gates(0.1, 0.05, 0, 1), FiringRule(0.7, 0.5, 1.0, 0.3, 0.15, 0.0, 0.32))


def decode(runs, side="right"):
    """Each run is a class, its probability and a number of steps."""
    decoder, events, step = Decoder(side, CARD), [], 0
    decoder.begin(0, interrupted=False)
    for index, probability, steps in runs:
        for age in range(steps):
            scores = [0.0, 0.0, 0.0, 1 - probability, age / 25 + 1e-9]
            scores[index] = probability
            step += 1
            decoder.step(step / 25, scores, step / 25, events)
    decoder.settle(step / 25, events)
    return events


def fired_at(probability):
    return next(event.time for event in decode([(0, probability, 100)]) if event.phase == "performed")


def test_the_wait_depends_on_the_evidence():
    assert fired_at(0.99) < 0.25 < 0.7 < fired_at(0.8)


def test_a_pose_passed_through_is_cancelled():
    assert [event.phase for event in decode([(2, 0.99, 4), (2, 0.0, 20)])] == ["started", "cancelled"]


def test_a_shared_opening_gives_way_to_the_true_gesture():
    events = decode([(0, 0.8, 8), (1, 0.99, 10)])
    assert [(event.name, event.phase) for event in events][:4] == [
        ("swipe_left", "started"),
        ("swipe_left", "cancelled"),
        ("swipe_right", "started"),
        ("swipe_right", "performed"),
    ]


def test_start_and_end_come_from_the_models_age_and_lag():
    ended = decode([(0, 0.0, 24), (0, 0.99, 34), (0, 0.0, 20)])[-1]
    assert (ended.start, ended.end) == pytest.approx((1.0, 2.0))


def test_a_left_hand_is_seen_in_a_mirror():
    assert {event.name for event in decode([(0, 0.99, 10)], "left")} == {"swipe_right"}


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("swipe_left", "swipe_right"),
        ("TurnRight", "TurnLeft"),
        ("upright", "upright"),
        ("leftover", "leftover"),
    ],
)
def test_mirroring_swaps_only_whole_words(name, image):
    assert (mirrored(name), mirrored(image)) == (image, name)


@given(st.lists(st.tuples(st.integers(0, 2), st.floats(0, 1), st.integers(1, 20)), max_size=30))
def test_any_scores_give_events_in_the_contracts_order(runs):
    events = decode(runs)
    for name in NAMES:
        phases = "".join(event.phase[0] for event in events if event.name == name)
        assert re.fullmatch("(sc|spe)*", phases)
    assert all(event.start <= (event.end or event.start) <= event.time for event in events)
