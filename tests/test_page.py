import os
import shutil
from contextlib import ExitStack, closing

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from stream_server import shaky_jpegs
from support import SAMPLES, encoded, pairing_code, photo, printed, served

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="needs Chromium"),
    pytest.mark.usefixtures("assistant", "piper"),
]
expect.set_options(timeout=40_000)
SCENE = np.vstack([photo("coffee"), printed((90, 20, 48, "Fresh coffee daily"), size=(600, 100))])


@pytest.fixture
def phone(tmp_path):
    """Opens a page at a phone's size, with a fake camera or with none."""
    (tmp_path / "camera.mjpeg").write_bytes(b"".join(shaky_jpegs(SCENE)))
    fake_camera = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={tmp_path / 'camera.mjpeg'}",
    ]
    faults = []
    with sync_playwright() as playwright, ExitStack() as stack:

        def opened(url, camera=True):
            flags = ["--disable-quic", *(fake_camera if camera else ["--deny-permission-prompts"])]
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
            stack.enter_context(closing(browser))
            page = browser.new_page(
                viewport={"width": 390, "height": 760}, ignore_https_errors=True
            )
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
            page.goto(url)
            return page

        yield opened
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def hears(page, words):
    expect(page.locator("#announcer")).to_contain_text(words)


def assert_accessible(page, name):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def test_pair_describe_read_watch_stop_lose_the_server_and_recover(phone, tmp_path):
    with served(tmp_path, "--lan") as (url, _):
        page = phone(url)
        page.get_by_label("Pairing code").fill("0")
        press(page, "Pair")
        hears(page, "That code is wrong")
        assert_accessible(page, "pairing")
        page.get_by_label("Pairing code").fill(pairing_code(tmp_path))
        press(page, "Pair")
        hears(page, "Ready.")
        press(page, "Describe")
        hears(page, "cup")
        hears(page, "It says: Fresh coffee daily.")
        page.get_by_label("Question about").fill("What colour is the dog?")
        press(page, "Ask")
        hears(page, "I can't find a dog.")
        press(page, "Light")
        hears(page, "light")
        press(page, "Read")
        expect(page.locator("#announcer")).to_have_text("Fresh coffee daily.")
        press(page, "Stop")
        expect(page.locator("#announcer")).to_be_empty()
        press(page, "Repeat")
        hears(page, "Fresh coffee daily.")
        press(page, "Continuous")
        hears(page, "cup")
        assert_accessible(page, "continuous")
    hears(page, "The connection to the server is lost")
    with served(tmp_path, "--lan", "--port", url.rpartition(":")[2]):
        with page.expect_response(lambda r: r.url.endswith("/v1/live") and r.ok, timeout=40_000):
            hears(page, "The connection is back.")
        press(page, "Stop")
        expect(page.get_by_role("button", name="Continuous")).to_have_attribute(
            "aria-pressed", "false"
        )
        page.set_viewport_size({"width": 195, "height": 380})  # as at 200% zoom
        assert_accessible(page, "zoomed")
        scanned = phone(f"{url}/#{pairing_code(tmp_path)}")
        hears(scanned, "Ready.")
        assert "#" not in scanned.url


def test_without_a_camera_photos_work_and_only_one_voice_speaks(phone, tmp_path):
    def choose(button, file):
        with page.expect_file_chooser() as chooser:
            press(page, button)
        chooser.value.set_files(file)

    with served(tmp_path) as (url, _):
        page = phone(url, camera=False)
        hears(page, "There is no live camera")
        markup = encoded(printed((40, 180, 50, "<b>Hello</b> there")), "PNG")
        choose("Read", {"name": "a.png", "mimeType": "image/png", "buffer": markup})
        expect(page.locator("#results")).to_contain_text("<b>Hello")
        assert page.locator("main b").count() == 0
        page.get_by_label("This app's voice").check()
        with page.expect_response(lambda r: "speech" in r.url and "cat" in r.request.post_data):
            choose("Choose a photo", SAMPLES / "cat.jpg")
        expect(page.locator("#results li").first).to_contain_text("cat")
        page.wait_for_timeout(4000)
        expect(page.locator("#announcer")).to_be_empty()
