"""What is said while a phone or a wearable is paired."""

from assistant.language.english.grammar import counted
from assistant.language.english.pronounce import digit_by_digit

QR_CODE_FOLLOWS = "A QR code follows, then the same in words."
REVOKED = "Every device is now unpaired."
NEEDS_BOTH = "Give both the server's address and its code: --server and --code."


def invitation(addresses: list[str], code: str, minutes_left: int) -> list[str]:
    if not addresses:
        return ["This machine is on no network. Join one, then run: assistant pair"]
    others = f" Or try {', or '.join(addresses[1:])}" if addresses[1:] else ""
    return [
        f"On the phone, open {addresses[0]}{others}",
        f"The pairing code is {' '.join(code[:4])}, {' '.join(code[4:])}.",
        f"It is good for {counted(minutes_left, 'minute', 'minutes')}. "
        "To hear it again, run: assistant pair",
    ]


def certificate_check(fingerprint: str) -> str:
    """The same on both machines, unless something stands between them."""
    return f"The server's check number is {digit_by_digit(str(int(fingerprint, 16))[-9:])}."


def paired(fingerprint: str) -> str:
    return f"Paired. {certificate_check(fingerprint)}"


def ready(url: str) -> str:
    return f"Ready, at {url}"
