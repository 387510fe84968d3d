"""How images reach the package. How well they are read is tested in `npuzzle-vision`."""

import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image

import npuzzle

IMAGES = Path(__file__).parents[3] / "docs" / "images"
NUMBERS, SMUDGED = IMAGES / "numbers.png", IMAGES / "smudged.png"
PICTURE, FINISHED = IMAGES / "picture.jpg", IMAGES / "finished.jpg"


def test_every_way_to_hold_an_image_gives_the_same_puzzle() -> None:
    reading = npuzzle.read_image(NUMBERS)
    assert (reading.kind, reading.sure, reading.doubt) == ("numbers", True, None)
    assert pickle.loads(pickle.dumps(reading)) == reading
    wanted, image = npuzzle.Puzzle(reading.board), Image.open(io.BytesIO(NUMBERS.read_bytes()))
    grey = np.asarray(image.convert("L"))
    by_columns = np.asfortranarray(image.convert("RGBA"))
    deep = Image.fromarray(grey.astype(np.uint16) * 257)
    for source in [reading, NUMBERS, str(NUMBERS), NUMBERS.read_bytes(), image, by_columns, deep]:
        assert npuzzle.Puzzle(source) == wanted
    for source in [NUMBERS, io.BytesIO(NUMBERS.read_bytes()), grey]:
        assert npuzzle.read(source) == [wanted]


def test_every_function_takes_an_image() -> None:
    answer = npuzzle.solve(PICTURE)
    assert answer.puzzle == npuzzle.Puzzle(npuzzle.read_image(PICTURE).text)
    assert npuzzle.check(PICTURE)
    assert npuzzle.verify(PICTURE, answer.moves).grade == "shortest"
    assert npuzzle.PlanKeeper().hint(PICTURE) in npuzzle.hint(PICTURE).best
    assert npuzzle.distances([PICTURE]) == [answer.length]
    assert npuzzle.Puzzle(NUMBERS, "blank-first").goal[0] == [0, 1, 2, 3]


def test_hints_reach_the_reader() -> None:
    reading = npuzzle.read_image(PICTURE)
    assert isinstance(reading.box, tuple)
    size = len(reading.board)
    helped = npuzzle.read_image(PICTURE, size=size, crop=reading.box, finished=FINISHED)
    assert (helped.kind, helped.board) == ("picture", reading.board)
    for hints, cause in [
        ({"crop": (0, 0, 50, 50)}, r"no board was found in the image; read_image\(size="),
        ({"size": 3}, r"no board was found in the image; read_image\(crop="),
        ({"crop": (9, 9, 0, 0)}, "crop must be"),
        ({"finished": b"text"}, "finished: this is not a PNG"),
    ]:
        with pytest.raises(ValueError, match=cause):
            npuzzle.read_image(np.zeros((60, 60), np.uint8), **hints)


def test_a_reading_that_is_not_sure_is_given_only_by_read_image() -> None:
    reading = npuzzle.read_image(SMUDGED)
    assert not reading.sure
    assert reading.doubtful
    for call, source in [
        (npuzzle.solve, reading),
        (npuzzle.check, SMUDGED),
        (npuzzle.read, SMUDGED),
    ]:
        with pytest.raises(ValueError, match=r"not sure: check row \d column") as refusal:
            call(source)
        assert npuzzle.Puzzle(str(refusal.value).split("\n", 1)[1]) == reading.puzzle
    with pytest.warns(UserWarning, match="not sure"):
        assert npuzzle.read(SMUDGED, keep_going=True) == []


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (np.zeros((120, 120), np.uint8), "no board was found"),
        (np.zeros((120, 120, 3)), "must be uint8"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "damaged"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (Path(__file__), "not a PNG, JPEG or WebP"),
        ("missing.png", "no such file"),
    ],
    ids=["plain", "floats", "damaged", "heic", "text", "missing"],
)
def test_a_bad_image_is_refused_with_the_cause(image: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        npuzzle.solve(image)


def test_an_array_of_tiles_is_not_taken_for_pixels() -> None:
    board = np.roll(np.arange(256, dtype=np.uint8), -1).reshape(16, 16)
    assert npuzzle.solve(board).length == 0
    with pytest.raises(ValueError, match="tile 1 appears"):
        npuzzle.solve(np.array([[1, 1], [2, 0]], np.uint8))
    with pytest.raises(ValueError, match="lies deeper"):
        npuzzle.solve(np.zeros((20, 4, 4), np.uint8))


def test_keywords_for_text_are_not_ignored_in_silence() -> None:
    with pytest.raises(ValueError, match="an image holds one board"):
        npuzzle.read(PICTURE, pairs=True)
    with pytest.warns(UserWarning, match="not used for an image"):
        npuzzle.check(PICTURE, blank=-1)
