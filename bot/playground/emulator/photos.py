"""Uploaded pictures and their limits."""

import io
from dataclasses import dataclass, field

from PIL import Image

from .errors import Json, bad_request

MAX_BYTES = 10 * 1024 * 1024
MAX_WIDTH_PLUS_HEIGHT = 10_000
MAX_RATIO = 20


@dataclass(frozen=True, slots=True)
class Photo:
    content: bytes = field(repr=False)
    mime_type: str
    width: int
    height: int

    def to_json(self, file_id: str) -> Json:
        return {
            "file_id": file_id,
            "file_unique_id": file_id,
            "file_size": len(self.content),
            "width": self.width,
            "height": self.height,
        }


def parse_photo(content: bytes) -> Photo:
    if len(content) > MAX_BYTES:
        raise bad_request(f"file of size {len(content)} bytes is too big for a photo")
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as image:
            photo = Photo(content, f"image/{image.format}".lower(), *image.size)
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    short, long = sorted((photo.width, photo.height))
    if short + long > MAX_WIDTH_PLUS_HEIGHT or long > short * MAX_RATIO:
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return photo


def _blank_photo() -> Photo:
    content = io.BytesIO()
    Image.new("1", (320, 240), 1).save(content, "PNG")
    return parse_photo(content.getvalue())


BLANK_PHOTO = _blank_photo()
