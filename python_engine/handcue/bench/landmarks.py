"""The hand tracker beside MediaPipe Hands, on the same real video."""

import subprocess
from pathlib import Path
from time import process_time

from handcue.bench.workloads import Result, alternate
from handcue.camera.tracker import HandTracker
from handcue.camera.videos import read_video
from handcue.errors import RecordingError, SettingError

PEER_VERSION = "0.10.21"

# Decoding, the change of colour order and the graph's start are kept off the peer's clock.
_PEER = f"""
import sys, time, cv2, mediapipe
if mediapipe.__version__ != "{PEER_VERSION}":
    sys.exit("it has mediapipe " + mediapipe.__version__)
seconds = count = 0
for path in sys.argv[1:]:
    capture, pictures = cv2.VideoCapture(path), []
    while (read := capture.read())[0]:
        pictures.append(cv2.cvtColor(read[1], cv2.COLOR_BGR2RGB))
    capture.release()
    with mediapipe.solutions.hands.Hands(max_num_hands=2, model_complexity=1) as hands:
        hands.process(pictures[0] * 0)
        began = time.process_time()
        for picture in pictures:
            hands.process(picture)
        seconds += time.process_time() - began
    count += len(pictures)
print(seconds / count * 1e3)
"""
_REMEDY = f"Give --mediapipe-python the interpreter of an environment that has mediapipe=={PEER_VERSION}."


def compare(data: Path | None, mediapipe_python: Path | None) -> Result:
    """CPU time per frame, over all threads, on four first-person and four webcam clips."""
    if mediapipe_python is None:
        raise SettingError(f"hand_landmarks needs its baseline. {_REMEDY}")
    if data is None:
        raise SettingError(
            "hand_landmarks needs real video. Give --data a folder with egogestar and webcam_signs."
        )
    # The tracker's settings were chosen on none of these.
    clips = sorted(data.glob("egogestar/test/*/*.mp4"))[::15] + sorted(data.glob("webcam_signs/*.mkv"))[1::6]
    if not clips:
        raise RecordingError(
            f"{data} holds neither egogestar nor webcam_signs. Give --data the folder that does."
        )
    return *alternate(lambda: ours(clips), lambda: peer(clips, mediapipe_python)), "ms"


def ours(clips: list[Path]) -> float:
    """Milliseconds per frame, from pixels to joints in tracking space."""
    seconds, count = 0.0, 0
    for clip in clips:
        pictures, tracker = list(read_video(clip)), HandTracker()
        began = process_time()
        for picture in pictures:
            tracker.track(picture)
        seconds += process_time() - began
        count += len(pictures)
    return seconds / count * 1e3


def peer(clips: list[Path], python: Path) -> float:
    """Milliseconds per frame of MediaPipe's full models, looking for two hands."""
    try:
        done = subprocess.run([python, "-c", _PEER, *clips], capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise SettingError(f"Cannot run {python}: {error.strerror}. {_REMEDY}") from error
    try:
        return float(done.stdout)
    except ValueError:
        cause = done.stderr.strip().rpartition("\n")[2] or "it printed no time"
        raise SettingError(f"{python} cannot run MediaPipe Hands: {cause}. {_REMEDY}") from None
