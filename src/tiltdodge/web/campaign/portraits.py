"""A portrait is drawn again, small and square, so that nothing but its pixels is kept."""

import base64
import io

from PIL import ImageOps

from tiltdodge.files import pictures

_SIDE = 320


def reencoded(address: str) -> str:
    """From one `data:` address to another."""
    square = ImageOps.fit(pictures.pixels(address), (_SIDE, _SIDE), centering=(0.5, 0.2))
    square.save(content := io.BytesIO(), "PNG")
    return pictures.reencode(content.getvalue()).address


def decoded(address: str) -> tuple[str, bytes]:
    """Its media type and its bytes."""
    kind, _, text = address.removeprefix("data:").partition(";base64,")
    return kind, base64.b64decode(text)
