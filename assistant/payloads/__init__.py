"""What a code holds, parsed by its specification. Pure: nothing is opened or looked up."""

from assistant.payloads import addresses, boarding, cards, links, payments, products, wifi
from assistant.payloads.kinds import Data, Number, Payload
from assistant.payloads.text import free_text, sign_in_secret
from assistant.results import Code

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
