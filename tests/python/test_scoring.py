"""The measures, on cases worked by hand and on the contest's own entries."""

import pytest

from handcue import Event, Frame, shrec
from handcue.evaluation.live import LiveScores, score_grabs
from handcue.evaluation.segments import Segment, score_2021, score_2022
from handcue.labelled import Recording, Span

TRUTH = [Segment("a", 100, 120)]


@pytest.mark.parametrize(
    ("entry", "figures"),
    [
        ("Causal TCN", (0.800, 0.255, 0.685, 19.0)),
        ("2ST-GCN 5F", (0.738, 0.104, 0.672, 13.3)),
        ("Stronger", (0.719, 0.330, 0.591, 14.8)),
    ],
)
def test_the_2022_scorer_reproduces_the_contest(data, entry, figures):
    truths = shrec.read_labels(data / "shrec2022" / "test_set" / "annotations.txt")
    guesses = shrec.read_labels(data / "shrec2022" / "contest_entries" / f"{entry}.txt", numbers=3)
    _, scores = score_2022(
        tuple([Segment(name, *frames) for name, frames in side.get(key, [])] for side in (truths, guesses))
        for key in truths
    )
    rates = [round(scores[key], 3) for key in ("detection_rate", "false_positive_rate", "jaccard")]
    assert (*rates, round(scores["delay_frames"], 1)) == figures


@pytest.mark.parametrize(
    ("guesses", "detected", "false", "strict"),
    [
        ([("a", 110, 130)], 1, 0, 0),
        ([("a", 115, 130)], 0, 0, 1),
        ([("a", 90, 131)], 0, 1, 1),
        ([("a", 100, 120), ("a", 100, 120)], 1, 1, 1),
        ([("not in this set", 100, 120)], 0, 1, 1),
    ],
)
def test_2022_matching(guesses, detected, false, strict):
    _, scores = score_2022([(TRUTH, [Segment(*guess) for guess in guesses])])
    keys = ("detection_rate", "false_positive_rate", "strict_false_positive_rate")
    assert [scores[key] for key in keys] == [detected, false, strict]


def test_2021_matches_by_coverage_and_reports_iou_beside_it():
    _, scores = score_2021([(TRUTH, [Segment("a", 50, 150)])])
    assert scores == {
        "detection_rate": 1,
        "detection_rate_iou": 0,
        "false_positive_rate": 0,
        "jaccard": 21 / 101,
    }
    assert score_2021([(TRUTH, [Segment("a", 110, 120)])])[1]["false_positive_rate"] == 1


def test_live_scores_count_early_repeated_and_idle_events_as_false():
    recording = Recording("", [Frame(0), Frame(1800)], [Span("a", 10, 11), Span("b", 20, 21)])
    fired = [("a", 9.9), ("a", 11.4), ("a", 11.5), ("a", 15), ("a", 20.5)]
    events = [
        Event("gesture", name, phase, "right", time - lead, 0)
        for name, time in fired
        for phase, lead in (("started", 0.05), ("performed", 0))
    ]
    scores = LiveScores.of([(recording, events)])
    assert list(scores.summary().values()) == pytest.approx([1 / 2, 1 / 5, 2 / 7, 2, 1.4, 1.35])
    assert scores.confusions == {("a", "a"): 1, ("", "a"): 3, ("b", "a"): 1}


def test_grab_scores():
    spans = [Span("pinch", 10, 11), Span("fist", 20, 21), Span("thumbs_up", 30, 31)]
    starts = [Event("grab", "pinch", "started", "right", time, time) for time in (10, 11, 30, 40)]
    scores = score_grabs([(Recording("", [Frame(0), Frame(1800)], spans), starts)])
    assert list(scores.values()) == [0.5, 0.5, 1, 2]
