"""Say what a barcode or QR code holds. Nothing here opens it, and no secret is spoken."""

import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from assistant.narration.pronounce import digit_by_digit, printable
from assistant.narration.reading import as_sentence
from assistant.results import Code

NO_CODE = "No code found."
CODE_ADVICE = "Hold it about a hand's length away, and turn it slowly."
MAX_SPOKEN_CHARACTERS = 300


def code_sentence(code: Code) -> str:
    return f"{_name(code).capitalize().replace('qr', 'QR')}{_contents(code)}"


def codes_in_view(codes: Sequence[Code]) -> str:
    if len(codes) > 1:
        return f"There are {len(codes)} codes to scan."
    return f"There is {_name(codes[0])} to scan."


def _name(code: Code) -> str:
    return "a QR code" if "QR" in code.format else "a barcode"


def _contents(code: Code) -> str:
    value = code.value.strip()
    scheme, _, rest = value.partition(":")
    if value.isdecimal() and value.isascii() and len(value) <= MAX_SPOKEN_CHARACTERS:
        is_product = re.match("EAN|UPC|ISBN", code.format)
        return f" with the {'product ' * bool(is_product)}number {digit_by_digit(value)}."
    match scheme.lower():
        case "wifi":
            # Split first: a password may itself hold an escaped ";S:".
            fields = re.findall(r"(?:\\.|[^;\\])+", rest)
            name = next((field[2:] for field in fields if field.upper().startswith("S:")), "")
            name = printable(re.sub(r"\\(.)", r"\1", name))
            return f" for the Wi-Fi network {name}." if name else " for a Wi-Fi network."
        case "otpauth" | "otpauth-migration" | "fido" | "dpp":
            return " that holds a secret for signing in."
        case "tel" | "sms" | "smsto":
            action = "call" if scheme.lower() == "tel" else "text"
            return f" to {action} {digit_by_digit(re.split('[:?;]', rest)[0])}."
        case "mailto":
            return f" to email {printable(unquote(rest.partition('?')[0]))}."
        case "mecard" | "begin" if "VEVENT" not in value:
            found = re.search(r"(?m)^FN[^:\n]*:(.+)|^MECARD:N:([^;]+)", value)
            name = f" for {printable(found[1] or found[2])}" if found else ""
            return f" with a contact card{name}."
    if site := _site(value):
        return f" with a link to {site}."
    if not any(map(str.isalnum, value)) or len(printable(value)) < 0.8 * len(value):
        return " that holds data, not words."
    if len(value) > MAX_SPOKEN_CHARACTERS:
        return f" that holds {len(value)} characters of text, too many to say."
    return f" that says: {as_sentence(value)}"


def _site(value: str) -> str | None:
    """The host that a browser would go to, whatever stands before an @ or after a backslash."""
    link = f"http://{value}" if value.lower().startswith("www.") else value
    link = re.sub(r"(?i)^(?:url:)?(https?):/*", r"\1://", link.replace("\\", "/"))
    try:
        host = urlsplit(link).hostname if re.match(r"[\w+.-]+://", link) else None
        # As ASCII, since a look-alike letter would sound like the real site's.
        return host and printable(host.encode("idna").decode()).removeprefix("www.")
    except ValueError:
        return "an address that is not valid"
