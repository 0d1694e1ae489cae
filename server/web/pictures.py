"""Turning an uploaded file into a portrait. It runs in a web thread, so the game never waits for it."""

import contextlib
import io
import threading
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from PIL import ExifTags, Image, ImageCms

from game.refusal import Refusal
from world.characters.portraits import Picture

MOST_MEGABYTES = 8
MOST_MEGAPIXELS = 25
LONGEST_SIDE = 20_000
"""Pixels. Decoding and scaling take memory for each row and column, however few pixels those hold."""
_SIDE = 512
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = f"That picture has over {MOST_MEGAPIXELS} million pixels. Scale it down, or crop it."
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF's orientation. Pillow's `exif_transpose` also writes every tag back, and fails on any that is mistyped."""
_decoding = threading.Lock()
"""One at a time, since the largest takes hundreds of megabytes."""


def encode(upload: "UploadedFile[Any]") -> Picture:
    """The picture upright and scaled down, with nothing of the file but its pixels."""
    if (upload.size or 0) > MOST_MEGABYTES * 1024 * 1024:
        raise Refusal(f"That file is over {MOST_MEGABYTES} MB. Choose a smaller one.")
    try:
        with _decoding, Image.open(upload, formats=_FORMATS) as image:  # reads only the header
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise Refusal(_TOO_MANY_PIXELS)
            if max(image.size) > LONGEST_SIDE:
                raise Refusal(
                    f"That picture has a side of over {LONGEST_SIDE:,} pixels. Scale it down, or crop it."
                )
            image.draft(None, (2 * _SIDE, 2 * _SIDE))
            turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
            small = _in_srgb(_scaled(image), image.info.get("icc_profile"))
            if turn is not None:
                small = small.transpose(turn)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):  # Pillow reports a damaged PNG as a SyntaxError
        raise Refusal("That file is damaged, or is not a JPEG, PNG, WebP or GIF. Choose another.") from None
    small.info.clear()
    small.save(encoded := io.BytesIO(), "WEBP", quality=85)
    return Picture(encoded.getvalue())


def _scaled(image: Image.Image) -> Image.Image:
    """A small copy, with the same channels where a colour profile can describe those."""
    if image.mode == "I;16":  # or all but its darkest greys would turn white
        image = image.point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        small = image.convert("RGBA")
    else:
        small = image.convert(image.mode if image.mode in ("L", "CMYK") else "RGB")
    small.thumbnail((_SIDE, _SIDE))
    return small


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert to the colours that browsers assume. A profile that is damaged, or for other channels, is ignored."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError):
            source = ImageCms.getOpenProfile(io.BytesIO(profile))
            image = (
                ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode=mode)
                or image
            )
    return image.convert(mode)
