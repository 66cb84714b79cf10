import numpy as np
import pytest

from assistant import Assistant, Settings


@pytest.mark.parametrize(
    ("stripes", "said"),
    [
        ([(20, 30, 80), (240, 240, 235)] * 2 + [(20, 30, 80)], "Navy blue and white."),
        ([(200, 30, 35)], "Red."),
        ([(235, 210, 50)], "Yellow."),
        ([(110, 70, 40)], "Brown."),
        ([(128, 130, 126)], "Grey."),
        ([(25, 10, 10)], "The light is too poor to tell the colour."),
    ],
)
def test_colour_needs_no_model(stripes, said, tmp_path):
    picture = np.resize(np.array(stripes, np.uint8).repeat(12, 0), (640, 3))[None].repeat(480, 0)
    assert Assistant(Settings(), model=tmp_path).colour(picture).spoken == said


def test_light_needs_no_model(tmp_path):
    light = Assistant(Settings(), model=tmp_path).light
    ramp = np.linspace(200, 20, 640).astype(np.uint8)[None, :, None].repeat(480, 0).repeat(3, 2)
    assert light(ramp).spoken == "Moderate light, brightest on the left."
    assert light(np.rot90(ramp, 3)).spoken == "Moderate light, brightest above."
    assert light(ramp // 40).spoken == "Dark."
