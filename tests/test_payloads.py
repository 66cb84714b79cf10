import binascii
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.findings import Code
from assistant.language.english.codes import code_sentence

seeded = settings(derandomize=True, deadline=None, max_examples=200)
HAS_PASSWORD = "It holds a password, which I won't say."
NUMBER = "with the product number 0 4 0, 0 6 3, 8 1 3, 3 3 9, 3 1."
MERCHANT = "0002015303986540512.505802BR5909Loja Azul6304"
MERCHANT += f"{binascii.crc_hqx(MERCHANT.encode(), 0xFFFF):04X}"


def said(value, **marks):
    return code_sentence(Code("QR Code", value, **marks)).removeprefix("A QR code ")


def card(*lines):
    return "\r\n".join(("BEGIN:VCARD", *lines, "END:VCARD"))


def event(*lines):
    return "\n".join(("BEGIN:VEVENT", "SUMMARY:Choir", *lines, "END:VEVENT"))


EXAMPLES = {
    "https://www.example.org/menu?id=7": "with a link to example.org.",
    "https://bank.example@evil.example/": "with a link to evil.example.",
    "https://evil.example\\@bank.example/": "with a link to evil.example.",
    "https://b\u0430nk.example": "with a link to xn--bnk-6cd.example.",
    r"MEBKM:TITLE:Menu;URL:http\://example.org/a;;": "with a link to example.org.",
    "https://me:x@example.org": f"with a link to example.org. {HAS_PASSWORD}",
    "https://example.org/wifi?s=1": "with a link to example.org.",
    "See https://example.org/a?t=1.": "that says: See example.org.",
    r"WIFI:T:WPA;P:a\;S:secret;S:Caf\;e;;": f"for the Wi-Fi network Caf;e. {HAS_PASSWORD}",
    "WIFI:S:Library 5G;T:nopass;P:;;": "for the Wi-Fi network Library 5G.",
    "otpauth://totp/me?secret=ABC": "that holds a secret for signing in.",
    "Room 4. Password: x": "that says: Room 4, then what may be a password, which I won't say.",
    "tel:+15550100": "to call plus 1 5 5, 5 0 1, 0 0.",
    "TEL:%2B1%20555%200100": "to call plus 1, 5 5 5, 0 1 0 0.",
    "tel:1-800-flowers": "to call 1, 8 0 0, FLOWERS.",
    "tel:555-0100;ext=12;phone-context=+1": "to call 5 5 5, 0 1 0 0, extension 1 2.",
    "tel:555-0100 x12": "to call 5 5 5, 0 1 0 0, extension 1 2.",
    "tel:+1 (800) 555-TAXI": "to call plus 1, 8 0 0, 5 5 5, TAXI.",
    "K7-10ML": "that says: K7-10ML.",
    "tel:*100%23": "to call star, 1 0 0, hash.",
    "tel:555-0100,,4821#": "to call 5 5 5, 0 1 0 0, then more digits, which may be a PIN.",
    "SMSTO:60777:Join: now": "to text 6 0 7, 7 7. The message is: Join: now.",
    "sms:111,222?body=Call%20me": "to text 1 1 1, and 2 2 2. The message is: Call me.",
    "mailto:a+b%40example.org?subject=Hi%20all": "to email a+b@example.org. "
    "The subject is: Hi all.",
    "MATMSG:TO:a@example.org;SUB:Hi;BODY:x;;": "to email a@example.org. The subject is: Hi.",
    card("FN:Front desk"): "with a contact card for Front desk.",
    card("N:Lee;Sam;;Dr;", "a bad line"): "with a contact card for Dr Sam Lee.",
    card("item1.FN:Sam L", " ee\\, Junior"): "with a contact card for Sam Lee, Junior.",
    card("N;CHARSET=ISO-8859-1;quoted-printable:M=FC=", "ller;Zo=EB"): "with a contact card "
    "for Zoë Müller.",
    card("ORG:Bakery;Sales", "TEL;VALUE=uri:tel:555-0100"): "with a contact card for Bakery. "
    "Phone 5 5 5, 0 1 0 0.",
    "MECARD:NOTE:x;N:Lee,Sam;;": "with a contact card for Sam Lee.",
    event("DTSTART:20290105T190000Z"): "for an event: Choir, 5 January 2029 at 19:00 UTC.",
    event("DTSTART;TZID=America/New_York:20290105T090500"): "for an event: Choir, "
    "5 January 2029 at 9:05 in the morning, New York time.",
    event("DTSTART:20290105T230000", "DTEND:20290106T000000"): "for an event: Choir, "
    "5 January 2029 at 23:00, until 6 January 2029 at 0:00 in the morning.",
    event("DTSTART;VALUE=DATE:20290105", "DTEND;VALUE=DATE:20290106"): "for an event: Choir, "
    "5 January 2029, all day.",
    event("DTSTART:20290105", "DTEND:20290108", "STATUS:CANCELLED"): "for a cancelled event: "
    "Choir, 5 January 2029 to 7 January 2029.",
    event("DTSTART:20290230"): "for an event: Choir. I can't read its date.",
    "BEGIN:VCALENDAR\nBEGIN:VTIMEZONE\nDTSTART:19700329T010000\nEND:VTIMEZONE\n"
    + event("DTSTART:20290105", "RRULE:FREQ=WEEKLY", "LOCATION:Hall"): "for an event: Choir, "
    "5 January 2029, all day. It repeats. The place is Hall.",
    "M2LEE/SAM             EQRS789 OSLCPHXY 0042 031Y002A0007 103abc"
    "QRS789 CPHBCNXY 1200A031YGATE0008 100": "for a boarding pass: OSL to CPH, flight XY 42, "
    "seat 2 A. Then CPH to BCN, flight XY 1200A.",
    "https://example.org/01/04006381333931/10/K9?15=290105": f"{NUMBER} "
    "Best before 5 January 2029. Batch K9. It links to example.org.",
    "https://example.org/01/04006381333932?17=290105": "with a link to example.org.",
    "(01)04006381333931(3103)000250": f"{NUMBER} Net weight 0.25 kilograms.",
    "geo:-33.8570,-0.25;u=9": "for a place on a map: 33.857 degrees south, 0.25 degrees west.",
    "geo:0,0?q=Town+hall": "for a place on a map: Town hall.",
    "BCD\n002\n1\nSCT\n\nChoir\nDE00\nEUR12.50": "to pay 12.50 euros. It names the payee as Choir.",
    "upi://pay?pa=a@bank&pn=Tea%20stall": "for a payment. It names the payee as Tea stall.",
    MERCHANT: "to pay 12.50 Brazilian reals. It names the payee as Loja Azul.",
    "Table nine": "that says: Table nine.",
    "\x00\x01\x02a": "that holds data, not words.",
}


@pytest.mark.parametrize("value", EXAMPLES)
def test_what_a_code_holds(value):
    assert said(value) == EXAMPLES[value]


@pytest.mark.parametrize(
    "words",
    [
        "Begin: with the soup",
        "Tel: see the back",
        "Tel: 555 after six",
        "Sms: not here",
        "Mailto: the office",
        "Geo: rocks and maps",
        "Mecard: a format",
        "Wifi: ask at the bar",
        "Pass the salt",
        "The key is at the desk",
        "Pin this to the board",
        "Http: a protocol",
        "Key: red means danger, do not enter",
    ],
)
def test_words_that_only_look_like_a_format_stay_words(words):
    assert said(words) == f"that says: {words}."


def test_a_fault_in_gs1_is_owned_up_to_and_no_date_is_made_of_it():
    faulty = "Part of the code is faulty, and I left that out."
    assert said("010400638133393117281341", is_gs1=True) == f"{NUMBER} {faulty}"
    assert said(f"010400638133393110{'A' * 20}17280101", is_gs1=True) == f"{NUMBER} {faulty}"


@pytest.mark.parametrize(
    "template",
    [
        "wifi:p:{};s:Home;;",
        "Scan me WIFI:T:WPA;S:Home;P:{};;",
        "WIFI:S:Home P:{}",
        "WIFI:S:HomeP:{};;",
        "WIFI:S:Home\\;P:{};;",
        "WIFI:P:a;S:{};S:Home;;",
        "WIFI:S:{0};P:{0};;",
        "WIFI;S=Home;P={}",
        "WIFI%3AS%3AHome%3BP%3A{}",
        "S:Home;T:WPA;P:{};;",
        "WiFi: Home / {}",
        "WIFI:Home:{}",
        "WIFI: Home {}",
        "User: me P: {}",
        "Wi-Fi key is {}",
        "Network Home\nPassword\n{}",
        "{} is the password",
        "Use {} as the password: enjoy",
        "pw={}",
        "Pass\u200bword: {}",
        "Passwort {}",
        '{{"user": "me", "db_password": "{}"}}',
        "ftp://me:{}@example.org",
        "https://me:a@{}/b@example.org",
        "me:{}@example.org",
        "Go to https://me:{}@example.org now",
        "Set up otpauth://totp/me?secret={}",
        "-----BEGIN PRIVATE KEY-----\n{}",
        "{}0123456789abcdef0123456789",
        "{} able acid also army atom aunt away axis baby ball base",
        "SMSTO:555:PIN: {}",
        "mailto:a@example.org?subject=password%20{}",
        "MECARD:N:Password: a,{};;",
        event("LOCATION:Hall, door code {}"),
    ],
)
def test_a_secret_is_mentioned_and_never_said(template):
    words = said(template.format("zebra")).lower()
    assert "zebra" not in words
    assert re.search("password|secret", words)


@pytest.mark.parametrize("text", ["Key safe 4821", "4821 is the code for the gate", "Passwrd 4821"])
def test_a_locks_digits_are_never_said(text):
    assert not re.search(r"\d", said(text))


@seeded
@given(st.text(max_size=12), st.permutations(["S:Home", "T:WPA", "P:{}", "H:true"]))
def test_a_wifi_password_changes_nothing_that_is_said(password, fields):
    escaped = re.sub(r'([\\;,:"])', r"\\\1", f"zebra{password}zebra")
    assert "zebra" not in said(f"WIFI:{';'.join(fields).format(escaped)};;")


@seeded
@given(st.from_regex(r"\+?[0-9]{3,5}((-|\.|%20)[0-9]{1,4}){0,3}", fullmatch=True))
def test_no_digit_of_a_phone_number_is_lost_or_added(number):
    words = said(f"tel:{number}")
    assert re.sub(r"\D", "", words) == re.sub(r"%20|\D", "", number)
    assert ("plus" in words) == ("+" in number)


@pytest.mark.parametrize(
    "template",
    ["{}", "WIFI:S:{};;", "SMSTO:555:{}", card("FN:{}"), event("LOCATION:{}"), "geo:0,0?q={}"],
)
@pytest.mark.parametrize("piece", ["long ", "x"])
def test_a_long_value_is_cut_and_says_so(template, piece):
    words = said(template.format(piece * 900))
    assert len(words) < 420
    assert "too long to say" in words


def test_a_long_site_keeps_the_end_that_says_whose_it_is():
    assert said(f"https://bank.example.{'a.' * 60}evil.example").endswith("a.evil.example.")


@settings(seeded, max_examples=600)
@given(st.sampled_from(list(EXAMPLES)), st.data(), st.booleans())
def test_any_damage_still_gives_short_printable_words(value, data, is_gs1):
    start = data.draw(st.integers(0, len(value)))
    end = start + data.draw(st.integers(0, 3))
    piece = data.draw(st.text(max_size=4) | st.text("019:;,=%@/\\\n\x1b\x1d", max_size=4))
    damaged = value[:start] + piece * data.draw(st.sampled_from([1, 300])) + value[end:]
    words = said(damaged, is_gs1=is_gs1)
    assert words.isprintable()
    assert len(words) < 2500


def test_the_parsers_libraries_load_only_when_needed():
    check = "import sys, assistant.cli.commands; assert not {'biip', 'vobject'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", check], check=True)
