"""`train` and `eval` for clips and Jester, on filmed blobs that move left, right or up."""

import json
import subprocess
import sys

import cv2
import numpy as np
import pytest
import torch
from rich.console import Console

from handcue.errors import ModelError, RecordingError
from handcue.model import BUILT_IN_MODEL
from handcue.pictures import Picture
from handcue.video.clips import find_clips
from handcue.video.evaluation import evaluate
from handcue.video.jester import find_jester
from handcue.video.model import VideoModel
from handcue.video.options import Architecture, Flip, Recipe
from handcue.video.training.lessons import ClipLesson
from handcue.video.training.loop import Trainer
from handcue.video.training.network import ClipNetwork
from handcue.video.training.run import hold_out
from handcue.video.training.takes import Takes, mirror_class
from handcue.video.training.team import Team

WAYS = {"left": (-1, 0), "right": (1, 0), "vers le ciél": (0, -1), "no_gesture": (0, 0)}


def filmed(way, seed, count=30):
    rng = np.random.default_rng(seed)
    room = cv2.resize(rng.integers(100, size=(6, 8, 3), dtype=np.uint8), (96, 72))
    for share in np.linspace(-1, 1, count):
        centre = (48, 36) + share * np.multiply(WAYS[way], (32, 24))
        yield cv2.circle(room.copy(), centre.astype(int), 14, (170, 200, 250), -1)


def write_video(path, frames):
    path.parent.mkdir(parents=True, exist_ok=True)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 30, (96, 72))
    for frame in frames:
        writer.write(frame)
    writer.release()


def write_frames(folder, frames):
    folder.mkdir(parents=True)
    for number, frame in enumerate(frames, 1):
        (folder / f"{number}.JPG").write_bytes(cv2.imencode(".jpg", frame)[1])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """As users save them: videos beside frame folders, upper-case suffixes, accents and stray files."""
    root = tmp_path_factory.mktemp("my clips")
    for index, way in enumerate(list(WAYS)[:3]):
        write_frames(root / "train" / way / "frames", filmed(way, index))
        for take in range(1, 4):
            write_video(root / "train" / way / f"take {take}.MP4", filmed(way, 10 * take + index))
        write_video(root / "test" / way / "1.mp4", filmed(way, 100 + index))
        for stray in ("notes.txt", "._take 1.MP4"):
            (root / "train" / way / stray).write_text("stray")
    write_video(root / "no_gesture" / "1.mp4", filmed("no_gesture", 200))
    return root


@pytest.fixture(scope="module")
def model(handcue, root):
    out = root / "model.onnx"
    result = handcue("train", "clips", root, "--out", out, "--size", "32x32", "--segments", 4, "--epochs", 90)
    assert result.returncode == 0, result.stderr
    assert result.stdout == "" and not list(root.glob("*.checkpoint"))
    return out


@pytest.fixture(scope="module")
def jester(tmp_path_factory):
    root = tmp_path_factory.mktemp("jester")
    labels = {"left": "Swiping Left", "right": "Swiping Right", "no_gesture": "No gesture"}
    for split, first in (("train", 1), ("validation", 11)):
        rows = dict(enumerate(labels, first))
        (root / f"jester-v1-{split}.csv").write_text(
            "".join(f"{n};{labels[way]}\n" for n, way in rows.items())
        )
        for number, way in rows.items():
            write_frames(root / "20bn-jester-v1" / str(number), filmed(way, number, 12))
    return root


def test_a_trained_model_names_new_clips_whole_and_live(handcue, root, model, tmp_path):
    result = handcue("eval", "clips", root, "--model", model, "--json", "--confusion", tmp_path / "c.png")
    figures = json.loads(result.stdout)
    assert (figures["top1"], figures["live_f1"]) == (1, 1) and (tmp_path / "c.png").exists()
    assert list(figures["classes"]) == ["left", "right", "vers le ciél"]


@pytest.mark.parametrize(("mirrored", "name"), [(False, "left"), (True, "right")])
def test_a_stream_fires_as_the_hand_rests_at_any_size_and_pace(model, mirrored, name):
    frames, stream, events = list(filmed("left", 300)), VideoModel(model).stream(), []
    for time in np.cumsum(np.random.default_rng(0).uniform(0.01, 0.1, 120)):
        pixels = cv2.resize(frames[round(np.clip(time - 2, 0, 1) * 29)], (640, 360))
        events += stream.feed(Picture(time, pixels, mirrored=mirrored))
    ((fired, time),) = [(event.name, event.time) for event in events if event.phase == "performed"]
    assert fired == name and 2.7 < time < 3.8 and events[-1].phase == "ended"


def test_a_served_model_gives_the_events_that_recognize_does(handcue, listening, root, model):
    clip = root / "test" / "left" / "1.mp4"
    with listening("serve", "--model", model, "--model", BUILT_IN_MODEL) as (_, port):
        live = handcue("replay", clip, "--port", port, "--fast", "--json")
    for result in live, handcue("recognize", clip, "--model", model, "--json"):
        events = list(map(json.loads, result.stdout.splitlines()))
        assert [(each["name"], each["hand"]) for each in events if each["phase"] == "performed"] == [
            ("left", None)
        ]


def test_serving_imports_no_torch(model):
    script = (
        f"import sys, handcue.video.model as m; m.VideoModel({str(model)!r}).stream(); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "handcue.video.stream" in modules and "torch" not in modules


def test_two_processes_train_jester_and_a_clip_model_says_that_it_cannot_stream(handcue, jester, tmp_path):
    out, launch = tmp_path / "jester.onnx", "torch.distributed.run --standalone --local-addr 127.0.0.1"
    options = "--size 32x32 --segments 2 --epochs 4 --batch 3 --temporal tsm --no-attention --no-streaming"
    command = [
        sys.executable,
        "-m",
        *launch.split(),
        "--nproc-per-node",
        "2",
        "-m",
        "handcue",
        "train",
        "jester",
    ]
    result = subprocess.run(
        [*command, jester, "--out", out, *options.split()], capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("on 2 processes") == result.stderr.count("step 2/2") == 1
    figures = json.loads(handcue("eval", "jester", jester, "--model", out, "--json").stdout)
    assert figures["classes"]["No gesture"]["true"] == 1 and "live_f1" not in figures
    with pytest.raises(ModelError, match="--streaming"):
        VideoModel(out).stream()


def test_an_interrupted_training_resumes_to_the_same_weights(root, tmp_path):
    takes = Takes(find_clips(root, "training"), (32, 32), Flip.sided)

    class Interrupted(ClipLesson):
        def __getitem__(self, number):
            if number == 2:
                raise KeyboardInterrupt
            return super().__getitem__(number)

    def train(name, lesson=ClipLesson, identity=1):
        torch.manual_seed(0)
        network, console = ClipNetwork(Architecture(), 3), Console(record=True)
        trainer = Trainer(Team(torch.device("cpu")), tmp_path / name, identity, console, save_seconds=0)
        trainer.teach(network, lesson(takes, 2, Recipe(epochs=1, batch=3)))
        return network.state_dict(), console.export_text()

    with pytest.raises(KeyboardInterrupt):
        train("twice", Interrupted)
    with pytest.raises(ModelError, match="other data or options"):
        train("twice", identity=2)
    resumed, report = train("twice")
    assert "resuming after step 2" in report
    torch.testing.assert_close(resumed, train("once")[0], rtol=0, atol=0)


JESTER = ["Swiping Left", "Swiping Right", "Turning Hand Clockwise", "Turning Hand Counterclockwise"]


@pytest.mark.parametrize(
    ("label", "flip", "expected"),
    [
        ("Swiping Left", Flip.sided, "Swiping Right"),
        ("Turning Hand Clockwise", Flip.all, "Turning Hand Counterclockwise"),
        ("Turning Hand Counterclockwise", Flip.all, "Turning Hand Clockwise"),
        ("Thumb Up", Flip.all, "Thumb Up"),
        ("tick", Flip.sided, None),
        ("point_left", Flip.all, None),
        ("No gesture", Flip.sided, "No gesture"),
        ("Swiping Left", Flip.none, None),
    ],
)
def test_a_flip_changes_the_label_with_the_picture(label, flip, expected):
    assert mirror_class(label, [*JESTER, label], flip) == expected


def test_a_batchs_labels_say_which_way_its_pictures_move(root):
    takes = Takes([clip for clip in find_clips(root, "training") if clip.label < "s"], (32, 32), Flip.sided)
    pictures, labels = ClipLesson(takes, 4, Recipe(batch=32))[0]
    grey = pictures.float().mean(4).numpy()
    blob = np.abs(grey - np.median(grey, (2, 3), keepdims=True)).sum(2) ** 4
    across = blob @ np.arange(32) / blob.sum(2)
    assert (across[:, -1] > across[:, 0]).tolist() == [takes.classes[label] == "right" for label in labels]


def test_the_no_gesture_clips_that_are_scored_are_not_trained_on(root):
    training, test = find_clips(root, "training"), find_clips(root, "test")
    assert (len(training), len(test)) == (12, 4) and test[-1].label == "no_gesture"
    assert "no_gesture" not in {clip.label for clip in training}
    assert find_clips(root / "train", "test") == training
    assert [path.stem for path in training[0].frames()] == [str(number) for number in range(1, 31)]


def test_a_jester_list_saved_by_a_spreadsheet_keeps_its_labels(tmp_path):
    (tmp_path / "20bn-jester-v1" / "1").mkdir(parents=True)
    (tmp_path / "jester-v1-train.csv").write_text("1;Swiping\xa0Left;\r\n;;\r\n", encoding="utf-8-sig")
    assert [clip.label for clip in find_jester(tmp_path, "training")] == ["Swiping Left"]


def test_validation_holds_out_the_first_quarter_of_each_class(root):
    learning, validation = hold_out(find_clips(root, "training"))
    assert [clip.path.name for clip in validation] == ["frames"] * 3
    assert len(learning) == 9 and not set(learning) & set(validation)


def test_faulty_sets_and_models_are_named(root, model, jester, tmp_path):
    with pytest.raises(RecordingError, match="has no clips"):
        find_clips(tmp_path, "training")
    with pytest.raises(RecordingError, match="not the root of Jester"):
        find_jester(root, "test")
    with pytest.raises(RecordingError, match=r"'Swiping Left', which .* was not trained on"):
        evaluate(VideoModel(model), find_jester(jester, "test"))
    for name in ("left/empty.mp4", "right/frames/1.png"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    for clip, name in zip(find_clips(tmp_path, "test"), ("empty.mp4", "1.png"), strict=True):
        with pytest.raises(RecordingError, match=name):
            evaluate(VideoModel(model), [clip])
    (tmp_path / "cut.onnx").write_bytes(model.read_bytes()[:9999])
    for path, message in ((tmp_path / "cut.onnx", "damaged"), (BUILT_IN_MODEL, "a skeleton model")):
        with pytest.raises(ModelError, match=message):
            VideoModel(path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("eval clips ROOT", "Give --model"),
        ("train clips ROOT --out m.onnx --size 9", "--size"),
        ("train clips ROOT --out m.onnx --preset paper", "--preset does not apply"),
        ("bench --only hand_landmarks", "--mediapipe-python"),
    ],
)
def test_a_users_mistake_exits_with_2(handcue, root, arguments, message):
    result = handcue(*(root if word == "ROOT" else word for word in arguments.split()))
    assert result.returncode == 2 and message in result.stderr and "Traceback" not in result.stderr


def test_bench_times_the_video_model_with_no_training(handcue):
    result = handcue("bench", "--only", "video_clip,video_stream", "--json")
    clip, stream = map(json.loads, result.stdout.splitlines())
    assert (clip["name"], stream["name"]) == ("video_clip", "video_stream")
    assert 1 < clip["speedup"] < stream["speedup"]
