"""The hand tracker on real video, with Google's models."""

import runpy
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from handcue import JOINTS, HandCueError
from handcue.bench import landmarks as bench
from handcue.camera.drawing import draw
from handcue.camera.tracker import HandTracker
from handcue.camera.videos import read_video
from handcue.frames import skeleton_of
from handcue.pictures import Lens, Picture
from handcue.plausibility import Plausibility

WRIST, TIP, KNUCKLE = (JOINTS.index(name) for name in ("wrist", "index_tip", "middle_proximal"))
EMPTY = np.full((240, 320, 3), 128, np.uint8)


def track(pictures, view="auto"):
    return list(map(HandTracker(view).track, pictures))


def path(frames, side="right", joint=TIP):
    return np.array([frame.hand(side)[joint] for frame in frames if frame.hand(side) is not None])


def flipped(pictures, **changes):
    return [replace(picture, pixels=picture.pixels[:, ::-1], **changes) for picture in pictures]


@pytest.fixture(scope="module")
def leftward(data):
    """A right hand that points its way to the left, from the first person."""
    return list(read_video(data / "egogestar/train/left/20.mp4"))


@pytest.fixture(scope="module")
def signing(data):
    """Someone who faces the camera and raises their right hand."""
    return list(read_video(data / "webcam_signs/hungry.mkv"))


@pytest.mark.parametrize(
    ("name", "axis", "sign"), [("left/20", 0, -1), ("right/20", 0, 1), ("up/20", 1, 1), ("down/20", 1, -1)]
)
def test_a_first_person_stroke_goes_the_users_way(data, name, axis, sign):
    frames = track(read_video(data / f"egogestar/train/{name}.mp4"))
    tips = path(frames)
    travel = tips[-1] - tips[0]
    assert len(tips) == len(frames) and all(frame.left is None for frame in frames)
    assert abs(travel).argmax() == axis and 0.1 < sign * travel[axis] < 0.6
    assert np.all((tips[:, 2] > -0.8) & (tips[:, 2] < -0.2))


def test_joints_are_a_right_hand_in_metres(leftward):
    frames = track(leftward)
    palms = np.linalg.norm(path(frames, joint=KNUCKLE) - path(frames, joint=WRIST), axis=1)
    assert 0.07 < palms.min() < palms.max() < 0.12
    assert all(np.isfinite(frame.right).all() and skeleton_of(frame.right) is not None for frame in frames)
    assert Plausibility().mistake(frames) is None


def test_a_mirrored_picture_gives_the_same_joints(leftward, signing):
    for pictures in leftward, signing[:12]:
        height, width = pictures[0].pixels.shape[:2]
        plain = track(replace(p, lens=Lens(width, width, width / 2 - 20, height / 2)) for p in pictures)
        mirror = track(flipped(pictures, mirrored=True, lens=Lens(width, width, width / 2 + 20, height / 2)))
        assert len(path(plain)) > 3
        np.testing.assert_allclose(path(mirror), path(plain), atol=1e-6)


def test_a_left_hand_is_left(leftward):
    frames = track(flipped(leftward))
    tips = path(frames, "left")
    assert len(tips) > 0.9 * len(frames) and tips[-1, 0] - tips[0, 0] > 0.1


def test_a_webcam_is_told_from_a_head_camera(leftward, signing):
    for pictures, view in (leftward, "first_person"), (signing, "facing"):
        tracker = HandTracker()
        frames = list(map(tracker.track, pictures))
        assert tracker.view == view
        assert not any(frame.recentered for frame in frames[1:])


def test_a_webcams_user_has_their_right_hand_on_their_right(signing):
    frames = [frame for frame in track(signing) if frame.left is not None and frame.right is not None]
    assert len(frames) > 30
    assert np.all(path(frames, "right", WRIST)[:, 0] > path(frames, "left", WRIST)[:, 0])
    assert Plausibility().mistake(frames) is None


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_sweep_to_a_webcam_users_left_is_minus_x(signing, mirrored):
    still = signing[25].pixels
    pictures = [Picture(at / 30, np.roll(still, 8 * at, 1)) for at in range(20)]  # their left is our right
    tips = path(track(flipped(pictures, mirrored=True) if mirrored else pictures))
    assert tips[-1, 0] - tips[0, 0] < -0.2


def test_the_pose_carries_the_hand_into_tracking_space(leftward):
    origin, turned_left = np.float32([0, 0, 0, 0, 0, 0, 1]), np.float32([1, 2, 3, 0, 0.5**0.5, 0, 0.5**0.5])
    x, y, z = path(track(replace(picture, pose=origin) for picture in leftward[:10])).T
    frames = track(replace(picture, pose=turned_left) for picture in leftward[:10])
    np.testing.assert_allclose(path(frames), np.c_[1 + z, 2 + y, 3 - x], atol=1e-4)
    np.testing.assert_array_equal(frames[-1].head, turned_left)


def test_a_still_hand_stays_put_while_the_camera_turns(leftward):
    still = leftward[len(leftward) // 2].pixels
    lens = Lens.default(320, 240)
    matrix = np.array([[lens.fx, 0, lens.cx], [0, lens.fy, lens.cy], [0, 0, 1]])
    pictures = []
    for at in range(15):
        yaw = np.radians(at)  # to the left, so the scene moves right
        warp = matrix @ cv2.Rodrigues(np.array([0, yaw, 0]))[0] @ np.linalg.inv(matrix)
        pose = np.float32([0, 0, 0, 0, np.sin(yaw / 2), 0, np.cos(yaw / 2)])
        pictures.append(Picture(at / 30, cv2.warpPerspective(still, warp, (320, 240)), pose))
    assert np.ptp(path(track(pictures)), axis=0).max() < 0.025  # without the pose it would travel 0.1


def test_a_longer_lens_puts_the_hand_further_away(leftward):
    near, far = (
        path(track([replace(leftward[0], lens=Lens(focal, focal, 160, 120))]), joint=KNUCKLE)[0, 2]
        for focal in (250, 500)
    )
    assert far / near == pytest.approx(2, rel=0.05)


def test_sensor_noise_hardly_moves_a_still_hand(leftward):
    still, random = leftward[len(leftward) // 2].pixels, np.random.default_rng(0)
    noisy = (np.clip(still + random.normal(0, 4, still.shape), 0, 255).astype(np.uint8) for _ in range(40))
    tips = path(track(Picture(at / 30, pixels) for at, pixels in enumerate(noisy)))
    assert len(tips) == 40 and np.linalg.norm(np.diff(tips[10:], axis=0), axis=1).mean() * 30 < 0.03  # m/s


def test_a_hand_that_leaves_is_lost_and_found_again(leftward):
    shown = [leftward[5].pixels] * 5 + [EMPTY] * 15 + [leftward[-5].pixels] * 10
    frames = track(Picture(at / 30, pixels) for at, pixels in enumerate(shown))
    seen = [frame.right is not None for frame in frames]
    assert all(seen[:5]) and not any(seen[6:20]) and all(seen[25:])


def test_a_room_and_a_face_are_no_hands(data):
    pictures = read_video(data / "webcam_signs/night.mkv")
    frames = track(replace(picture, pixels=picture.pixels[:190]) for picture in pictures)
    assert all(frame.left is None and frame.right is None for frame in frames)


def test_trackers_share_no_state(leftward, signing):
    first, second = HandTracker(), HandTracker()
    together = [(first.track(a), second.track(b))[0] for a, b in zip(leftward[:15], signing, strict=False)]
    np.testing.assert_array_equal(path(together), path(track(leftward[:15])))


def test_stale_pictures_are_skipped_and_a_new_clock_or_size_starts_afresh(leftward):
    tracker, picture = HandTracker(), leftward[0]
    first = tracker.track(replace(picture, time=10.0)).right
    assert tracker.track(replace(picture, time=10.0)).right is None
    np.testing.assert_array_equal(tracker.track(picture).right, first)
    larger = tracker.track(Picture(0.1, cv2.resize(picture.pixels, (1280, 960)))).right
    np.testing.assert_allclose(larger, first, atol=0.03)


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (640, 480, 3)])
def test_any_size_of_picture_will_do(shape):
    frames = track(Picture(at / 10, np.zeros(shape, np.uint8)) for at in range(3))
    assert all(frame.left is None and frame.right is None for frame in frames)


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"time": float("nan")}, "time"),
        ({"pixels": EMPTY[..., 0]}, "shape"),
        ({"pixels": EMPTY / 255}, "uint8"),
        ({"pixels": EMPTY[:0]}, "sides"),
        ({"lens": Lens(0, 0, 0, 0)}, "lens"),
        ({"lens": Lens(300, 300, float("nan"), 0)}, "lens"),
        ({"pose": np.zeros(7, np.float32)}, "quaternion"),
        ({"pose": np.full(7, np.nan, np.float32)}, "quaternion"),
    ],
)
def test_a_bad_picture_is_explained(change, word):
    with pytest.raises(HandCueError, match=word):
        HandTracker().track(replace(Picture(0, EMPTY), **change))


def test_an_unknown_view_is_explained():
    with pytest.raises(HandCueError, match="first_person or facing"):
        HandTracker("selfie")


def test_the_hand_is_drawn_where_it_is_in_a_mirrored_picture(leftward):
    plain, mirror = HandTracker(), HandTracker()
    (picture,) = flipped(leftward[:1], mirrored=True)
    plain.track(leftward[0])
    mirror.track(picture)
    np.testing.assert_allclose(
        mirror.landmarks["right"], plain.landmarks["right"] * (-1, 1) + (320, 0), atol=1e-3
    )
    x, y = mirror.landmarks["right"][8].round().astype(int)
    bare, captioned = draw(picture, mirror), draw(picture, mirror, ["swipe_left"])
    assert bare[y, x].min() == 255 > picture.pixels[y, x].min()
    assert (bare != captioned)[:20].any() and (bare == captioned)[25:].all()


@pytest.mark.parametrize(
    ("name", "clips"), [("egogestar", slice(None, None, 20)), ("webcam_signs", slice(8))]
)
def test_landmarks_agree_with_mediapipe(data, name, clips):
    tally = runpy.run_path(Path(__file__).parents[2] / "tools/landmark_figures.py")["tally"]
    with np.load(data / name / "mediapipe_landmarks.npz") as references:
        counts = [tally(data / name / clip, references[clip], "") for clip in sorted(references)[clips]]
    ours, theirs, both, distance = (
        sum(each[key] for each in counts) for key in ("ours", "theirs", "both", "distance")
    )
    assert ours >= 0.97 * theirs and distance / both <= 0.02


def test_the_comparison_says_what_it_lacks(data, tmp_path):
    python = Path(sys.executable)
    for arguments, words in [
        ((data, None), "--mediapipe-python"),
        ((None, python), "--data"),
        ((tmp_path, python), "neither egogestar nor webcam_signs"),
    ]:
        with pytest.raises(HandCueError, match=words):
            bench.compare(*arguments)
    with pytest.raises(HandCueError, match="Cannot run"):
        bench.peer([], tmp_path / "python")
    with pytest.raises(HandCueError, match="No module named 'mediapipe'"):
        bench.peer([], python)


@pytest.mark.parametrize(("name", "flip"), [("left/05", False), ("carret/01", True), ("circlecc/01", True)])
def test_a_hand_keeps_its_side_through_a_stroke(data, name, flip):
    pictures = read_video(data / f"egogestar/train/{name}.mp4")
    frames = track(flipped(pictures) if flip else pictures)
    assert len(path(frames, "left" if flip else "right")) == len(frames)


def test_a_clenched_fist_grabs(data, engine):
    events = engine.recognize(track(read_video(data / "webcam_signs/yes.mkv")))
    assert ("grab", "fist", "right", "started") in [(e.kind, e.name, e.hand, e.phase) for e in events]
