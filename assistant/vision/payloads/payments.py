"""Requests for money: whom they name, and how much."""

import binascii
import re
from decimal import Decimal

from assistant.vision.payloads.addresses import query_of
from assistant.vision.payloads.kinds import Payment, Text
from assistant.vision.payloads.text import free_text

# ISO 4217's numbers, for the places where merchants' codes are common.
_CURRENCIES = {
    "156": "CNY",
    "344": "HKD",
    "356": "INR",
    "360": "IDR",
    "458": "MYR",
    "608": "PHP",
    "702": "SGD",
    "704": "VND",
    "764": "THB",
    "826": "GBP",
    "840": "USD",
    "978": "EUR",
    "986": "BRL",
}


def bank_transfer(value: str) -> Payment | None:
    """The European Payments Council's code, and the Swiss QR-bill. Both have a field a line."""
    lines = [line.strip() for line in value.splitlines()] + [""] * 20
    if lines[0] == "BCD" and lines[3] in ("SCT", "INST"):
        return Payment(free_text(lines[5]), _amount(lines[7][3:]), _currency(lines[7][:3]))
    if lines[0] == "SPC" and lines[1].startswith("02"):
        return Payment(free_text(lines[5]), _amount(lines[18]), _currency(lines[19]))
    return None


def merchant_code(value: str) -> Payment | None:
    """EMVCo's, as Pix, PayNow and others use: tag, length and value, and a checksum last."""
    checksum = binascii.crc_hqx(value[:-4].encode(errors="replace"), 0xFFFF)
    if not value.startswith("000201") or value[-8:].upper() != f"6304{checksum:04X}":
        return None
    tags = {}
    while head := re.match(r"(\d\d)(\d\d)", value):
        end = 4 + int(head[2])
        tags[head[1]], value = value[4:end], value[end:]
    currency = _CURRENCIES.get(tags.get("53", ""), "")
    return Payment(free_text(tags.get("59", "")), _amount(tags.get("54", "")), currency)


def payment_link(value: str) -> Payment | None:
    address, _, query = value.partition("?")
    asked = query_of(query)
    if address.lower().rstrip("/") == "upi://pay" and "pa" in asked:
        payee = free_text(asked.get("pn") or asked["pa"])
        return Payment(payee, _amount(asked.get("am", "")), _currency(asked.get("cu", "INR")))
    if re.fullmatch(r"(?i)bitcoin:[a-z0-9]{26,90}", address):
        payee = free_text(asked.get("label", "")) or Text("a Bitcoin address")
        return Payment(payee, _amount(asked.get("amount", "")), "BTC")
    return None


def _amount(written: str) -> Decimal | None:
    is_valid = re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]{1,8})?", written)
    return (Decimal(written) or None) if is_valid else None


def _currency(written: str) -> str:
    return written.upper() if re.fullmatch("[A-Za-z]{3}", written) else ""
