"""Limits and faults. In each, the other connections carry on and nothing stored is lost."""

import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from threading import Event

import fuzz
import msgpack
import numpy as np
import psutil
import pytest
import slow_link
from test_server import HELLO, connect  # noqa: F401
from test_stream import commands
from test_teaching import takes

from handcue import (
    Client,
    Engine,
    HandCueError,
    Picture,
    protocol,
    read_recording,
    read_source,
    write_recording,
)
from handcue.simulation import chain, grab, perform, rest
from handcue.teaching import folder as folders
from handcue.teaching.gesture import Sequence
from handcue.teaching.text import from_text

# ruff: noqa: F811


def works(port):
    with Client(port, timeout=20) as client:
        return commands(client.play(perform("two"), paced=False)) == [("two", "right")]


def padded(value):
    return b"\x82" + msgpack.packb("type") + msgpack.packb("heartbeat") + msgpack.packb("pad") + value


def test_messages_that_would_swell_are_refused_in_little_memory(listening, connect):
    many = 8_000_000
    bombs = [
        padded(b"\xdd" + many.to_bytes(4) + b"\x90" * many),
        padded(b"\xdc\x00\xc8" + (b"\xdc\x9c\x40" + b"\x80" * 40_000) * 200),
        padded(b"\x91" * 100_000 + b"\x00"),
        padded(b"\xdd\xff\xff\xff\xff"),
        msgpack.packb({"type": "define", "file": "[" + "[]," * 2_000_000 + "[]]"}),
        msgpack.packb({"type": "teach", "name": "a", "takes": [[{"time": 0}] * 9] * 1000}),
    ]
    with listening("serve") as (process, port):
        client, engine = connect(port), psutil.Process(process.pid)
        client.ask(HELLO)
        engine.rlimit(psutil.RLIMIT_AS, (engine.memory_info().vms + (300 << 20),) * 2)
        engine.rlimit(psutil.RLIMIT_CPU, (30, 30))
        assert [client.ask(bomb)["code"] for bomb in bombs] == ["malformed"] * 4 + ["refused"] * 2
        assert works(port)


def test_one_connection_too_many_is_refused_until_another_leaves(server, connect):
    clients = [connect(server.port) for _ in range(257)]
    answers = [client.ask(HELLO) for client in clients]
    assert [answer["type"] for answer in answers] == ["welcome"] * 256 + ["error"]
    assert answers[-1]["code"] == "limit"
    clients[0].send({"type": "bye"})
    while clients[-1].ask(HELLO)["type"] == "error":
        time.sleep(0.01)


def test_a_clock_that_stands_still_is_named(server, connect):
    client = connect(server.port)
    client.ask(HELLO)
    for _ in range(1002):
        client.send({"type": "frame", "time": 5.0})
    assert "clock" in client.receive()["message"]
    assert works(server.port)


def test_requests_cannot_pile_up_behind_teaching(server, connect):
    client = connect(server.port)
    client.ask(HELLO)
    server.worker.submit((free := Event()).wait, 60)
    for _ in range(10):
        client.send({"type": "define", "file": " " * 8_000_000})
    answer = client.receive()
    free.set()
    assert answer["code"] == "limit"


def test_a_folder_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 2)
    folder = folders.GestureFolder(tmp_path)
    for name in "aba":
        folder.save(Sequence(name, ("fist", "ok")))
    with pytest.raises(HandCueError, match="2 gestures at most"):
        folder.save(Sequence("c", ("fist", "ok")))


def test_a_web_pages_request_is_no_client(server):
    hello = msgpack.packb(HELLO)
    heard = b""
    with socket.create_connection(("127.0.0.1", server.port), 10) as link, suppress(ConnectionResetError):
        link.sendall(b"POST / HTTP/1.1".ljust(81) + bytes([len(hello) + 1, 0]) + hello)
        while data := link.recv(1000):
            heard += data
    assert b"welcome" not in heard


@pytest.mark.parametrize("jump", [1e9, 30.0, -30.0, -0.2])
def test_a_clock_that_jumps_mid_grab_leaves_nothing_open(engine, jump):
    frames = chain(grab(hold=3), perform("two"))
    frames = frames[:200] + [replace(frame, time=frame.time + jump) for frame in frames[200:]]
    events = list(engine.recognize(frames, only=["two"]))
    phases = "".join(event.phase[0] for event in events if event.kind == "grab" and event.phase != "updated")
    assert (phases, commands(events)) == ("se" if jump == -0.2 else "scse", [("two", "right")])


def test_a_client_that_vanishes_mid_grab_is_forgotten(server, connect):
    client = connect(server.port, linger=1000)
    client.ask(HELLO)
    for frame in grab()[:150]:
        client.send(protocol.frame_message(frame))
    assert client.receive()["type"] == "events"
    client.socket.close()
    while server.connections:
        time.sleep(0.05)
    assert works(server.port)


def test_a_fault_of_the_engines_own_closes_one_connection_only(server, connect, monkeypatch):
    client = connect(server.port)
    client.ask(HELLO)
    monkeypatch.setattr(server.connections[0].desk, "answer", lambda _: 1 / 0)
    assert client.ask({"type": "wrong"}) == {"type": "bye"}
    assert works(server.port)


def test_mutated_messages_get_answers_and_harm_no_one():
    assert fuzz.survived(5000, seed=0) == 5000


def test_a_slow_uneven_link_loses_and_doubles_nothing(engine, server):
    frames = chain(perform("swipe_left", speed=1.5), grab(twist=40))
    assert slow_link.events_over(server.port, frames, random.Random(0)) == list(engine.recognize(frames))


def with_little_space(size, *arguments):
    """Runs the command as if the disk had room for `size` more bytes in a file."""
    prelude = f"import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size})); "
    command = [sys.executable, "-B", "-c", prelude + "runpy.run_module('handcue', run_name='__main__')"]
    return subprocess.Popen([*command, *map(str, arguments)], stderr=subprocess.PIPE, text=True)


def test_a_full_disk_keeps_the_old_gesture(tmp_path):
    Engine(gestures=tmp_path).teach("a", takes("two"))
    write_recording(take := tmp_path / "take.csv", perform("wave"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with with_little_space(5000, "teach", "a", take, "--gestures", tmp_path) as process:
        assert (process.wait(60), "Cannot write" in process.stderr.read()) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_full_disk_keeps_the_recording_so_far(tmp_path):
    with with_little_space(50_000, "record", tmp_path / "a.csv", "--port", 0) as process:
        with Client(int(process.stderr.readline().split(":")[2].split(".")[0])) as client:
            for frame in rest(2):
                client.send(frame)
            assert process.wait(60) == 2
        assert "Traceback" not in process.stderr.read()
    assert len(list(read_recording(tmp_path / "a.csv"))) > 30


def test_teaching_killed_as_it_writes_leaves_the_old_gesture(tmp_path):
    Engine(gestures=tmp_path).teach("a", takes("two"))
    before = (tmp_path / "a.gesture.json").read_bytes()
    script = (
        "import os, sys, handcue; from handcue.simulation import perform; os.fsync = lambda _: os._exit(9);"
        "handcue.Engine(gestures=sys.argv[1]).teach('a', [perform('wave')])"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    assert Engine(gestures=tmp_path).library.repertoire.fits["a"].is_pose
    assert len(from_text(before).takes) == 3 and (tmp_path / "a.gesture.json").read_bytes() == before


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["killed", "Ctrl-C"])
@pytest.mark.parametrize("name", ["a.csv", "a.mp4"])
def test_a_recording_reads_up_to_the_cut(listening, tmp_path, name, stop):
    noise = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)
    items = rest(1)[:60] if name == "a.csv" else [Picture(at / 30, noise) for at in range(60)]
    with listening("record", tmp_path / name) as (process, port), Client(port, timeout=30) as client:
        for item in items:
            client.feed(item)
        process.send_signal(stop)
        assert process.wait(30) == (0 if stop == signal.SIGINT else -stop)
    [saved] = tmp_path.iterdir()
    assert len(list(read_source(saved))) >= (45 if "partial" in saved.name else 60)
