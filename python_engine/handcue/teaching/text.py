"""A gesture file: JSON with one frame to a line, so that it diffs cleanly. See docs/teaching.md."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from handcue.errors import TeachingError
from handcue.frames import SIDES, SKELETON, SKELETON_ROWS, Frame
from handcue.teaching.gesture import Definition, Gesture, Limits, Sequence, as_take, with_all_joints

FORMAT = 1
_MOST_BYTES, _MOST_BRACKETS = 32 << 20, 100_000  # above 30 stretches of 15 seconds with two hands
_UNITS = 10_000  # to the metre


def to_text(definition: Definition) -> str:
    fields = {"handcue_gesture": str(FORMAT), "name": json.dumps(definition.name, ensure_ascii=False)}
    if isinstance(definition, Sequence):
        fields |= {
            "steps": json.dumps(definition.steps, ensure_ascii=False),
            "within": json.dumps(definition.within),
        }
    else:
        settings = {"hands": definition.hands, **asdict(definition.limits)}
        fields |= {key: json.dumps(value) for key, value in settings.items()}
        for key in ("takes", "counter_examples"):
            takes = [_block([_row(frame) for frame in take], "[]", 2) for take in getattr(definition, key)]
            fields[key] = _block(takes, "[]", 1)
    return _block([f'"{key}": {value}' for key, value in fields.items()], "{}", 0) + "\n"


def from_text(text: str | bytes) -> Definition:
    try:
        data = text.encode() if isinstance(text, str) else text
        if len(data) > _MOST_BYTES or data.count(b"[") + data.count(b"{") > _MOST_BRACKETS:
            raise TeachingError("It is larger than any gesture. Restore the file, or delete it.")
        fields = json.loads(data)
        version = fields.pop("handcue_gesture")
    except UnicodeError as error:
        raise TeachingError("It is not UTF-8 text. Save it as UTF-8.") from error
    except json.JSONDecodeError as error:
        raise TeachingError(f"It is not valid JSON: {error}. Mend that line, or restore the file.") from error
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise TeachingError("It is not a gesture file, which has the key `handcue_gesture`.") from error
    if version != FORMAT:
        raise TeachingError(
            f"It has gesture format {version!r:.20}, and this engine reads {FORMAT}. Upgrade handcue."
        )
    try:
        return _definition(fields)
    except KeyError as error:
        raise TeachingError(f"It lacks the key {error}. Restore the file, or delete it.") from error
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise TeachingError(f"A key or value is wrong: {error!s:.200}. See docs/teaching.md.") from error


def _definition(fields: dict[str, Any]) -> Definition:
    if "steps" in fields:
        if not isinstance(fields["steps"], list):
            raise TypeError("`steps` is not a list")
        fields["steps"] = tuple(fields["steps"])
        return Sequence(**fields)
    takes, counter_examples = (
        tuple(as_take(map(_frame, rows), f"Its {label} {number}") for number, rows in enumerate(listed, 1))
        for label, listed in (
            ("take", fields.pop("takes")),
            ("counter-example", fields.pop("counter_examples", [])),
        )
    )
    name, hands = fields.pop("name"), fields.pop("hands", "auto")
    if unknown := fields.keys() - asdict(Limits()).keys():
        raise TeachingError(f"It has the unknown key {min(unknown)!r:.80}. Correct or remove it.")
    fields |= {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
    return Gesture(name, takes, counter_examples, hands, Limits(**fields))


def _block(items: list[str], brackets: str, depth: int) -> str:
    lines = ",\n".join("  " * (depth + 1) + item for item in items)
    return f"{brackets[0]}\n{lines}\n{'  ' * depth}{brackets[1]}" if items else brackets


def _row(frame: Frame) -> str:
    row: dict[str, Any] = {"time": frame.time}
    if frame.head is not None:
        row["head"] = frame.head.astype(float).round(4).tolist()
    for side in SIDES:
        if (joints := frame.hand(side)) is not None:
            units = (joints[SKELETON_ROWS].astype(float) * _UNITS).round().astype(int)
            units[1:] -= units[0]
            row[side] = units.ravel().tolist()
    return json.dumps(row, separators=(",", ":"))


def _frame(row: dict[str, Any]) -> Frame:
    frame = Frame(float(row["time"]))
    if "head" in row:
        frame.head = np.array(row["head"], np.float32).reshape(7)
    for side in SIDES:
        if side in row:
            units = np.array(row[side], np.int64).reshape(len(SKELETON), 3)
            units[1:] += units[0]
            setattr(frame, side, with_all_joints((units / _UNITS).astype(np.float32)))
    return frame
