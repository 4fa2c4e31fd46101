"""The C# client against peers that misbehave, all on loopback."""

import json
import struct

import msgpack
import pytest
from unity_router import GREETING, ready
from unity_support import PATIENCE_SECONDS, LiveClient, Watched, values

from handcue import protocol

EVENT = {"name": "pinch", "hand": "right", "time": 0.0, "start": 0.0}


@pytest.fixture
def client(harness, router, resting):
    with LiveClient(harness, router.port, resting, "command=wave") as client:
        yield client


def test_it_greets_streams_marks_jumps_and_says_goodbye(router, client):
    assert router.welcome()["gestures"] == []
    assert router.expect("configure")["gestures"] == ["wave"]
    assert len(router.expect("frame")["right"]) == 312
    router.expect("recenter")
    client.process.stdin.close()
    router.expect("bye")
    assert client.process.wait(PATIENCE_SECONDS) == 0


def test_another_protocol_is_explained_while_heartbeats_keep_the_line_open(router, client):
    router.expect("hello")
    router.send({"type": "error", "code": "version", "message": "", "protocol": 2})
    status = client.until("connection", "incompatible")[-1]["status"]
    assert "protocol 2" in status and "speaks 1" in status and "Update the Unity package" in status
    assert msgpack.unpackb(router.socket.recv_multipart()[1]) == {"type": "heartbeat"}


def test_an_engine_that_forgot_the_client_is_greeted_again(router, client):
    first = router.welcome()
    router.expect("frame")
    router.send({"type": "error", "code": "no_session", "message": ""})
    assert router.welcome() == first
    router.expect("frame")


def test_a_full_engine_is_quoted_and_asked_again(harness, router, client):
    router.expect("hello")
    router.send({"type": "error", "code": "limit", "message": "Too many connections."})
    assert client.until("connection", "refused")[-1]["status"] == "Too many connections."
    router.welcome()
    client.until("connection", "connected")


def test_a_limit_that_every_frame_breaks_is_said_once(router, client):
    router.welcome()
    for message in ("Too fast.", "Too fast.", "Too much backlog."):
        router.send({"type": "error", "code": "limit", "message": message})
    assert values("error", client.until("error", "Too much backlog.")) == ["Too fast.", "Too much backlog."]


def test_gestures_are_defined_on_every_connection_before_they_are_enabled(mono, router, resting, tmp_path):
    files = [{"handcue_gesture": 1, "name": "b"}, {"handcue_gesture": 1, "name": "a", "steps": ["b", "b"]}]
    for file in files:
        (tmp_path / f"{file['name']}.gesture.json").write_text(json.dumps(file))
    with LiveClient(mono, router.port, resting, f"gestures={tmp_path}", "command=a"):
        for _ in range(2):
            router.welcome("define")
            assert [json.loads(router.expect("define")["file"]) for _ in files] == files
            assert router.expect("configure")["gestures"] == ["a"]
            router.send({"type": "error", "code": "no_session", "message": ""})


@pytest.mark.parametrize(
    ("features", "reason"), [([], "does not accept"), (["wrong"], "connection was lost")]
)
def test_a_lesson_that_the_engine_cannot_answer_ends_with_the_reason(mono, router, features, reason):
    with Watched(mono.command("teach", router.port), "stdout") as client:
        client.process.stdin.write("wrong\n")
        client.process.stdin.flush()
        router.welcome(*features)
        if features:
            router.expect("wrong")
            router.send({"type": "bye"})
        assert reason in next(line for line in client.lines() if '"verdict"' in line)


def test_an_engine_that_falls_silent_is_left_and_all_that_was_open_is_closed(harness, router, resting):
    router.socket.unbind(router.socket.last_endpoint)
    router.socket.heartbeat_ivl = 0
    port = router.socket.bind_to_random_port("tcp://127.0.0.1")
    opened = [
        EVENT | {"kind": "grab", "phase": "started", "position": [0, 0, 0]},
        EVENT | {"kind": "gesture", "phase": "started"},
        EVENT | {"kind": "gesture", "phase": "performed", "name": "wave"},
    ]
    with LiveClient(harness, port, resting) as client:
        router.welcome()
        router.send({"type": "events", "events": opened})
        client.until("connection", "connected")
        closing = values("event", client.until("connection", "unreachable"))[len(opened) :]
        assert [(each["name"], each["phase"]) for each in closing] == [
            ("wave", "ended"),
            ("pinch", "cancelled"),
            ("pinch", "cancelled"),
        ]
        router.welcome()
        client.until("connection", "connected")


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak ZeroMQ"),
        (GREETING.replace(b"NULL\0", b"PLAIN"), "security mechanism"),
        (ready(b"PUB"), "not a ZeroMQ ROUTER"),
        (ready(b"ROUTER") + b"\x02" + struct.pack(">Q", 2**62), f"the limit is {protocol.MAX_BYTES}"),
        (ready(b"ROUTER") + b"\x00\x01\xc1", "in place of a map"),
    ],
    ids=["http", "plain", "pub", "huge", "garbage"],
)
def test_the_wrong_program_on_the_port_is_named_and_tried_again(harness, listener, resting, reply, complaint):
    with LiveClient(harness, listener.getsockname()[1], resting) as client, listener.accept()[0] as peer:
        peer.sendall(reply)
        client.until("status")
        assert complaint in client.until("status")[-1]["status"]
        listener.accept()[0].close()


def test_a_ping_gets_its_context_back(harness, listener, resting):
    with LiveClient(harness, listener.getsockname()[1], resting), listener.accept()[0] as peer:
        peer.settimeout(PATIENCE_SECONDS)
        peer.sendall(ready(b"ROUTER") + b"\x04\x0a\x04PING\x00\x0aabc")
        heard = b""
        while b"\x04\x08\x04PONGabc" not in heard:
            chunk = peer.recv(4096)
            assert chunk, "the client hung up"
            heard += chunk


def test_stopping_while_a_peer_stays_silent_leaves_no_thread_behind(harness, listener):
    threads = values("threads", harness.run("cycle", listener.getsockname()[1], 100, "idle"))
    assert threads[-1] <= threads[9] + 10
