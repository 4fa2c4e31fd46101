"""Video files, webcams and JPEG frames."""

import io
import struct

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from handcue import HandCueError
from handcue.camera.jpeg import MAX_BYTES, decode_jpeg
from handcue.camera.videos import read_camera, read_video

PIXELS = np.zeros((48, 64, 3), np.uint8)
PIXELS[:16, :, 2] = 255  # a red band along the top
JPEG = cv2.imencode(".jpg", PIXELS)[1].tobytes()


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "clip.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 20, (64, 48))
    for _ in range(10):
        writer.write(PIXELS)
    writer.release()
    return path


def test_a_video_has_its_own_times_under_any_name(video):
    pictures = list(read_video(video.rename(video.with_name("手 é %d.mp4")), mirrored=True))
    assert [picture.time for picture in pictures] == pytest.approx(np.arange(10) / 20)
    assert all(picture.mirrored and cv2.absdiff(picture.pixels, PIXELS).mean() < 5 for picture in pictures)


def test_a_phones_video_is_turned_upright(video):
    content = bytearray(video.read_bytes())
    quarter_turn = (0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    struct.pack_into(">9i", content, content.index(b"tkhd") + 44, *quarter_turn)
    video.write_bytes(content)
    assert cv2.absdiff(next(read_video(video)).pixels, np.rot90(PIXELS, -1)).mean() < 5


def test_times_increase_where_a_files_own_start_again(tmp_path):
    path = tmp_path / "joined.ts"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 25, (64, 48))
    for _ in range(10):
        writer.write(PIXELS)
    writer.release()
    path.write_bytes(path.read_bytes() * 2)
    times = [picture.time for picture in read_video(path)]
    assert len(times) > 15 and np.diff(times) == pytest.approx(0.04)


@pytest.mark.parametrize("content", [b"", b"time,hand\n" * 500, JPEG[:40]], ids=["empty", "text", "cut"])
def test_a_file_that_is_no_video_is_named_without_noise(tmp_path, capfd, content):
    path = tmp_path / "take.mp4"
    path.write_bytes(content)
    with pytest.raises(HandCueError, match=r"take\.mp4 is not a video"):
        next(read_video(path))
    assert capfd.readouterr().out == ""


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in tmp_path / "absent.mp4", tmp_path:
        with pytest.raises(HandCueError, match=f"Cannot read .*{path.name}"):
            next(read_video(path))


def test_a_missing_camera_is_named():
    with pytest.raises(HandCueError, match="Cannot open camera 63"):
        next(read_camera(63))


def test_a_camera_gives_pictures_until_it_is_unplugged(video, monkeypatch):
    capture = cv2.VideoCapture(str(video))
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: capture)
    times = []
    with pytest.raises(HandCueError, match="Camera 0 gives no picture"):
        times.extend(picture.time for picture in read_camera(0))
    assert len(times) == 10 and np.all(np.diff(times) > 0) and not capture.isOpened()


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_decodes_to_blue_green_red(mode, progressive):
    image, file = Image.fromarray(PIXELS[..., ::-1]).convert(mode), io.BytesIO()
    image.save(file, "JPEG", progressive=progressive)
    expected = np.asarray(image.convert("RGB"))[..., ::-1]
    assert cv2.absdiff(decode_jpeg(file.getvalue()), expected).mean() < 5


def claiming(width, height):
    at = JPEG.index(b"\xff\xc0") + 5
    return JPEG[:at] + struct.pack(">HH", height, width) + JPEG[at + 4 :]


BAD = {
    "long": (JPEG + bytes(MAX_BYTES), "bytes, over the limit"),
    "just too large": (claiming(2049, 2048), "2049 by 2048, over the limit"),
    "huge": (claiming(65000, 65000), "over the limit"),
    "no size": (claiming(0, 0), "cannot be decoded"),
    "many scans": (JPEG[:-2] + JPEG[JPEG.index(b"\xff\xda") : -2] * 200, "scans"),
    "empty": (b"", "cannot be decoded"),
    "cut": (JPEG[:-30], "cannot be decoded"),
    "png": (cv2.imencode(".png", PIXELS)[1].tobytes(), "cannot be decoded"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_jpeg_is_refused(case):
    content, words = BAD[case]
    with pytest.raises(HandCueError, match=words):
        decode_jpeg(content)


def test_the_largest_jpeg_is_taken():
    content = cv2.imencode(".jpg", np.zeros((2048, 2048), np.uint8))[1].tobytes()
    assert decode_jpeg(content).shape == (2048, 2048, 3)


@given(st.dictionaries(st.integers(0, len(JPEG) - 1), st.integers(0, 255), min_size=1, max_size=8))
def test_a_damaged_jpeg_is_decoded_or_refused(damage):
    try:
        pixels = decode_jpeg(bytes(damage.get(at, byte) for at, byte in enumerate(JPEG)))
    except HandCueError as error:
        assert error.code == "malformed"
    else:
        assert pixels.dtype == np.uint8 and pixels.shape[2] == 3
