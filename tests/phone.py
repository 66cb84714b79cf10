"""The page in Chromium, at a phone's size."""

import os
import shutil
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from stream_server import shaky_jpegs
from support import place_of

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
expect.set_options(timeout=40_000)
# All that a screen reader is handed, and each sound that begins.
_LISTEN = """
window.heard = []; window.sounds = [];
new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => {
  if (target.id === "announcer") addedNodes.forEach((node) => heard.push(node.textContent));
})).observe(document, { childList: true, subtree: true });
for (const kind of [AudioBufferSourceNode, OscillatorNode]) {
  const { start } = kind.prototype;
  kind.prototype.start = function (...when) {
    sounds.push(this.buffer ? "speech" : "tone");
    start.apply(this, when);
  };
}
"""


class Phone:
    def __init__(self, playwright, folder, url, scene=None, kept=None, voice=None):
        """With no scene, the camera is refused. `kept` is what its local storage holds."""
        flags = ["--disable-quic", "--use-fake-device-for-media-stream"]
        flags += ["--autoplay-policy=document-user-activation-required"]
        if scene is None:
            flags.append("--deny-permission-prompts")
        else:
            (video := folder / "camera.mjpeg").write_bytes(b"".join(shaky_jpegs(scene)))
            flags += [
                "--use-fake-ui-for-media-stream",
                f"--use-file-for-fake-video-capture={video}",
            ]
        flags += [f"--use-file-for-fake-audio-capture={voice}%noloop"] * bool(voice)
        self.browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        stored = [{"name": k, "value": v} for k, v in ({"pace": "500"} | (kept or {})).items()]
        self.page = page = self.browser.new_page(
            viewport={"width": 390, "height": 760},
            ignore_https_errors=True,
            storage_state={"origins": [{"origin": url.split("/#")[0], "localStorage": stored}]},
        )
        self.faults, self._next = [], 0
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and self.faults.append(m.text))
        page.add_init_script(_LISTEN)
        page.goto(url)

    @property
    def heard(self):
        return self.page.evaluate("heard")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).press("Enter")

    def ask(self, question):
        self.page.get_by_label("Question about").fill(question)
        self.press("Ask")

    def choose(self, file, button="Choose a photo"):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        if isinstance(file, bytes):
            file = {"name": "a.png", "mimeType": "image/png", "buffer": file}
        chooser.value.set_files(file)

    def until(self, condition):
        """The limit only ends a test that has gone wrong."""
        deadline_s = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline_s, (self.heard, self.faults)
            self.page.wait_for_timeout(20)
        return value

    def hears(self, words):
        """Wait for it, among the sentences since the last one that was waited for."""
        self._next = self.until(lambda: place_of(words, self.heard, self._next))

    def reload(self):
        self._next = 0
        self.page.reload()

    def assert_accessible(self, name):
        results = Axe().run(self.page)
        assert not results.violations_count, results.generate_report()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png")
