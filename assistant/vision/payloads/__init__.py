"""What a code holds, parsed by its specification. Pure: nothing is opened or looked up."""

from dataclasses import is_dataclass

from assistant.findings import Code
from assistant.vision.payloads import addresses, boarding, cards, links, payments, products, wifi
from assistant.vision.payloads.kinds import Data, Link, Network, Number, Payload, Phone, Text
from assistant.vision.payloads.text import free_text, sign_in_secret

# Each gives None unless the text follows its format. A narrow format precedes a wider one.
_PARSERS = (
    sign_in_secret,
    cards.vcard,
    cards.mecard,
    cards.event,
    addresses.call,
    addresses.sms,
    addresses.email,
    addresses.place,
    boarding.boarding_pass,
    payments.bank_transfer,
    payments.merchant_code,
    payments.payment_link,
    products.digital_link,
    links.link,
    wifi.network,
)
_RECORD_SEPARATOR = "\x1e"  # in parcel labels and driving licences


def payload_of(code: Code) -> Payload:
    if product := products.product(code):
        return product
    value = code.value.removeprefix("\ufeff").strip()
    if value.isascii() and value.isdecimal():
        return Number(value)
    for parse in _PARSERS:
        if payload := parse(value):
            return payload
    legible = sum(character.isprintable() or character.isspace() for character in value)
    if legible < 0.8 * len(value) or _RECORD_SEPARATOR in value:
        return Data()
    return free_text(value) or Data()


def holds_secret(part: object) -> bool:
    """Of a payload: whether its code's whole value would give away what was left out of it."""
    match part:
        case Text(withheld=secret):
            return secret is not None
        case Link(has_password=True) | Network(has_password=True) | Phone(dials_more=True):
            return True
        case tuple():
            return any(map(holds_secret, part))
    return is_dataclass(part) and any(map(holds_secret, vars(part).values()))
