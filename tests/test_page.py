import signal
import sys
import textwrap

import numpy as np
import pytest
import zxingcpp
from playwright.sync_api import expect

from assistant.conversation.actions import ACTIONS
from assistant.conversation.events import Pressed
from assistant.tasks.task import Command
from support import LETTER, REPLY, SAMPLES, encoded, pairing_code, photo, printed, run, served

SCENE = np.vstack([photo("coffee"), printed((90, 20, 48, "Fresh coffee daily"), size=(600, 100))])
TWO_PARAGRAPHS = printed(
    (60, 60, 24, textwrap.fill(LETTER, 60)),
    (60, 380, 24, textwrap.fill(REPLY, 60)),
    size=(860, 700),
)
LINK = "https://example.org/menu/table/7"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def url(assistant, piper, tmp_path_factory):
    with served(tmp_path_factory.mktemp("server")) as (url, _):
        yield url


def test_one_script_gives_the_same_speech_through_the_loop_and_the_page(url, phone, wear):
    script = [  # each action, and the last words that it should bring
        ("repeat", "Nothing has been said yet."),
        ("read", "Take 12 grams."),
        ("spell", "1, 2, G, dot."),
        ("previous", "Take 12 grams."),
        ("next", "That was the end."),
        ("colour", "grey"),
        ("describe", "It says"),
        ("What is the title?", "It says"),
        (" ", "is empty"),
        ("unit", "By paragraph."),
        ("later", "There is no later result."),
        ("resume", "Resumed."),
        ("mode", "Continuous mode."),
        ("mode", "Text only mode."),
        ("mode", "On demand mode."),
    ]
    label = printed((110, 150, 50, "Bath salts."), (110, 230, 50, "Take 12g."), paper="#aaa")
    wearer, user = wear(label, "on-demand"), phone(url, label)
    for listener in (wearer, user):
        listener.hears("On demand mode.")
    for action, words in script:
        if action in ACTIONS:
            wearer.press(action)
            user.press(ACTIONS[action].label)
        else:
            wearer.loop.post(Pressed(Command("ask", {"question": action})))
            user.ask(action)
        for listener in (wearer, user):
            listener.hears(words)
        user.until(lambda: not wearer.loop._conversation.is_busy)
        user.page.wait_for_timeout(800)
    assert user.heard == wearer.heard


def test_results_the_view_and_work_are_in_sight_whichever_button_is_pressed(url, phone):
    user = phone(url, SCENE)
    user.hears("Ready.")
    page, held = user.page, []
    page.route("**/v1/describe", lambda route: held.append(route), times=1)
    user.press("Describe")
    expect(page.locator("#working")).to_be_in_viewport(ratio=1)
    for name in ("Describe", "Read", "Stop"):
        expect(user.button(name)).to_be_in_viewport(ratio=1)
    user.assert_accessible("working")
    user.until(lambda: held)[0].continue_()
    user.hears("It says: Fresh coffee daily.")
    user.assert_accessible("described")
    user.ask("What colour is the dog?")
    user.hears("I can't find a dog.")
    expect(page.locator("#newest")).to_have_text("I can't find a dog.")
    expect(page.locator("#working")).to_be_hidden()
    for place in ("#newest", "#view"):
        expect(page.locator(place)).to_be_in_viewport(ratio=1)
    user.assert_accessible("asked")
    user.ask("why " * 160)
    user.hears("over 600 characters")
    user.press("Stop")
    expect(page.locator("#announcer")).to_be_empty()
    small = page.locator("#view").bounding_box()["height"]
    user.press("Large view")
    assert page.locator("#view").bounding_box()["height"] > 1.5 * small
    user.assert_accessible("large")
    user.press("Large view")
    page.set_viewport_size({"width": 195, "height": 380})  # as at 200% zoom
    user.assert_accessible("zoomed")


def test_continuous_describes_a_still_scene_once_and_leaves_a_chosen_photo_alone(url, phone):
    user = phone(url, SCENE)
    user.press("Continuous")
    user.hears("It says")
    user.press("Light")
    user.hears("light")
    user.choose(SAMPLES / "cat.jpg")
    user.hears("cat")
    user.page.wait_for_timeout(2500)
    user.ask("What animal is this?")
    user.hears("looks like a cat")
    user.press("Use the camera")
    expect(user.button("Continuous")).to_have_attribute("aria-pressed", "true")
    user.page.wait_for_timeout(3000)
    assert sum("cup" in sentence for sentence in user.heard) == 1


def test_a_letter_keeps_its_paragraphs_and_a_code_its_whole_value(url, phone):
    user = phone(url, SCENE)
    user.choose(encoded(TWO_PARAGRAPHS, "PNG"))
    user.hears("to read")
    user.press("Read")
    user.hears("The roses")
    expect(user.page.locator("#results li").first.locator("> p")).to_have_count(2)
    user.assert_accessible("letter")
    expect(user.page.locator("#working")).to_be_hidden()
    with user.page.expect_download() as download:
        user.press("Save")
    assert "<p>Our library will close" in download.value.path().read_text()
    user.hears("Saved as Reading.html.")
    code = zxingcpp.create_barcode(LINK, zxingcpp.BarcodeFormat.QRCode).to_image(scale=8)
    user.choose(encoded(np.pad(np.asarray(code), 60, constant_values=255), "PNG"))
    user.hears("QR code to scan")
    user.press("Scan")
    user.hears("a link to example.org")
    newest = user.page.locator("#results li").first
    newest.get_by_text("Whole value").press("Enter")
    expect(newest.get_by_text(LINK)).to_be_visible()


def test_a_refused_camera_gets_advice_and_photos_work_without_it(url, phone, tmp_path):
    user = phone(url)
    user.hears("The camera is blocked. Allow it")
    user.choose(encoded(printed((40, 180, 50, "<b>Hello</b> 12g")), "PNG"), "Read")
    expect(user.page.locator("#results li > p")).to_contain_text("<b>Hello</b> 12g")
    assert user.page.locator("main b").count() == 0
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(220 * 2**20)
    user.choose(tmp_path / "huge.pdf")
    user.hears("over 50 megabytes")
    user.choose(b"words")
    user.hears("not a picture")
    user.ask("What does it say?")
    user.hears("Hello")


def test_the_apps_voice_greets_sounds_each_press_and_leaves_the_screen_reader_silent(url, phone):
    user = phone(url, SCENE, kept={"output": "voice"})
    user.page.get_by_role("heading", name="Review").click()
    user.until(lambda: user.page.evaluate("sounds").count("speech") == 2)
    before = user.heard
    with user.page.expect_request(lambda r: "speech" in r.url and ":475" in r.post_data):
        user.press("Slower")
    user.until(lambda: user.page.evaluate("sounds")[-2:] == ["tone", "speech"])
    assert user.heard == before


def test_the_view_is_taken_at_the_press_and_a_dead_camera_shows_in_status(url, phone):
    user, held = phone(url, SCENE), []
    user.hears("On demand mode.")
    user.page.route("**/v1/conversation", lambda route: held.append(route), times=1)
    user.press("Describe")
    user.page.wait_for_timeout(500)
    user.page.evaluate(
        """() => { navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error());
        document.getElementById("view").srcObject.getTracks()[0].stop(); }"""
    )
    user.until(lambda: held)[0].continue_()
    user.hears("cup")
    user.press("Light")
    user.hears("The camera has stopped")
    user.press("Status")
    user.hears("On demand mode. The camera has stopped")


@linux_only
def test_pairing_by_code_and_by_link_until_it_is_revoked(phone, tmp_path):
    with served(tmp_path, "--lan") as (url, _):
        user = phone(url, SCENE)
        user.hears("not paired")
        user.page.get_by_label("Pairing code").fill("0")
        user.press("Pair")
        user.hears("That code is wrong")
        user.assert_accessible("pairing")
        user.page.keyboard.type(f"{pairing_code(tmp_path)}\n")
        user.hears("Ready.")
        user.page.goto(f"{url}/#00000000")  # an old link
        user.reload()
        user.press("Light")
        user.hears("light")
        assert run("pair", "--revoke", folder=tmp_path).returncode == 0
        user.reload()
        user.hears("not paired")
        assert "Ready." not in user.heard
        user.page.get_by_label("This app's voice").check()
        with user.page.expect_response(lambda r: r.url.endswith("wrong-code.wav") and r.ok):
            user.press("Pair")
        user.page.goto(f"{url}/#{pairing_code(tmp_path)}")  # a good link, in the open tab
        expect(user.button("Describe")).to_be_visible()
        assert "#" not in user.page.url
        scanned = phone(f"{url}/#{pairing_code(tmp_path)}", SCENE)
        scanned.hears("Ready.")


@linux_only
def test_a_silent_or_restarted_server_is_announced_and_the_photo_is_sent_again(phone, tmp_path):
    with served(tmp_path) as (url, child):
        user = phone(url, SCENE)
        user.hears("On demand mode.")
        with user.page.expect_response("**/v1/describe"):
            user.press("More detail")
        child.send_signal(signal.SIGSTOP)
        try:
            user.hears("The connection to the server is lost")
        finally:
            child.send_signal(signal.SIGCONT)
        user.hears("The connection is back.")
        user.hears("It says: Fresh coffee daily.")
    user.choose(SAMPLES / "cat.jpg")
    user.hears("The connection to the server is lost")
    with served(tmp_path, "--port", url.rpartition(":")[2]):
        user.hears("The connection is back.")
        user.hears("cat")
        user.press("Earlier")
        user.hears("ago:")
