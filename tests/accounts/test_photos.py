import io
import struct
import zlib

import pytest
from PIL import Image

from accounts import photos
from common.errors import Refused
from tests.support.photos import corners, picture


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_only_the_pixels_are_kept(kind):
    sent = picture((600, 400), kind, comment=b"Secret words", xmp=b"Secret too") + b"Secret tail"
    assert b"Secret Street" in sent
    kept = photos.rewritten(sent)
    image = Image.open(io.BytesIO(kept))
    assert (image.format, image.size, dict(image.getexif())) == ("JPEG", (256, 256), {})
    assert b"Secret" not in kept
    assert corners(kept) == "RBRB"


@pytest.mark.parametrize(("orientation", "seen"), [(3, "BRBR"), (6, "RRBB"), (8, "BBRR")])
def test_it_is_turned_upright(orientation, seen):
    assert corners(photos.rewritten(picture(orientation=orientation))) == seen


@pytest.mark.parametrize("mode", ["RGBA", "LA"])
def test_what_is_transparent_becomes_white(mode):
    Image.new(mode, (1, 1)).save(sent := io.BytesIO(), "PNG")
    assert Image.open(io.BytesIO(photos.rewritten(sent.getvalue()))).getpixel((9, 9)) == (255,) * 3


def png_that_claims(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    small = picture(kind="PNG")
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def jpeg_of_many_scans():
    sent = picture(progressive=True)
    return sent[:-2] + sent[sent.rindex(b"\xff\xda") : -2] * 200 + sent[-2:]


REFUSED = {
    "empty": (b"", "cannot be read"),
    "svg": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "cannot be read"),
    "tiff": (picture((8, 8), "TIFF"), "cannot be read"),
    "cut short": (picture()[:1500], "cannot be read"),
    "many scans": (jpeg_of_many_scans(), "cannot be read"),
    "wide": (picture((1025, 8)), "1024"),
    "vast": (png_that_claims(60_000), "1024"),
    "long": (picture().ljust(200 * 1024 + 1, b"\0"), "200"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    sent, cause = REFUSED[case]
    with pytest.raises(Refused, match=cause):
        photos.rewritten(sent)


def test_the_limits_themselves_are_allowed():
    sent = picture((1024, 1024), progressive=True).ljust(200 * 1024, b"\0")
    assert corners(photos.rewritten(sent)) == "RBRB"
