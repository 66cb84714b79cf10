"""The words on the phone's page. Its scripts have none of their own."""

from assistant.language.english import server
from assistant.sources.pictures import MAX_MEGABYTES

_TAKES_A_PHOTO = "each button takes a photo."
# What the page must be able to say by itself, unpaired or cut off.
PHRASES = {
    "lost": "The connection to the server is lost. Trying again.",
    "back": "The connection is back.",
    "reload": "The server has changed. Reload this page.",
    "pair": "This phone is not paired. Type the code that assistant pair gives on the computer.",
    "wrong-code": server.WRONG_CODE,
    "too-many-codes": server.TOO_MANY_CODES,
    "pairing-failed": "Pairing failed. Check that the server is on, then try again.",
    "no-camera": f"There is no live camera, so {_TAKES_A_PHOTO}",
    "camera-refused": (
        "The camera is blocked. Allow it in the browser's settings for this site, then reload. "
        f"Until then, {_TAKES_A_PHOTO}"
    ),
    "camera-busy": (
        f"The camera is busy. Close the app that has it, then reload. Until then, {_TAKES_A_PHOTO}"
    ),
    "camera-stopped": "The camera has stopped. Reload this page.",
    "no-microphone": "There is no microphone. Connect one, or use the buttons.",
    "microphone-refused": "The microphone is blocked. Allow it in this site's settings.",
    "microphone-busy": "The microphone is busy. End the call or close the app that has it.",
    "microphone-stopped": "The microphone has stopped. Check that it is connected.",
    "no-torch": "The torch does not work.",
    "too-large": f"This file is over {MAX_MEGABYTES} megabytes. Choose a smaller one.",
    "unreadable": "This file cannot be opened. Choose it again.",
    "output": "Results will be spoken like this.",
    "copied": "Copied.",
    "not-copied": "It could not be copied. Open its text under Last results, and copy it there.",
}
LABELS = {
    "title": "Assistant",
    "code": "Pairing code, eight digits",
    "pair": "Pair",
    "newest": "Newest result",
    "working": "Working",
    "tap": "Tap anywhere to turn the sound on.",
    "continuous": "Continuous",
    "torch": "Torch",
    "large": "Large view",
    "choose": "Choose a photo",
    "review": "Review",
    "results": "Last results",
    "printed": "Text as printed",
    "value": "Whole value",
    "secret": "Whole value, which holds a secret",
    "file": "Reading",
    "copy": "Copy",
    "output": "Speak results with",
    "reader": "My screen reader",
    "voice": "This app's voice",
    "no_script": "This page needs JavaScript.",
}
