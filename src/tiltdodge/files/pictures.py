"""Users' pictures. Only their pixels are ever kept or passed on."""

import base64
import io
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from tiltdodge import limits
from tiltdodge.errors import InputError

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_QUALITY = 75
_NO_PICTURE = "that is not a PNG, JPEG, WebP or GIF picture, or it is damaged"


class Picture(NamedTuple):
    address: str
    """A data: URL."""
    aspect: float
    """Its height over its width."""


def reencode(content: bytes) -> Picture:
    """Upright, and shrunk until it is within the limit."""
    image, side = _opened(content), limits.PICTURE_SIDE
    while True:
        image.thumbnail((side, side))
        image.save(saved := io.BytesIO(), "WEBP", quality=_QUALITY, method=2)
        if saved.tell() <= limits.PICTURE_BYTES:
            address = "data:image/webp;base64," + base64.b64encode(saved.getvalue()).decode()
            return Picture(address, image.height / image.width)
        side = max(image.size) * 3 // 4


@lru_cache(maxsize=4)
def fit_to_serve(address: str) -> Picture:
    """What a file holds may have been put there by anyone."""
    return reencode(_content(address))


def pixels(address: str) -> Image.Image:
    return _opened(_content(address))


def _content(address: str) -> bytes:
    try:
        return base64.b64decode(address.partition(",")[2])
    except ValueError:
        raise InputError(_NO_PICTURE) from None


def _opened(content: bytes) -> Image.Image:
    too_large = InputError(f"a picture can have at most {limits.PICTURE_PIXELS:,} pixels")
    try:
        image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise too_large
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError):
        raise InputError(_NO_PICTURE) from None
    upright.info = {}
    return upright
