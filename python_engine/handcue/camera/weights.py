"""Google's models: taken once from Google's own package, checked by hash and kept in the user's cache."""

import hashlib
import html
import io
import logging
import os
import re
import zipfile
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

import platformdirs

from handcue.errors import ModelError
from handcue.files import replacing

FOLDER_VARIABLE = "HANDCUE_LANDMARK_MODELS"
PALMS, LANDMARKS, FACES = (
    "palm_detection_lite.tflite",
    "hand_landmark_lite.tflite",
    "face_detection_full_range_sparse.tflite",
)
HASHES = {
    PALMS: "e9a4aaddf90dda56a87235303cf00e4c2d3fb28725f68fd88772997dac905c18",
    LANDMARKS: "048edd3645c9bf7397d19a9f6e3a42957d6e414c9bea6598030a2e9b624156e6",
    FACES: "2c3728e6da56f21e21a320433396fb06d40d9088f2247c05e5635a688d45dfe1",
}

# The last release that holds the models. It is only unzipped, so one platform's wheel serves them all.
WHEEL = "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl"
_INDEX_VARIABLES = ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL")
_BY_HAND = (
    f"unzip {WHEEL} from https://pypi.org/project/mediapipe/0.10.21/ and set {FOLDER_VARIABLE} to that folder"
)

_log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("handcue", appauthor=False) / "landmarks"


def read_weights(name: str) -> bytes:
    """One of the files in `HASHES`, from the folder that the user names or else from the cache."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        if content := _intact(Path(folder), name):
            return content
        raise ModelError(
            f"{FOLDER_VARIABLE} names {folder}, which holds no intact {name}. Unset it, or {_BY_HAND}."
        )
    cache = cache_folder()
    if content := _intact(cache, name):
        return content
    files = _download()
    for each, content in files.items():
        with replacing(cache / each) as file:
            file.write(content)
    return files[name]


def _matches(name: str, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == HASHES[name]


def _intact(folder: Path, name: str) -> bytes | None:
    try:
        contents = (path.read_bytes() for path in folder.rglob(name))
        return next((content for content in contents if _matches(name, content)), None)
    except OSError as error:
        raise ModelError(f"Cannot read {error.filename}: {error.strerror}. Mend or delete it.") from error


def _download() -> dict[str, bytes]:
    index = next(filter(None, map(os.environ.get, _INDEX_VARIABLES)), "https://pypi.org/simple")
    host = urlsplit(index).hostname or index  # the rest of the address may hold a password
    _log.warning("Fetching Google's hand models from %s, once (36 MB).", host)

    def failure(cause: object) -> ModelError:
        return ModelError(
            f"Cannot fetch Google's hand models from {host}: {cause}. Try again, or {_BY_HAND}."
        )

    try:
        with urlopen(f"{index.rstrip('/')}/mediapipe/", timeout=60) as page:
            link = re.search(rf"""href=["']([^"']*{re.escape(WHEEL)})[#"']""", page.read().decode())
        if not link:
            raise failure("it does not list the package")
        with urlopen(urljoin(page.url, html.unescape(link[1])), timeout=60) as response:
            wheel = zipfile.ZipFile(io.BytesIO(response.read()))
        files = {name: wheel.read(path) for path in wheel.namelist() if (name := Path(path).name) in HASHES}
    except (OSError, ValueError, HTTPException, zipfile.BadZipFile) as error:
        raise failure(getattr(error, "reason", type(error).__name__)) from None
    if not all(_matches(name, files.get(name, b"")) for name in HASHES):
        raise failure("the files in its package are not the expected ones")
    return files
