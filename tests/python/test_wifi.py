"""Pairing, the TLS gateway and a balancer, all on 127.0.0.1."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from test_stream import commands

from handcue import Client, write_recording
from handcue.errors import LinkError
from handcue.simulation import chain, grab, perform
from handcue.wifi.credentials import Credentials


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    credentials = Credentials(tmp_path_factory.mktemp("credentials é"))
    credentials.pair("first", "127.0.0.1", 1, credentials.folder / "first.json")
    return credentials


@pytest.fixture(scope="module")
def serving(listening, store):
    @contextmanager
    def start():
        options = "--host", "127.0.0.1", "--tls-port", 0, "--credentials", store.folder, "--no-inspector"
        with listening("serve", *options) as (process, _):
            yield process, int(re.search(r"port (\d+)", process.stderr.readline())[1])

    return start


@pytest.fixture(scope="module")
def port(serving):
    with serving() as (_, tls_port):
        yield tls_port


@pytest.fixture
def paired(store, tmp_path):
    def pair(port, name="quest", **changes):
        path = tmp_path / f"{name}.pairing.json"
        store.pair(name, "127.0.0.1", port, path)
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))
        return path

    return pair


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_paired_client_gets_the_offline_events(engine, port, paired):
    frames = chain(perform("swipe_left"), grab(twist=40))
    with Client(pairing=paired(port)) as client:
        assert list(client.play(frames, paced=False)) == list(engine.recognize(frames))


def test_pair_replay_list_and_revoke(handcue, store, port, tmp_path):
    write_recording(take := tmp_path / "take.csv", perform("two"))
    folder = "--credentials", store.folder
    file = Path(handcue("pair", "lab 1", "--host", "127.0.0.1", "--tls-port", port, *folder).stdout.strip())
    assert "two" in handcue("replay", take, "--fast", "--pairing", file).stdout
    assert "lab 1" in handcue("pair", "--list", *folder).stdout.splitlines()
    token = json.loads(file.read_text())["token"]
    assert [path for path in store.folder.iterdir() if token in path.name + path.read_text()] == [file]
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o077 for path in (file, store.folder / "engine.pem")} == {0}

    assert handcue("pair", "lab 1", "--revoke", *folder).returncode == 0
    refused = handcue("replay", take, "--pairing", file)
    assert (refused.returncode, "refused the token" in refused.stderr) == (2, True)


@pytest.mark.parametrize(("key", "message"), [("pin", "certificate differs"), ("token", "refused the token")])
def test_a_wrong_pin_or_token_is_named(port, paired, key, message):
    with pytest.raises(LinkError, match=message):
        Client(pairing=paired(port, **{key: "ab" * 32}))


def test_the_token_is_not_shown_to_another_certificate(store, paired):
    with socket.create_server(("127.0.0.1", 0)) as impostor, ExitStack() as stack:
        file = paired(impostor.getsockname()[1], pin="ab" * 32)
        command = [sys.executable, "-c", f"import handcue; handcue.Client(pairing={str(file)!r})"]
        stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        heard = b""
        with suppress(OSError), store.server_context().wrap_socket(impostor.accept()[0], True) as link:
            heard = link.recv(100)
        assert heard == b""


def test_an_unpaired_client_hears_nothing(port):
    greeting = b"\xff" + bytes(8) + b"\x7f\x03\x01NULL" + bytes(48)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    for wrap in (lambda link: link, context.wrap_socket):
        heard = b""
        with wrap(socket.create_connection(("127.0.0.1", port), 10)) as link, suppress(ConnectionError):
            link.sendall(greeting)
            heard = link.recv(100)
        assert heard[:1] in (b"", b"\x15")  # at most a TLS alert


def test_revoking_cuts_off_that_client_alone(store, port, paired):
    def cut_off():
        with suppress(LinkError):
            return bool(leaving.finish())
        return True

    with (
        Client(pairing=paired(port, "a")) as leaving,
        Client(pairing=paired(port, "b")) as staying,
    ):
        store.revoke("a")
        eventually(cut_off)
        assert commands(staying.play(perform("two"), paced=False)) == [("two", "right")]


def test_nothing_listens_beyond_loopback_without_credentials_and_the_gateway_leaves_with_the_engine(
    handcue, serving, tmp_path
):
    refused = handcue("serve", "--port", 0, "--host", "127.0.0.1", "--credentials", tmp_path)
    assert (refused.returncode, "handcue pair" in refused.stderr) == (2, True)
    with serving() as (process, _):
        engine = psutil.Process(process.pid)
        assert {link.laddr.ip for link in engine.net_connections()} == {"127.0.0.1"}
        [gateway] = engine.children()
    gateway.wait(10)


def test_the_engine_stops_with_a_message_if_its_gateway_dies(serving):
    with serving() as (process, _):
        psutil.Process(process.pid).children()[0].kill()
        assert (process.wait(30), "gateway stopped" in process.stderr.read()) == (2, True)


def test_pair_refuses_what_cannot_work_and_overwrites_no_other_file(handcue, store, tmp_path):
    (tmp_path / "mine.csv").write_text("time,hand")
    for options in ["0.0.0.0"], ["127.0.0.1:5873"], ["127.0.0.1", "--out", tmp_path / "mine.csv"]:
        assert handcue("pair", "z", "--credentials", store.folder, "--host", *options).returncode == 2
    assert ((tmp_path / "mine.csv").read_text(), "z" in store.names()) == ("time,hand", False)


def test_a_busy_tls_port_is_a_clear_error(handcue, store, port):
    busy = handcue(
        "serve", "--port", 0, "--host", "127.0.0.1", "--tls-port", port, "--credentials", store.folder
    )
    assert (busy.returncode, "--tls-port" in busy.stderr) == (2, True)


def test_two_engines_behind_haproxy_outlive_one(serving, paired):
    if not (haproxy := shutil.which("haproxy")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs haproxy on the PATH")
    with ExitStack() as stack:
        (first, first_port), (_, second_port) = (stack.enter_context(serving()) for _ in range(2))
        with socket.create_server(("127.0.0.1", 0)) as free:
            front = free.getsockname()[1]
        ports = {"BIND": front, "FIRST": first_port, "SECOND": second_port}
        env = os.environ | {f"HANDCUE_{key}": f"127.0.0.1:{value}" for key, value in ports.items()}
        config = Path(__file__).parents[2] / "samples" / "haproxy.cfg"
        balancer = stack.enter_context(subprocess.Popen([haproxy, "-db", "-f", config], env=env))
        stack.callback(balancer.kill)
        eventually(
            lambda: any(link.laddr.port == front for link in psutil.Process(balancer.pid).net_connections())
        )

        file = paired(front)
        clients = [stack.enter_context(Client(pairing=file, timeout=20)) for _ in range(4)]
        holding = grab(hold=3)[:200]
        for client in clients:
            assert [event for frame in holding for event in client.feed(frame)][-1].phase == "updated"
        first.kill()
        last = []
        for client in clients:
            events = client.poll(2.5) + client.finish()
            last.append(events[-1].phase)
            assert commands(client.play(perform("two"), paced=False)) == [("two", "right")]
        assert last == ["cancelled"] * 4
        assert "connected" in first.stderr.read()
