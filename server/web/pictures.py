"""Turning an uploaded file into a portrait. It runs in a web thread, so the game never waits for it."""

import io
import threading
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from game.refusal import Refusal
from world.characters.portraits import Picture

MOST_MEGABYTES = 8
MOST_MEGAPIXELS = 25
LONGEST_SIDE = 20_000
"""Pixels. Decoding and scaling take memory for each row and column, however few pixels those hold."""
_SIDE = 512
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = f"That picture has over {MOST_MEGAPIXELS} million pixels. Scale it down, or crop it."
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
            ImageOps.exif_transpose(image, in_place=True)
            small = _in_colour(image)
            small.thumbnail((_SIDE, _SIDE))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):  # Pillow reports a damaged PNG as a SyntaxError
        raise Refusal("That file is damaged, or is not a JPEG, PNG, WebP or GIF. Choose another.") from None
    small.info.clear()
    small.save(encoded := io.BytesIO(), "WEBP", quality=85)
    return Picture(encoded.getvalue())


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # or all but its darkest greys would turn white
        image = image.point(lambda level: level / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
