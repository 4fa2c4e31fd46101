"""The C# parsers against damaged and outsized input. They open no socket."""

import pytest
from unity_fuzz import PARSERS, examples, fuzz
from unity_router import ready

MIB = 1 << 20
DEEP = 1_000_000


@pytest.mark.parametrize("parser", PARSERS)
def test_mutations_are_read_or_refused_in_little_memory(harness, parser):
    count = 300 if parser == "recording" else 5000
    result = fuzz(harness, parser, count)
    assert result["findings"] == {}
    assert min(result["read"], result["refused"]) > count / 100
    assert result["mostBytes"] < (9 * MIB if parser == "zmtp" else MIB)  # A message may have 8 MiB.


OUTSIZED = {
    "nested lists": ("message", b"\x82\xa1x" + b"\x91" * DEEP + b"\xc0\xa4type\xa3bye", "read"),
    "nested maps": ("message", b"\x81\xa1x" * DEEP, "refused"),
    "a list that only claims to be long": (
        "message",
        b"\x82\xa4type\xa5offer\xa8gestures\xdd\x7f\xff\xff\xff",
        "refused",
    ),
    "many pings": ("zmtp", ready(b"ROUTER") + b"\x04\x07\x04PING\0\0" * 10_000, "refused"),
    "nested takes": (
        "gesture",
        b'{"handcue_gesture": 1, "name": "a", "steps": ' + b"[" * DEEP + b"]" * DEEP + b"}",
        "read",
    ),
    "nested objects": ("pairing", b'{"host":' * (DEEP // 8), "refused"),
    "an open quote": ("recording", examples("recording")[0] + b'"' + b"0\n" * (DEEP // 2), "refused"),
}


@pytest.mark.parametrize(("parser", "data", "outcome"), OUTSIZED.values(), ids=OUTSIZED)
def test_depth_costs_no_stack_and_memory_follows_the_input(mono, parser, data, outcome):
    result = fuzz(mono, parser, 0, [data])
    assert result[outcome] == 1, result
    assert result["mostBytes"] < MIB + 40 * len(data)
