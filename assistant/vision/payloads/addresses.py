"""Whom to call, text or email, and where to go: RFCs 3966, 5724, 6068 and 5870, and their kin."""

import re
from decimal import Decimal
from urllib.parse import parse_qsl, unquote

from assistant.vision.payloads.fields import fields_of, first
from assistant.vision.payloads.kinds import Email, Phone, Place, Sms
from assistant.vision.payloads.text import free_text, names_a_password

_EXTENSION = re.compile(r"(?i)(?:;ext=|(?<=\d)[ ,]*(?:x|ext\.?|extension) ?)([\d-]+)(?=$|[;,])")
_PAUSE = re.compile(r"(?i),|;(?:postd=|(?=\d))|(?<=\d)[pw]+(?=[\dpw#*]*\d#?$)")
_KEYS = re.compile(r"\(?\+?[ (]*[0-9*#][0-9A-Za-z*#(). -]*")
_MAILBOX = re.compile(r"[^\s@:;,/]+@[\w-]+(?:\.[\w-]+)*")
_DEGREES = r"([-+]?[0-9]{1,3}(?:\.[0-9]+)?)"
_GEO = re.compile(rf"(?i)geo:{_DEGREES}, ?{_DEGREES}(?:,[-\d.]+)?(?:;[\w=.;-]*)?(?:\?(.*))?")


def phone(written: str) -> Phone | None:
    number = unquote(written).strip()
    extension = _EXTENSION.search(number)
    number, *after_pause = _PAUSE.split(_EXTENSION.sub("", number), maxsplit=1)
    keys = number.partition(";")[0].strip()
    # Letters after a space are words, as in "0100 after six".
    has_words = re.search(r"\s\(?[A-Za-z]", _EXTENSION.sub("", written.strip()))
    has_second_number = after_pause and after_pause[0].startswith((" ", "+"))
    if has_words or has_second_number or names_a_password(keys):
        return None
    if not _KEYS.fullmatch(keys) or len(re.findall(r"[\d*#]", keys)) < 3:
        return None
    return Phone(keys, extension[1] if extension else "", any(after_pause))


def call(value: str) -> Phone | None:
    found = re.fullmatch(r"(?i)(?:tel|callto):/{0,2}([^?\n]+)(?:\?\S*)?", value)
    return phone(found[1]) if found else None


def sms(value: str) -> Sms | None:
    found = re.fullmatch(r"(?is)[sm]ms(?:to)?:/{0,2}([^:?&;]+)(?:([:?&;])(.*))?", value)
    if not found:
        return None
    phones = [phone(number) for number in found[1].split(",")]
    message = found[3] if found[2] == ":" else query_of(found[3] or "").get("body", "")
    return Sms(tuple(filter(None, phones)), free_text(message)) if all(phones) else None


def email(value: str) -> Email | None:
    scheme, _, rest = value.partition(":")
    match scheme.lower():
        case "mailto":
            to, _, query = rest.partition("?")
            headers = query_of(query.replace("+", "%2B"))  # here a plus is not a space
            to, subject = f"{unquote(to)},{headers.get('to', '')}", headers.get("subject", "")
        case "matmsg":
            fields = fields_of(rest)
            to, subject = first(fields, "TO"), first(fields, "SUB")
        case _:
            return None
    named = filter(str.strip, re.split("[,;]", to))
    recipients = tuple(re.sub(r"^[^<]*<(.*)>$", r"\1", each.strip()) for each in named)
    is_valid = recipients and all(map(_MAILBOX.fullmatch, recipients))
    return Email(recipients, free_text(subject)) if is_valid else None


def place(value: str) -> Place | None:
    if not (found := _GEO.fullmatch(value)):
        return None
    north, east = Decimal(found[1]), Decimal(found[2])
    if abs(north) > 90 or abs(east) > 180:
        return None
    name = free_text(query_of(found[3] or "").get("q", ""))
    # 0,0 with a name means "search for this".
    return Place(name, (north, east) if north or east or not name else None)


def query_of(query: str) -> dict[str, str]:
    return {key.lower(): value for key, value in parse_qsl(query)}
