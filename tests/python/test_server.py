"""The engine over real loopback sockets."""

import time
from dataclasses import replace

import msgpack
import pytest
import zmq

from handcue import Client, Frame, Server, protocol
from handcue.errors import LinkError, ProtocolError
from handcue.simulation import chain, grab, perform, rest, two_handed

HELLO = {"type": "hello", "protocol": 1}


class Raw:
    """A client written from proto/README.md alone."""

    def __init__(self, context, port, **options):
        self.socket = context.socket(zmq.DEALER)
        for name, value in {"rcvtimeo": 10_000, **options}.items():
            setattr(self.socket, name, value)
        self.socket.connect(f"tcp://127.0.0.1:{port}")

    def send(self, message):
        self.socket.send(message if isinstance(message, bytes) else msgpack.packb(message))

    def receive(self):
        while (message := msgpack.unpackb(self.socket.recv()))["type"] == "heartbeat":
            pass
        return message

    def ask(self, message):
        self.send(message)
        return self.receive()


@pytest.fixture
def connect():
    context, made = zmq.Context(), []
    yield lambda port, **options: made.append(Raw(context, port, **options)) or made[-1]
    context.destroy(linger=0)


def commands(events):
    return [event.name for event in events if event.phase == "performed"]


def test_the_socket_gives_exactly_the_offline_events(engine, server):
    frames = chain(perform("swipe_left"), grab(twist=45), two_handed(20, 1.3), perform("two", "left"))
    frames[30].recentered = frames[40].right_system = True
    with Client(server.port) as client:
        assert list(client.play(frames, paced=False)) == list(engine.recognize(frames))


def test_it_listens_on_loopback_and_a_busy_port_is_a_clear_error(engine, server):
    assert server.address.startswith("tcp://127.0.0.1:")
    with pytest.raises(LinkError, match=f"Cannot listen on port {server.port}.*--port"):
        Server(engine, server.port)


def test_a_version_mismatch_names_both_versions(server, connect):
    client = connect(server.port)
    reply = client.ask(HELLO | {"protocol": 7})
    assert (reply["code"], reply["protocol"]) == ("version", 1)
    assert "protocol 7" in reply["message"] and "protocol 1" in reply["message"]
    assert client.ask({"type": "frame", "time": 0})["code"] == "no_session"


def test_each_connection_has_its_own_settings_and_events(server):
    frames = chain(perform("two"), perform("wave"))
    with (
        Client(server.port, only=["two"]) as first,
        Client(server.port) as second,
        Client(server.port) as idle,
    ):
        second.configure(only=["wave"])
        events = {client: [] for client in (first, second)}
        for frame in frames:
            for client, received in events.items():
                received += client.feed(frame)
        assert (commands(events[first]), commands(events[second]), idle.finish()) == (["two"], ["wave"], [])


def test_an_unknown_gesture_is_named(server):
    with pytest.raises(ProtocolError, match="No gesture is called 'swipe'"):
        Client(server.port, only=["swipe", "two"])


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (b"", "malformed"),
        (b"\xc1", "malformed"),
        (b"\x91" * 5000, "malformed"),
        (b"\xdd\xff\xff\xff\xff", "malformed"),
        (b"\x81\x01\x02", "malformed"),
        (b"\x81\xa4type\xa2\xff\xfe", "malformed"),
        ([1, 2], "malformed"),
        ({"type": "frame"}, "malformed"),
        ({"type": "frame", "time": float("nan")}, "malformed"),
        ({"type": "frame", "time": 1, "left": b"short"}, "malformed"),
        ({"type": "frame", "time": 1, "head": [0] * 7}, "malformed"),
        ({"type": "frame", "time": 1, "ack": "x"}, "malformed"),
        ({"type": "frame", "time": 1, "pad": bytes(9 << 20)}, "malformed"),
        ({"type": "configure", "sensitivity": 3}, "malformed"),
        ({"type": "configure", "gestures": [[]]}, "malformed"),
        (HELLO | {"gestures": "two"}, "malformed"),
        ({"type": "configure", "gestures": ["x" * 5000]}, "unknown_gesture"),
        ({"type": "hologram"}, "unsupported"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_message_gets_an_error_and_harms_no_one(server, connect, message, code):
    frames, offender = grab(), connect(server.port)
    assert offender.ask(HELLO)["type"] == "welcome"
    with Client(server.port) as bystander:
        events = [event for frame in frames[:100] for event in bystander.feed(frame)]
        assert offender.ask(message)["code"] == code
        events += bystander.play(frames[100:], paced=False)
    assert [e.phase for e in events if e.kind == "grab" and e.phase != "updated"] == ["started", "ended"]
    assert offender.ask({"type": "frame", "time": 2, "ack": 9}) == {"type": "events", "events": [], "ack": 9}


def test_a_message_in_several_parts_is_refused(server, connect):
    client = connect(server.port)
    client.socket.send_multipart([b"", msgpack.packb(HELLO), b""])
    assert client.receive()["code"] == "malformed"
    assert client.ask(HELLO)["type"] == "welcome"


def backlog(server, clients, messages):
    """Queue every client's messages while the engine is not reading, then let it answer."""
    for client in clients:
        for message in [HELLO, *messages]:
            client.send(message)
    time.sleep(0.5)  # nothing tells a sender when the other side has queued its messages
    turns = iter([False] * 3 + [True])
    server.run(until=lambda: next(turns))


def test_a_backlog_drops_stale_frames_and_still_acknowledges_them(engine, connect):
    frames = rest(2)
    with Server(engine, 0) as server:
        client = connect(server.port)
        backlog(server, [client], [protocol.frame_message(frame, at) for at, frame in enumerate(frames)])
        replies = [client.receive() for _ in range(len(frames) + 1)][1:]
    assert [reply["ack"] for reply in replies] == list(range(len(frames)))
    assert [reply.get("dropped", False) for reply in replies] == [
        frames[-1].time - f.time > 0.5 for f in frames
    ]


def test_many_headsets_share_one_model_call(engine, connect, monkeypatch):
    sizes, step = [], engine.model.step
    monkeypatch.setattr(engine.model, "step", lambda w, s: sizes.append(len(w)) or step(w, s))
    with Server(engine, 0) as server:
        messages = [protocol.frame_message(frame) for frame in rest(0.3, ("left", "right"))]
        backlog(server, [connect(server.port) for _ in range(10)], messages)
    assert set(sizes) == {20}


def test_events_wait_for_a_client_that_is_not_reading(server, connect):
    closed = grab()[110]
    with Client(server.port) as clock:
        client = connect(server.port, rcvhwm=1, rcvbuf=4096)
        assert client.ask(HELLO)["type"] == "welcome"
        for at in range(5000):
            client.send(protocol.frame_message(replace(closed, time=at / 1000), ack=at))
            if at % 50 == 0:
                clock.feed(Frame(at))
    assert [client.receive()["ack"] for _ in range(5000)] == list(range(5000))


def test_a_silent_client_gets_heartbeats_and_then_its_grab_cancelled(server, connect):
    client = connect(server.port)
    client.ask(HELLO)
    for frame in grab()[:110]:
        last = client.ask(protocol.frame_message(frame, ack=1))
    assert [event["phase"] for event in last["events"] if event["kind"] == "grab"] == ["updated"]
    assert msgpack.unpackb(client.socket.recv()) == {"type": "heartbeat"}
    assert ("grab", "cancelled") in [(event["kind"], event["phase"]) for event in client.receive()["events"]]


def test_a_client_outlives_an_engine_that_is_killed_mid_grab(listening):
    with listening("serve") as (process, port), Client(port, timeout=20) as client:
        assert any(event.kind == "grab" for frame in grab()[:110] for event in client.feed(frame))
        process.kill()
        process.wait()
        with listening("serve", port=port):
            events = list(client.play(chain(rest(0.5), perform("two")), paced=False))
    assert [event.phase for event in events if event.kind == "grab"] == ["cancelled"]
    assert commands(events) == ["two"]


def test_no_engine_is_a_clear_error(engine):
    with Server(engine, 0) as unserved, pytest.raises(LinkError, match="handcue serve"):
        Client(unserved.port, timeout=0.2)
