"""Fetching Google's models, from a package index on loopback."""

import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import platformdirs
import pytest

from handcue import HandCueError
from handcue.camera.weights import FOLDER_VARIABLE, HASHES, PALMS, WHEEL, read_weights


@pytest.fixture(scope="module")
def genuine():
    return {name: read_weights(name) for name in HASHES}


@pytest.fixture
def cache(genuine, tmp_path, monkeypatch):
    monkeypatch.delenv(FOLDER_VARIABLE, raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache/landmarks"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Serves a folder on loopback as the user's index, and gives the path of its wheel."""
    root = tmp_path / "index"
    (root / "simple/mediapipe").mkdir(parents=True)
    (root / "simple/mediapipe/index.html").write_text(f'<a href="../../{WHEEL}#sha256=0">{WHEEL}</a>')
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        thread = Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("UV_DEFAULT_INDEX", f"http://127.0.0.1:{server.server_port}/simple/")
        yield root / WHEEL
        server.shutdown()
        thread.join()


def pack(path, files):
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(f"mediapipe/modules/any/{name}", content)


def test_models_are_fetched_once(genuine, cache, index):
    pack(index, genuine)
    assert read_weights(PALMS) == genuine[PALMS]
    index.unlink()
    assert {name: read_weights(name) for name in HASHES} == genuine
    assert {path.name for path in cache.iterdir()} == set(HASHES)


def test_a_damaged_cache_is_mended(genuine, cache, index):
    pack(index, genuine)
    cache.mkdir(parents=True)
    (cache / PALMS).write_bytes(genuine[PALMS][:1000])
    assert read_weights(PALMS) == (cache / PALMS).read_bytes() == genuine[PALMS]


def test_other_models_are_refused_and_not_kept(genuine, cache, index):
    pack(index, {**genuine, PALMS: b"other"})
    with pytest.raises(HandCueError, match="not the expected ones"):
        read_weights(PALMS)
    assert not cache.exists()


def test_a_failed_fetch_says_how_to_do_without(cache, index):
    with pytest.raises(HandCueError, match=f"not found.*{FOLDER_VARIABLE}"):
        read_weights(PALMS)
    index.write_bytes(b"cut short")
    with pytest.raises(HandCueError, match=FOLDER_VARIABLE):
        read_weights(PALMS)


def test_a_named_folder_is_all_that_is_read(genuine, cache, tmp_path, monkeypatch):
    folder = tmp_path / "unzipped"
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))
    with pytest.raises(HandCueError, match=f"unzipped, which holds no intact {PALMS}"):
        read_weights(PALMS)
    (folder / "modules").mkdir(parents=True)
    (folder / "modules" / PALMS).write_bytes(genuine[PALMS])
    assert read_weights(PALMS) == genuine[PALMS]
    assert not cache.exists()
