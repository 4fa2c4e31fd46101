"""The C# client against the real gateway, which here listens on 127.0.0.1."""

import json
import socket
import ssl
from contextlib import suppress

import pytest
from unity_support import PATIENCE_SECONDS, EngineProcess, LiveClient, paired_gateway, values

from handcue import simulation
from handcue.wifi.credentials import Credentials


@pytest.fixture(scope="module")
def credentials(tmp_path_factory):
    return Credentials(tmp_path_factory.mktemp("credentials"))


@pytest.fixture(scope="module")
def pairing(credentials, engine_port):
    with paired_gateway(credentials, engine_port) as path:
        yield path


@pytest.fixture
def changed(pairing, tmp_path):
    """Saves the pairing with other values."""

    def save(**fields):
        path = tmp_path / "changed.json"
        path.write_text(json.dumps(json.loads(pairing.read_text()) | fields))
        return path

    return save


@pytest.fixture
def holding(recorded):
    return recorded(simulation.grab(hold=8))


def port_of(pairing):
    return json.loads(pairing.read_text())["port"]


def test_the_events_are_those_of_loopback(harness, engine_port, pairing, recorded):
    path = recorded(simulation.perform("thumbs_up"), simulation.grab(twist=90))
    plain, secure = (harness.run("play", engine, path, "listen=all") for engine in (engine_port, pairing))
    assert values("event", secure) == values("event", plain)
    assert {event["kind"] for event in values("event", secure)} == {"gesture", "grab", "rotate"}


def test_a_gesture_file_larger_than_a_tls_record_arrives_whole(
    harness, credentials, router, resting, tmp_path
):
    text = json.dumps({"handcue_gesture": 1, "name": "long", "takes": list(range(100_000))})
    (tmp_path / "long.gesture.json").write_text(text)
    with (
        paired_gateway(credentials, router.port, "large") as pairing,
        LiveClient(harness, pairing, resting, f"gestures={tmp_path}") as client,
    ):
        router.welcome("define")
        assert router.expect("define")["file"] == text
        router.send({"type": "error", "code": "refused", "message": text})
        assert client.until("error")[-1]["error"] == text


def test_a_wrong_certificate_is_named_and_gets_no_token(harness, credentials, changed, listener, resting):
    wrong = changed(pin="00" * 32, port=listener.getsockname()[1])
    with LiveClient(harness, wrong, resting) as client, listener.accept()[0] as peer:
        peer.settimeout(PATIENCE_SECONDS)
        heard = b""
        with (
            suppress(ssl.SSLError, ConnectionError),
            credentials.server_context().wrap_socket(peer, server_side=True) as secure,
        ):
            heard = secure.recv(1)
        assert heard == b""
        status = client.until("connection", "refused")[-1]["status"]
        assert "certificate differs" in status and "Press Pair" in status


def test_a_wrong_token_is_named(harness, changed, resting):
    with LiveClient(harness, changed(token="00" * 32), resting) as client:
        printed = client.until("connection", "refused")
    assert "refused the token" in printed[-1]["status"] and "Press Pair" in printed[-1]["status"]
    assert "connected" not in values("connection", printed)


def test_a_pairing_that_leads_to_a_plain_engine_never_falls_back(harness, changed, engine_port, resting):
    with LiveClient(harness, changed(port=engine_port), resting) as client:
        printed = client.until("connection", "unreachable")
    assert "connected" not in values("connection", printed)
    assert "Serve over Wi-Fi" in printed[-1]["status"]


def test_revoking_mid_grab_lets_go_and_says_why(harness, credentials, pairing, holding, tmp_path):
    credentials.pair("lent", "127.0.0.1", port_of(pairing), tmp_path / "lent.json")
    with LiveClient(harness, tmp_path / "lent.json", holding) as client:
        client.until("event")
        credentials.revoke("lent")
        printed = client.until("connection", "refused")
    assert values("event", printed)[-1]["phase"] == "cancelled"
    assert "revoked" in printed[-1]["status"]


def test_it_streams_again_after_the_engine_is_killed_and_restarted(harness, credentials, changed, holding):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--host=127.0.0.1", f"--tls-port={port}", f"--credentials={credentials.folder}"]
    with EngineProcess(0, *options) as first, LiveClient(harness, changed(port=port), holding) as client:
        client.until("event")
        first.kill()
        assert values("event", client.until("connection", "unreachable"))[-1]["phase"] == "cancelled"
        with EngineProcess(0, *options):
            client.until("connection", "connected")
            assert client.until("event")[-1]["event"]["phase"] == "started"


def test_a_paired_build_uses_the_cable_while_it_works_and_then_wifi(mono, router, pairing, resting):
    with LiveClient(mono, f"{router.port}+{pairing}", resting) as client:
        router.welcome()
        assert f"127.0.0.1:{router.port}." in client.until("connection", "connected")[-1]["status"]
        router.socket.close()
        assert f"{port_of(pairing)} (TLS)" in client.until("connection", "connected")[-1]["status"]


@pytest.mark.parametrize("peer", ["connected", "mid-handshake", "silent"])
def test_starts_and_stops_leak_nothing(harness, pairing, changed, peer):
    with socket.create_server(("127.0.0.1", 0), backlog=128) as silent:
        engine = changed(port=silent.getsockname()[1]) if peer == "silent" else pairing
        cycles = harness.run("cycle", engine, 50, *["idle"] * (peer != "connected"))
    for resource in ("threads", "files"):
        assert values(resource, cycles)[-1] <= max(values(resource, cycles)[:20]) + 10
