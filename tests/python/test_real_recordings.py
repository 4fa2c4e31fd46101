"""HoloLens, Leap and Quest recordings through the shipped model."""

import json

import numpy as np
import pytest

from handcue import Client, read_recording
from handcue.frames import JOINTS


@pytest.mark.parametrize(
    "file",
    ["shrec2022/training_set/1.txt", "shrec2021/training_set/sequences/3.txt", "quest_clips/grab/01.csv"],
)
def test_each_device_gives_the_same_events_offline_and_over_the_socket(data, engine, server, file):
    frames = list(read_recording(data / file))
    offline = list(engine.recognize(frames))
    with Client(server.port) as client:
        assert list(client.play(frames, paced=False)) == offline != []
    # All three arrive on OpenXR's axes: a right hand, whose thumb lies on its palm's side of the knuckles.
    hands = np.array([frame.right for frame in frames if frame.right is not None])
    index, little, thumb = (
        hands[:, JOINTS.index(name)] - hands[:, 1]
        for name in ("index_proximal", "little_proximal", "thumb_distal")
    )
    assert np.median(np.sum(np.cross(index, little) * thumb, 1)) > 0


def test_a_closing_hand_on_a_quest_is_one_grab(data, engine):
    for path in sorted((data / "quest_clips" / "grab").glob("*.csv")):
        events = engine.recognize(read_recording(path))
        assert len([event for event in events if (event.kind, event.phase) == ("grab", "started")]) == 1


@pytest.mark.parametrize(
    ("kind", "floors", "ceilings"),
    [
        (
            "shrec2022",
            {"detection_rate": 0.95, "live_f1": 0.94, "grabs_caught": 0.95},
            {"false_positive_rate": 0.04, "idle_triggers_per_hour": 2, "median_delay_seconds": 0.65}
            | {"thumbs_ups_that_grab": 0.1, "stray_grabs_per_hour": 150},
        ),
        ("shrec2021", {"detection_rate": 0.87, "live_f1": 0.85}, {"false_positive_rate": 0.10}),
    ],
)
def test_the_shipped_model_keeps_its_accuracy(handcue, data, kind, floors, ceilings):
    figures = json.loads(handcue("eval", kind, data / kind, "--json").stdout)
    assert {key: figures[key] for key, floor in floors.items() if figures[key] < floor} == {}
    assert {key: figures[key] for key, ceiling in ceilings.items() if figures[key] > ceiling} == {}
