"""Wi-Fi codes. However broken one is, its password must not pass for words or for its name."""

import re
import unicodedata
from urllib.parse import unquote

from assistant.vision.payloads.fields import fields_of, first, unescaped
from assistant.vision.payloads.kinds import Network
from assistant.vision.payloads.text import names_a_password

_PREFIX = re.compile(r"wi-?fi\s*[:;]?\s*(?=[a-z]\s*[:=])", re.IGNORECASE)
_FIELD = re.compile(r"(?<![a-z'])([STP])\s*[:=]", re.IGNORECASE)


def network(value: str) -> Network | None:
    if "%3a" in value.lower():
        value = unquote(value)
    plain = unicodedata.normalize("NFKC", value)
    keys = {key.upper() for key in _FIELD.findall(plain)}
    has_fields = {"S", "P"} <= keys and (";" in plain or "WPA" in plain.upper())
    if not (has_fields or _PREFIX.search(plain)):
        return None
    fields = fields_of(re.sub(r"(?is)^.*?wi-?fi\s*:(?=\s*\w+:)", ";", plain, count=1))
    if re.match(r"(?i)\s*[SP]:", plain):  # the prefix is missing, so a later one is in a value
        fields = fields_of(plain)
    name, password = first(fields, "S"), first(fields, "P")
    # A missing or stray separator moves the password into the name.
    is_mixed_up = (
        sum(key == "S" for key, _ in fields) > 1
        or re.search(r"(?i:\bp)\s*[:=]|P:", name)
        or (re.search("(?i)p[:=]", name) and not password)
        or names_a_password(name)
        or any(
            key == "P" and secret and unescaped(secret).lower() in name.lower()
            for key, secret in fields
        )
    )
    has_password = bool(
        password or is_mixed_up or re.search(r"(?i)\bp[:=][^;]", plain) or names_a_password(plain)
    )
    return Network("" if is_mixed_up else name, has_password)
