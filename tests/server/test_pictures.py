"""Uploaded pictures, as cameras and editors save them."""

import io
import struct

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms

from server.web import pictures


def encoded(image, **options):
    image.save(file := io.BytesIO(), "JPEG", quality=95, **options)
    picture = pictures.encode(SimpleUploadedFile("me.jpg", file.getvalue()))
    return Image.open(io.BytesIO(picture))


def test_colours_are_converted_from_the_files_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    red, _, blue = encoded(Image.new("RGB", (8, 8), "red"), icc_profile=swapped).getpixel((4, 4))
    assert red < 20 and blue > 235
    assert encoded(Image.new("RGB", (8, 8), "red"), icc_profile=b"damaged").getpixel((4, 4))[0] > 235


def test_a_rotated_photo_with_a_mistyped_tag_is_turned_upright():
    orientation, resolution_as_text = (
        struct.pack("<HHII", 274, 3, 1, 6),
        struct.pack("<HHI4s", 282, 2, 3, b"72"),
    )
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + orientation + resolution_as_text + bytes(4)
    assert encoded(Image.new("RGB", (40, 20)), exif=exif).size == (20, 40)
