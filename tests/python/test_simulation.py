"""The simulated hand: its anatomy, its takes, and what the engine makes of them."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pytest

from handcue import Engine, Event
from handcue.errors import SettingError
from handcue.frames import FINGERS, JOINTS, SIDES, Frame, Side
from handcue.plausibility import Plausibility
from handcue.simulation import chain, grab, perform, rest, together, two_handed
from handcue.vocabulary import BUILT_IN, mirrored


def hands(take: list[Frame], side: Side = "right") -> np.ndarray:
    return np.stack([frame.hand(side) for frame in take])


def path(take: list[Frame], joint: str, side: Side = "right") -> np.ndarray:
    return hands(take, side)[:, JOINTS.index(joint)]


def distance(take: list[Frame], first: str, second: str, side: Side = "right") -> np.ndarray:
    return np.linalg.norm(path(take, first, side) - path(take, second, side), axis=1)


def pinching(take: list[Frame], side: Side = "right") -> list[Frame]:
    gaps = distance(take, "thumb_tip", "index_tip", side)
    return [frame for frame, gap in zip(take, gaps, strict=True) if gap < 0.01]


def pinch_point(take: list[Frame], side: Side) -> np.ndarray:
    return (path(take, "thumb_tip", side) + path(take, "index_tip", side)) / 2


def clockwise_degrees(vectors: np.ndarray) -> float:
    angles = np.unwrap(np.arctan2(vectors[:, 0], vectors[:, 1]))
    return float(np.degrees(angles[-1] - angles[0]))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_take_is_a_rigid_boned_hand_moving_smoothly_from_rest_to_rest(name: str) -> None:
    take = perform(name, seed=3)
    joints = hands(take)
    assert (joints.shape[1:], joints.dtype) == ((26, 3), np.float32)
    np.testing.assert_allclose([frame.time for frame in take], np.arange(len(take)) / 72)
    np.testing.assert_allclose(joints[[0, -1]], hands(rest(1))[[0, 0]], atol=1e-6)
    assert np.linalg.norm(np.diff(joints, axis=0), axis=2).max() * 72 < 2.5  # metres per second
    for finger in ("thumb", *FINGERS):
        for first, second in pairwise(joint for joint in JOINTS if joint.startswith(finger)):
            assert np.ptp(distance(take, first, second)) < 1e-5
    assert all(frame.left is None for frame in take)
    np.testing.assert_allclose(take[0].head, [0, 1.6, 0, 0, 0, 0, 1])


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_left_hand_is_the_mirror_image_and_passes_for_a_real_left_hand(name: str) -> None:
    left = perform(name, "left")
    np.testing.assert_array_equal(hands(left, "left") * [-1, 1, 1], hands(perform(mirrored(name))))
    assert Plausibility().mistake(left) is None


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(("name", "direction"), [("swipe_left", -1), ("swipe_right", 1)])
def test_a_swipe_goes_the_users_way_with_either_hand(name: str, direction: int, side: Side) -> None:
    steps = np.diff(path(perform(name, side), "palm", side)[:, 0])
    assert np.sign(steps[np.abs(steps).argmax()]) == direction


@pytest.mark.parametrize("name", ["pinch", "ok"])
def test_a_pinch_closes_within_a_centimetre(name: str) -> None:
    assert all(len(pinching(perform(name, seed=seed, size=1.2))) > 0.8 * 72 for seed in range(5))


def test_rate_speed_size_and_seed_do_what_they_say() -> None:
    plain = perform("wave")
    assert perform("wave", rate=30)[1].time == pytest.approx(1 / 30)
    assert perform("wave", speed=2)[-1].time == pytest.approx(plain[-1].time / 2, abs=0.02)
    palms = [distance(take, "wrist", "middle_proximal") for take in (plain, perform("wave", size=0.7))]
    np.testing.assert_allclose(palms[1], 0.7 * palms[0], atol=1e-5)
    np.testing.assert_array_equal(hands(perform("wave")), hands(plain))
    assert 0 < np.abs(hands(perform("wave", seed=1)) - hands(plain)).max() < 0.02


@pytest.mark.parametrize("side", SIDES)
def test_a_grab_carries_its_grip_by_the_move(side: Side) -> None:
    grip = pinch_point(pinching(grab(side=side, move=(0.2, 0.1, -0.05), twist=90), side), side)
    np.testing.assert_allclose(grip[-1] - grip[0], [0.2, 0.1, -0.05], atol=0.01)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("twist", [-60, 270])
def test_a_twist_is_clockwise_for_either_hand(side: Side, twist: float) -> None:
    held = pinching(grab(side=side, twist=twist), side)
    across = path(held, "little_proximal", side) - path(held, "index_proximal", side)
    assert clockwise_degrees(across) == pytest.approx(twist, abs=3)


def test_two_hands_turn_and_spread() -> None:
    held = pinching(two_handed(angle=50, scale=1.5))
    span = pinch_point(held, "right") - pinch_point(held, "left")
    assert clockwise_degrees(span) == pytest.approx(50, abs=2)
    assert np.linalg.norm(span[-1]) / np.linalg.norm(span[0]) == pytest.approx(1.5, abs=0.06)


def test_resting_hands_only_sway() -> None:
    take = rest(5, SIDES)
    assert take[-1].time == pytest.approx(5)
    for side in SIDES:
        assert 0.001 < np.ptp(hands(take, side), axis=0).max() < 0.02


def test_chained_takes_share_one_clock_and_stay_unchanged() -> None:
    first, second = perform("tap"), perform("two")
    joined = chain(first, [], second)
    np.testing.assert_allclose([frame.time for frame in joined], np.arange(len(first) + len(second)) / 72)
    np.testing.assert_array_equal(hands(joined), hands(first + second))
    assert second[0].time == 0


def test_together_the_hand_that_finishes_first_waits() -> None:
    left, right = perform("tap", "left"), perform("circle")
    both = together(left, right)
    np.testing.assert_array_equal(hands(both), hands(right))
    np.testing.assert_array_equal(
        hands(both, "left"), hands(left + left[-1:] * (len(right) - len(left)), "left")
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: perform("salute"), "cannot perform 'salute'. Choose from thumbs_up"),
        (lambda: perform("ok", "both"), "side is 'both'"),
        (lambda: perform("ok", rate=0), "rate is 0"),
        (lambda: perform("ok", speed=float("nan")), "speed is nan"),
        (lambda: grab("claw"), "grip is 'claw'"),
        (lambda: grab(hold=0), "hold is 0"),
        (lambda: grab(twist=float("inf")), "finite"),
        (lambda: two_handed(scale=-1), "scale is -1"),
        (lambda: rest(1, "left"), "sides are 'left'"),
        (lambda: together(rest(1), rest(1)), "no left hand"),
    ],
)
def test_a_senseless_setting_is_named(call: Callable[[], object], message: str) -> None:
    with pytest.raises(SettingError, match=message):
        call()


@pytest.fixture(scope="module")
def engine() -> Engine:
    return Engine()


def names(events: list[Event], kind: str, phase: str) -> list[tuple[str, str | None]]:
    return [(event.name, event.hand) for event in events if (event.kind, event.phase) == (kind, phase)]


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_shipped_model_recognizes_each_gesture_once(engine: Engine, name: str, side: Side) -> None:
    # `expand` opens a closed hand, so it begins with a grab.
    grip = {"pinch": "pinch", "ok": "pinch", "fist": "fist", "expand": "fist"}.get(name)
    for events in engine.recognize_together([perform(name, side, seed=seed) for seed in range(3)]):
        assert names(events, "gesture", "performed") == [(name, side)]
        assert names(events, "grab", "started") == ([(grip, side)] if grip else [])


def test_the_shipped_model_follows_two_hands_through_every_gesture(engine: Engine) -> None:
    orders = {"left": BUILT_IN[::-1], "right": BUILT_IN}
    take = together(*(chain(*(perform(name, side, rate=36) for name in orders[side])) for side in SIDES))
    performed = names(list(engine.recognize(take)), "gesture", "performed")
    assert {side: tuple(name for name, hand in performed if hand == side) for side in SIDES} == orders


@pytest.mark.parametrize("grip", ["pinch", "fist"])
def test_a_simulated_grab_is_one_grab(engine: Engine, grip: str) -> None:
    events = list(engine.recognize(grab(grip, move=(0.2, 0, 0))))
    assert names(events, "grab", "started") == names(events, "grab", "ended") == [(grip, "right")]


def test_resting_hands_fire_nothing(engine: Engine) -> None:
    assert list(engine.recognize(rest(20, SIDES))) == []
