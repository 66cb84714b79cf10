"""What is said while a phone or a wearable is paired."""

from assistant.narration.pronounce import digit_by_digit


def invitation(addresses: list[str], code: str, minutes_left: int) -> list[str]:
    if not addresses:
        return ["This machine is on no network. Join one, then run: assistant pair"]
    others = f" Or try {', or '.join(addresses[1:])}" if addresses[1:] else ""
    return [
        f"On the phone, open {addresses[0]}{others}",
        f"The pairing code is {' '.join(code[:4])}, {' '.join(code[4:])}.",
        f"It is good for {minutes_left} minute{'s' * (minutes_left != 1)}. "
        "To hear it again, run: assistant pair",
    ]


def certificate_check(fingerprint: str) -> str:
    """The same on both machines, unless something stands between them."""
    return f"The server's check number is {digit_by_digit(str(int(fingerprint, 16))[-9:])}."
