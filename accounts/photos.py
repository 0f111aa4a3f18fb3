"""Making an upload safe to show: it is decoded and written again, so only its pixels are kept."""

import io

from PIL import Image, ImageOps

from common.errors import Refused

SIDE = 256
MOST_KB = 200
MOST_SIDE = 1024
_FORMATS = "JPEG", "PNG", "WEBP"
_SCAN, _MOST_SCANS = b"\xff\xda", 100
"""Each scan of a JPEG is a pass over all its pixels, and a small file can hold thousands."""


def rewritten(sent: bytes) -> bytes:
    """The middle square of a picture, upright, as a JPEG of `SIDE` pixels."""
    if len(sent) > MOST_KB * 1024:
        raise Refused("That photo is too large. The limit is %(size)s KB.", size=MOST_KB)
    square = ImageOps.fit(_decoded(sent), (SIDE, SIDE), Image.Resampling.LANCZOS)
    plain, written = Image.new("RGB", square.size, "white"), io.BytesIO()
    plain.paste(square, mask=square)
    plain.save(written, "JPEG", quality=85, optimize=True)
    return written.getvalue()


def _decoded(sent: bytes) -> Image.Image:
    unreadable = Refused("That file cannot be read as a photo. Choose a JPEG, PNG or WebP.")
    try:
        picture = Image.open(io.BytesIO(sent), formats=_FORMATS)
        if sent.count(_SCAN) > _MOST_SCANS and picture.format not in ("PNG", "WEBP"):
            raise unreadable
        if max(picture.size) <= MOST_SIDE:
            return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        pass
    except Exception:  # Pillow's decoders raise many kinds for a damaged file.
        raise unreadable from None
    raise Refused("That photo is too large. The limit is %(size)s pixels a side.", size=MOST_SIDE)
