import cv2
import numpy as np
import pytest
import zxingcpp
from PIL import Image

from support import photo


def picture_of(value, kind, **options):
    code = np.asarray(zxingcpp.create_barcode(value, kind, **options).to_image(scale=4))
    return np.pad(code, 100, constant_values=255)


@pytest.mark.parametrize(("degrees", "blur_px"), [(0, 0.1), (40, 0.1), (90, 2.4)])
def test_a_barcode_tilted_or_blurred(assistant, degrees, blur_px):
    code = cv2.GaussianBlur(
        picture_of("4006381333931", zxingcpp.BarcodeFormat.EAN13), (0, 0), blur_px
    )
    result = assistant.scan(
        Image.fromarray(code).rotate(degrees, Image.BICUBIC, True, fillcolor=255)
    )
    assert [code.value for code in result.codes] == ["4006381333931"]
    assert result.spoken == "A barcode with the product number 4 0 0, 6 3 8, 1 3 3, 3 9 3 1."


def test_describe_mentions_a_code(assistant):
    result = assistant.describe(picture_of("https://example.org", zxingcpp.BarcodeFormat.QRCode))
    assert result.spoken.endswith("There is a QR code to scan.")


def test_no_code(assistant):
    assert assistant.scan(photo("brick")).spoken.startswith("No code found.")


@pytest.mark.parametrize(
    ("kind", "printed", "value"),
    [
        ("UPCA", "012345678905", "0012345678905"),
        ("UPCE", "04252614", "0042100005264"),
        ("EAN8", "96385074", "96385074"),
        ("EAN13", "9780306406157", "9780306406157"),
    ],
)
def test_a_product_number_is_said_as_printed(assistant, kind, printed, value):
    result = assistant.scan(picture_of(printed, getattr(zxingcpp.BarcodeFormat, kind)))
    assert "".join(filter(str.isdigit, result.spoken)) == printed
    assert result.as_json()["codes"][0]["value"] == value


@pytest.mark.parametrize("kind", ["DataMatrix", "Code128", "DataBarExp", "QRCode", "Aztec"])
def test_gs1_in_every_carrier(assistant, kind):
    elements = "(01)04006381333931(10)K9(17)280200"
    picture = picture_of(elements, getattr(zxingcpp.BarcodeFormat, kind), gs1=True)
    assert assistant.scan(picture).spoken.endswith(
        "with the product number 0 4 0, 0 6 3, 8 1 3, 3 3 9, 3 1. "
        "Expires 29 February 2028. Batch K9."
    )


def test_a_number_that_only_looks_like_gs1_has_no_expiry(assistant):
    picture = picture_of("010400638133393117280200", zxingcpp.BarcodeFormat.Code128)
    assert assistant.scan(picture).spoken.startswith("A barcode with the number 0 1 0,")
