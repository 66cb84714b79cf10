import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from assistant.errors import PictureError
from assistant.sources.pictures import MAX_BYTES, Document
from support import encoded, photo, printed

FORMATS = ["JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "GIF", "BMP"]
COFFEE = photo("coffee")[::4, ::4]


def assert_alike(picture, expected):
    assert picture.shape == expected.shape
    assert np.abs(picture.astype(int) - expected).mean() < 8


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_keeps_its_colours(kind):
    assert_alike(Document(encoded(COFFEE, kind)).page(), COFFEE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, COFFEE[:, ::-1]),
        (3, np.rot90(COFFEE, 2)),
        (6, np.rot90(COFFEE)),
        (8, np.rot90(COFFEE, 3)),
    ],
    ids=lambda value: str(value) if isinstance(value, int) else "",
)
def test_comes_out_upright(kind, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_alike(Document(encoded(stored, kind, exif=exif.tobytes())).page(), COFFEE)


def test_sixteen_bits_are_scaled_and_cmyk_converted():
    grey = COFFEE[..., 1]
    assert_alike(Document(encoded(grey.astype(np.uint16) * 257, "PNG")).page()[..., 0], grey)
    assert_alike(Document(encoded(Image.fromarray(COFFEE).convert("CMYK"), "JPEG")).page(), COFFEE)


def test_a_colour_profile_is_applied():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"TEMP").replace(b"bXYZ", b"rXYZ").replace(b"TEMP", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "swap".encode("utf-16-be"))
    assert_alike(Document(encoded(COFFEE[..., ::-1], "PNG", icc_profile=swapped)).page(), COFFEE)


@pytest.mark.parametrize("ink", [0, 255])
def test_lettering_on_transparency_stays_visible(ink):
    alpha = 255 - printed((20, 20, 60, "Hello"), size=(200, 100))[..., :1]
    picture = Document(encoded(np.dstack([np.full((100, 200, 3), ink, "B"), alpha]), "PNG")).page()
    assert (picture.min(), picture.max(), picture[0, 0, 0]) == (0, 255, 255 - ink)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_that_is_cut_off_is_refused(kind):
    whole = encoded(photo("coffee"), kind)
    with pytest.raises(PictureError, match="damaged"):
        Document(whole[: len(whole) // 2]).page()


@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "GIF", "BMP"]),
    st.integers(0, 300),
    st.binary(min_size=1, max_size=4),
)
def test_a_corrupt_file_opens_or_is_refused_in_words(kind, at, junk):
    data = encoded(COFFEE[:16, :16], kind)
    try:
        assert Document(data[:at] + junk + data[at + len(junk) :]).page().shape[2] == 3
    except PictureError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize("side_px", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side_px):
    small = encoded(COFFEE, "PNG")
    header = b"IHDR" + struct.pack(">II", side_px, side_px) + small[24:29]
    with pytest.raises(PictureError, match="over 120 megapixels"):
        Document(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]).page()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "empty"),
        (b"Dear diary", "not a picture"),
        (b"%PDF-1.7 and no more", "PDF is damaged"),
        ("no-such-file.jpg", "no such file"),
        (".", "folder"),
        (np.zeros((4, 4, 3), np.float32), "uint8"),
        (np.zeros((0, 4, 3), np.uint8), "no pixels"),
    ],
)
def test_bad_input_is_named(source, message):
    with pytest.raises(PictureError, match=message):
        Document(source).page()


def test_too_many_bytes():
    with pytest.raises(PictureError, match="over 50 megabytes"):
        Document(bytes(MAX_BYTES + 1))


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_page_can_be_had_small_and_then_whole(kind):
    exif = Image.Exif()
    exif[0x0112] = 6  # turned a quarter
    document = Document(encoded(np.zeros((1200, 1600, 3), np.uint8), kind, exif=exif))
    assert (document.page(0, 400).shape, document.is_reduced) == ((400, 300, 3), True)
    assert (document.page().shape, document.is_reduced) == ((1600, 1200, 3), False)


def test_a_long_receipt_keeps_its_width():
    assert Document(encoded(np.zeros((9000, 800, 3), np.uint8), "JPEG")).page().shape[1] == 800
