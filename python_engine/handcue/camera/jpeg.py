"""Decodes the JPEG frames that clients send."""

import io

import cv2
import numpy as np
from PIL.Image import DecompressionBombError
from PIL.JpegImagePlugin import JpegImageFile

from handcue.errors import ProtocolError
from handcue.pictures import Pixels

MAX_BYTES, MAX_PIXELS = 4 * 2**20, 4_194_304

_TOO_LARGE = f"over the limit of {MAX_PIXELS:,} pixels. Scale it down"
_SCAN, _MAX_SCANS = b"\xff\xda", 100  # encoders write about ten, and each is a pass over the whole picture


def decode_jpeg(data: bytes) -> Pixels:
    """The pixels as stored, whatever EXIF says of their orientation. The limits are checked first."""
    if len(data) > MAX_BYTES:
        raise _refusal(f"has {len(data):,} bytes, over the limit of {MAX_BYTES:,}. Lower its quality or size")
    if data.count(_SCAN) > _MAX_SCANS:
        raise _refusal(f"has over {_MAX_SCANS} scans. Encode it as a baseline JPEG")
    try:
        with JpegImageFile(io.BytesIO(data)) as image:  # reads the header alone
            if image.width * image.height > MAX_PIXELS:
                raise _refusal(f"is {image.width} by {image.height}, {_TOO_LARGE}")
            return np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR))
    except DecompressionBombError as error:
        raise _refusal(f"is {_TOO_LARGE}") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise _refusal(f"cannot be decoded ({error}). Send one whole JPEG file") from error


def _refusal(cause: str) -> ProtocolError:
    return ProtocolError("malformed", f"The JPEG {cause}.")
