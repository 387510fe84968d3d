"""Turns the ways in which Python holds an image into bytes, and imports no package for it."""

import os
from typing import Any, TypeAlias

from _npuzzle import core

Source: TypeAlias = bytes | tuple[int, int, bytes]
"""The bytes of a file; or a width, a height and the rows of pixels."""

# An array with no side longer than this is taken for a board, or for several, even if a bad one.
LONGEST_BOARD_SIDE = 100
# A stack of 4x4 boards has the shape of an RGBA image, but no screenshot is so narrow.
NARROWEST_IMAGE = 5


def is_in_memory(value: Any) -> bool:
    """Whether a value is an image's bytes, a PIL image, or an array that is meant as pixels."""
    if _is_pil(value) or (isinstance(value, bytes) and core.is_image(value)):
        return True
    match tuple(getattr(value, "shape", ())):
        case (height, width):
            return bool(max(height, width) > LONGEST_BOARD_SIDE and _array(value).dtype == "uint8")
        case (height, width, 1 | 2 | 3 | 4):
            return bool(min(height, width) >= NARROWEST_IMAGE)
    return False


def source_of(image: Any) -> Source:
    """No more of a file is read than shows that it is over the limit."""
    if isinstance(image, str | os.PathLike):
        with open(image, "rb") as file:
            return source_of(file)
    if hasattr(image, "read"):
        image = image.read(core.MAX_IMAGE_BYTES + 1)
    if isinstance(image, bytes):
        return image
    if _is_pil(image):
        # Converting would turn every grey of a 16-bit image but the darkest into white.
        shallow = image.point(lambda grey: grey / 256) if image.mode.startswith("I") else image
        return image.width, image.height, shallow.convert("RGBA").tobytes()
    if not hasattr(image, "__array__"):
        wanted = "a path, a binary file, bytes, a PIL image or an array"
        raise ValueError(f"an image must be {wanted}, not {type(image).__name__}")
    array = _array(image)
    if array.dtype != "uint8" or array.ndim not in (2, 3):
        wanted = "uint8, of height x width or height x width x channels"
        raise ValueError(f"pixels must be {wanted}, not {array.dtype} of shape {array.shape}")
    return array.shape[1], array.shape[0], array.tobytes()


def _is_pil(value: Any) -> bool:
    return hasattr(value, "getbands")


def _array(value: Any) -> Any:
    import numpy as np

    return np.asarray(value)
