"""The screen and the clipboard as pictures, and readings that are saved or copied."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from assistant.conversation import effects
from assistant.findings import Cell, Note, Quotation
from assistant.language.document import as_html
from stage import Scene, Stage
from support import encoded, eventually, printed, run

SIGN = printed((100, 150, 60, "Gate 12 is open"))
TABLE = printed(
    (50, 30, 44, "Your statement"),
    (50, 140, 28, "Day\n\nMonday\n\nFriday"),
    (250, 140, 28, "Paid out\n\n12.00"),
    (450, 140, 28, "Paid in\n\n\n\n75.00"),
)


@pytest.fixture
def desktop(monkeypatch):
    if sys.platform != "linux" or not (shutil.which("Xvfb") and shutil.which("xclip")):
        pytest.skip("needs Xvfb and xclip")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "800x600x24",
        "-noreset",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
            yield
        finally:
            server.terminate()


def test_the_screen_is_read(desktop, tmp_path):
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    assert run("describe", "--screen", folder=tmp_path).stdout == "This page is blank.\n"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), headless=False, env=dict(os.environ)
        )
        browser.new_page().set_content("<h1>Gate 12 is open</h1>")
        eventually(lambda: "Gate 12 is open." in run("read", "--screen", folder=tmp_path).stdout)
        browser.close()


def test_the_clipboard_is_read_and_written(desktop, tmp_path):
    empty = run("read", "--clipboard", folder=tmp_path)
    assert (empty.returncode, "no picture on the clipboard" in empty.stderr) == (1, True)
    clip = ["xclip", "-selection", "clipboard"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([*clip, "-t", "image/png"], input=encoded(SIGN, "PNG"), check=True, **quiet)
    done = run("ask", "--clipboard", "What does it say?", "--copy", folder=tmp_path)
    assert (done.stdout, done.stderr) == ("Gate 12 is open.\n", "Copied.\n")
    assert subprocess.check_output([*clip, "-o"], text=True) == "Gate 12 is open\n"


@pytest.mark.skipif(sys.platform != "linux", reason="takes the desktop away by its variable")
@pytest.mark.parametrize("option", ["--screen", "--clipboard"])
def test_with_no_desktop_it_says_what_is_needed(tmp_path, option):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = run("read", option, folder=tmp_path, env=bare)
    assert (done.returncode, "on the desktop" in done.stderr) == (1, True)


def test_a_reading_is_saved_with_real_headings_and_tables_and_over_nothing(tmp_path):
    Image.fromarray(TABLE).save(tmp_path / "bank.png")
    (tmp_path / "bank.html").write_text("mine")
    done = run("read", tmp_path / "bank.png", "--save", tmp_path / "bank.html", folder=tmp_path)
    assert ("bank 2.html" in done.stderr, (tmp_path / "bank.html").read_text()) == (True, "mine")
    saved = (tmp_path / "bank 2.html").read_text()
    assert "<h2>Your statement</h2>" in saved
    assert '<th scope="col">Paid in</th>' in saved
    assert '<tr><th scope="row">Friday</th><td></td><td>75.00</td></tr>' in saved


def test_print_stays_text_in_a_saved_page_and_warnings_stay_with_it():
    row = Quotation("", "passage", role="row", cells=(Cell("", "<i>"), Cell("", "~~<b>~~")))
    saved = as_html([Quotation("</title><script>", "passage"), row, Note("partly unclear")])
    assert not any(tag in saved for tag in ("<script>", "<i>", "<b>"))
    assert "<del>&lt;b&gt;</del>" in saved
    assert "too unclear to read" in saved


def test_pages_taken_one_by_one_are_one_document():
    stage = Stage(Scene("first", (("One.",),)))
    stage.does("read")
    stage.does("colour")
    for number, text in ((2, "Two."), (3, "Three.")):
        stage.scene = Scene("next", ((text,),))
        assert stage.does("add_page") == [f"Page {number}.", text]
    assert stage.does("repeat") == ["Page 1.", "One.", "Page 2.", "Two.", "Page 3.", "Three."]
    stage.press("save_text")
    (keep,) = (each for each in stage.log if isinstance(each, effects.Keep))
    assert keep.content == "Page 1.\n\nOne.\n\nPage 2.\n\nTwo.\n\nPage 3.\n\nThree.\n"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the documents folder by XDG")
def test_the_loop_saves_among_the_users_documents(wear, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path))
    wearer = wear(SIGN, "on-demand")
    wearer.press("read")
    wearer.hears("Gate 12")
    wearer.press("save_text")
    wearer.hears("Saved as Reading")
    assert [file.read_text() for file in tmp_path.glob("*.txt")] == ["Gate 12 is open\n"]
