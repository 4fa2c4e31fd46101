import json
import socket
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread

import pytest
import zmq

from handcue import Client, Engine, Server, protocol, read_recording
from handcue.explaining.timeline import Timeline
from handcue.inspector.feed import frame_json
from handcue.inspector.web import Inspector
from handcue.simulation import chain, perform, rest


@pytest.fixture
def running():
    """An engine of its own, since tests teach it, with its server and its inspector."""
    engine = Engine()
    with Server(engine, 0) as server, Inspector(engine, server, 0) as inspector:
        thread = Thread(target=server.run)
        thread.start()
        yield engine, server, inspector
        server.stop()
        thread.join()


@contextmanager
def opened(port, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
        connection.request("GET" if body is None else "POST", path, data, headers)
        with connection.getresponse() as response:
            yield response


def ask(inspector, path, body=None, **headers):
    with opened(inspector.port, path, body, **headers) as response:
        content = response.read()
        return response.status, json.loads(content) if "json" in response.headers["Content-Type"] else content


def messages(response):
    return (json.loads(line[6:]) for line in response if line.startswith(b"data: "))


def wait(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def lesson(name, frames):
    return {"name": name, "frames": [frame_json(frame) for frame in frames]}


def test_serve_offers_the_page_and_names_it_in_welcome(listening):
    with listening("serve", "--inspector-port", 0) as (process, port), zmq.Context() as context:
        url = process.stderr.readline().split()[-1]
        with context.socket(zmq.DEALER) as client:
            client.connect(f"tcp://127.0.0.1:{port}")
            client.send(protocol.pack({"type": "hello", "protocol": 1}))
            assert protocol.unpack(client.recv())["inspector"] == url
        with opened(int(url.rstrip("/").rpartition(":")[2]), "/") as page:
            assert b"<title>HandCue inspector</title>" in page.read()
            assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_a_busy_port_stops_the_engine_only_if_it_was_asked_for(engine, handcue, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other, Server(engine, 0) as server:
        busy = other.getsockname()[1]
        monkeypatch.setattr("handcue.inspector.web.INSPECTOR_PORT", busy)
        with Inspector(engine, server) as inspector:
            assert inspector.port != busy
            assert ask(inspector, "/")[0] == 200
        result = handcue("serve", "--port", 0, "--inspector-port", busy)
    assert (result.returncode, "--inspector-port" in result.stderr) == (2, True)


def test_other_sites_can_neither_read_nor_act(running):
    engine, _, inspector = running
    take = lesson("loop", perform("circle"))
    for headers in (
        {"Host": f"site.example:{inspector.port}"},
        {"Host": f"127.0.0.1.site.example:{inspector.port}"},
        {"Origin": "https://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ):
        assert [ask(inspector, path, **headers)[0] for path in ("/status", "/live")] == [403, 403]
        assert ask(inspector, "/take", take, **headers)[0] == 403
    assert ask(inspector, "/take", take, Content_Type="text/plain")[0] == 400
    assert ask(inspector, "/../web.py")[0] == 404
    assert "loop" not in engine.gestures
    assert ask(inspector, "/", Sec_Fetch_Site="cross-site")[0] == 200  # a link to it
    assert ask(inspector, "/take", take, Origin=inspector.url.rstrip("/"))[0] == 200


def test_a_bad_request_gets_a_sentence(running):
    engine, _, inspector = running
    frames = lesson("loop", rest(1))["frames"]
    for path, body in (
        ("/take", b"{"),
        ("/take", []),
        ("/take", {"name": "loop", "frames": []}),
        ("/take", {"name": "loop", "frames": [3]}),
        ("/take", {"name": "loop", "frames": [{"time": 0, "left": "AAAA"}]}),
        ("/take", {"name": "", "frames": frames}),
        ("/take", lesson("loop", rest(16, rate=10))),
        ("/counter-example", {"name": "circle", "frames": frames}),
        ("/recording", {"frames": frames[::-70]}),
        ("/gestures?connection=first", None),
    ):
        status, answer = ask(inspector, path, body)
        assert (status, answer["error"][-1]) == (400, "."), answer
    assert not engine.library.repertoire.taught


def test_the_figures_need_no_open_page(running):
    _, server, inspector = running
    frames = rest(1)
    with Client(server.port, name="left wing", timeout=60) as client:
        list(client.play(frames, paced=False))
        [connection] = ask(inspector, "/status")[1]["connections"]
        assert (connection["name"], connection["inspected"]) == ("left wing", False)
        assert (connection["frames"]["answered"], connection["frames"]["dropped"]) == (len(frames), 0)
        assert set(connection["frames"]) == {"answered", "dropped", "per_second", "median_ms", "worst_ms"}


def test_the_live_feed_gives_the_clients_events_and_explains_reasons(running):
    engine, server, inspector = running
    frames, only = chain(perform("thumbs_up"), perform("wave")), ["thumbs_up"]
    with Client(server.port, only, timeout=60) as client:
        [connection] = server.connections
        with opened(inspector.port, "/live") as response:
            events, news = list(client.play(frames, paced=False)), []
            for message in messages(response):
                news += message["news"].get(str(connection.number), [])
                if any(item["type"] == "end" for item in news[1:]):
                    break
        wait(lambda: client.poll() or connection.stream.probe is None)

    def of(kind, *keys):
        return [tuple(item[key] for key in keys) for item in news if item["type"] == kind]

    assert of("frame", "time") == [(frame.time,) for frame in frames]
    assert of("event", "name", "phase", "time") == [(each.name, each.phase, each.time) for each in events]
    misses = Timeline.of(engine.stream(only), frames).misses
    assert sorted(of("miss", "start", "text")) == [(miss.start, miss.text) for miss in misses] != []


def test_a_saved_stretch_is_exact(running, tmp_path):
    frames = chain(perform("two", side="left"), rest(0.5))
    frames[9].recentered = frames[20].right_system = True
    (tmp_path / "a.csv").write_bytes(ask(running[2], "/recording", lesson("", frames))[1])
    assert list(map(frame_json, read_recording(tmp_path / "a.csv"))) == list(map(frame_json, frames))


def test_takes_add_up_and_clients_are_offered_the_gesture(running):
    engine, server, inspector = running
    with Client(server.port, timeout=60) as client:
        for seed in range(2):
            _, verdict = ask(inspector, "/take", lesson("loop", perform("circle", seed=seed)))
        assert "2 takes" in verdict["summary"]
        wait(lambda: client.poll() or "loop" in client.gestures)
    assert len(engine.library.repertoire.fits["loop"].gesture.takes) == 2


def test_a_clients_own_gesture_stays_its_own(running):
    engine, server, inspector = running
    attempt = perform("circle", seed=5)
    with Client(server.port, timeout=60) as client:

        def fires():
            return ("loop", "performed") in {(e.name, e.phase) for e in client.play(attempt, paced=False)}

        client.teach("loop", [perform("circle", seed=seed) for seed in range(3)])
        assert fires()
        query = f"?connection={server.connections[0].number}"
        assert (
            "client's own" in ask(inspector, f"/counter-example{query}", lesson("loop", attempt))[1]["kept"]
        )
        assert not fires()
        assert "loop" in [each["name"] for each in ask(inspector, f"/gestures{query}")[1]]
    assert "loop" not in engine.gestures


def test_a_sequences_example_is_its_steps(running):
    engine, _, inspector = running
    engine.teach_sequence("combo", ["two", "wave"])
    two, wave, combo = (len(ask(inspector, f"/example?name={name}")[1]) for name in ("two", "wave", "combo"))
    assert combo == two + wave > 0
