"""The KEY:value; lists that MECARD, MATMSG and Wi-Fi codes share."""

import re


def fields_of(text: str) -> list[tuple[str, str]]:
    """With keys in capitals and values still escaped. Split first: a value may hold "\\;S:"."""
    pairs = (field.partition(":") for field in re.findall(r"(?:\\.|[^;\\\r\n])+", text))
    return [(key.strip().upper(), value) for key, colon, value in pairs if colon]


def first(fields: list[tuple[str, str]], key: str) -> str:
    return next((unescaped(value) for name, value in fields if name == key), "")


def unescaped(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value).strip()
