import cv2
import numpy as np
import pytest
import zxingcpp
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from assistant.narration.codes import code_sentence
from assistant.results import Code
from support import photo


def picture_of(value, kind):
    code = np.asarray(zxingcpp.create_barcode(value, kind).to_image(scale=4))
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
    ("value", "said"),
    [
        ("https://www.example.org/menu?id=7", "with a link to example.org."),
        ("https://bank.example@evil.example/", "with a link to evil.example."),
        ("https://evil.example\\@bank.example/", "with a link to evil.example."),
        ("https://b\u0430nk.example", "with a link to xn--bnk-6cd.example."),
        (r"WIFI:T:WPA;P:a\;S:secret;S:Caf\;e;;", "for the Wi-Fi network Caf;e."),
        ("otpauth://totp/me?secret=ABC", "that holds a secret for signing in."),
        ("tel:+15550100", "to call plus 1 5 5, 5 0 1, 0 0."),
        ("BEGIN:VCARD\nFN:Front desk\nEND:VCARD", "with a contact card for Front desk."),
        ("Table nine", "that says: Table nine."),
    ],
)
def test_what_a_code_holds(value, said):
    assert code_sentence(Code("QR Code", value)) == f"A QR code {said}"


@given(st.sampled_from(["", "http://", "WIFI:", "tel:", "mailto:", "BEGIN:"]), st.text(max_size=40))
def test_any_contents_give_printable_words(start, rest):
    assert code_sentence(Code("QR Code", start + rest)).isprintable()
