"""Free words, without the secrets in them. A secret has no known end, so the rest goes too."""

import re
import unicodedata
from urllib.parse import unquote

from assistant.vision.payloads.kinds import SecretKind, Text
from assistant.vision.payloads.links import with_sites_for_links

_SIGN_IN_SCHEME = r"(?<![a-z])(?:otpauth[\w-]*:|fido:/|dpp:\w:|x-hm:/|lpa:1\$|mt:[\w.-]{19})"
_NAMES_A_SECRET = (
    r"p[a@]ss[ _-]?(?:wo?r?[dt]|code|phrase|key)|p[/.]w\b|kennwort|wachtwoord|mot de passe"
    r"|contrase[nñ]a|l[oö]senord|salasana|hasło|şifre|пароль|密[码碼]|パスワード|비밀번호|पासवर्ड"
    r"|كلمة (?:المرور|السر)|(?<![a-z])(?:pwd|psk|senha|credentials)(?![a-z])"
    r"|(?:private|secret|api|access|network|security|recovery|shared|wi-?fi|wpa\d?|wep)[ _-]?key"
    r"|(?:door|access|entry|security|verification|recovery|backup|login|pin|alarm)[ _-]?code"
    r"|(?:seed|recovery) (?:phrase|words)"
)
# Everyday words too, so these count only when a value follows, and not a sentence.
_MAY_NAME_A_SECRET = (
    r"(?<![a-z])(?<!boarding )(?:pass|pw|pin|puk|otp|cvv|key|secret|token|login|clave|mdp)"
    r"(?: number)?(?!: (?:[a-z]+,? ){4})(?=[\"']?\s*[:=]|\d{4}|(?: is)?\W+(?=\S*\d)\S{4})"
)
_PASSWORD = re.compile(f"{_NAMES_A_SECRET}|{_MAY_NAME_A_SECRET}", re.IGNORECASE)
_USER_AND_PASSWORD = re.compile(r"(?<![\w.-])(?!e-?mail:|mailto:)[\w.-]+:[^\s@]+@|://\S*:[^/]*@")
# In either order, and with any words between: "4821 is the code for the side door".
_LOCK = re.compile(
    r"(?i)\b(?<!post )(?<!zip )(?:code|combination|alarm|key ?safe|\w*lock|cv[cv])\b"
)
_LOCK_DIGITS = re.compile(
    r"(?<![\w.,:/-])(?<!\d )(?:\d{3,8}|\d\d(?:-\d\d){2,3})(?![\w:/-]|[.,]\d| \d)"
)
_ACCOUNT = re.compile(r"(?i)(?<![a-z])(?:(?:wi[ -]?fi|wlan|ssid|wpa)(?![a-z])|user(?: ?name)?:)")
_UNLIKE_PROSE = re.compile(
    r"(?i)[^\W\d]\d|\d{5}|[/|;]|:[^\s\d]|:\s*\S+\s+\S+$|\b(?:key|pass|pw?|code)\b"
)
_UNBROKEN = re.compile(r"[A-Za-z0-9+/=_]{24,}")
_JOINING_WORDS = frozenset(("the", "and", "for", "with", "your", "are", "not", "was"))


def sign_in_secret(value: str) -> Text | None:
    """Set-up codes for authenticators, passkeys, SIMs and home devices are secret throughout."""
    return Text(withheld="sign-in") if re.match(f"(?i){_SIGN_IN_SCHEME}", value) else None


def free_text(value: str) -> Text:
    # Invisible characters could split a telltale word.
    visible = "".join(c for c in value if unicodedata.category(c) != "Cf").strip()
    words = with_sites_for_links(visible)
    if _USER_AND_PASSWORD.search(visible):
        return Text(withheld="password")
    if re.search(f"(?i){_SIGN_IN_SCHEME}", visible):
        return Text(withheld="sign-in")
    if secret := _secret_in(words):
        before = _before_label(words)
        return Text("" if _secret_in(before) else before, secret)
    return Text(words if any(map(str.isalnum, words)) else "")


def names_a_password(words: str) -> bool:
    return bool(_PASSWORD.search(unicodedata.normalize("NFKC", unquote(words))))


def _secret_in(words: str) -> SecretKind | None:
    if names_a_password(words):
        return "password"
    if _LOCK.search(words) and _LOCK_DIGITS.search(words):
        return "password"
    # Beside a network's or a user's name, a password often has no label.
    if _ACCOUNT.search(words) and _UNLIKE_PROSE.search(words):
        return "password"
    has_key = any(not (run.isalpha() or run.isdecimal()) for run in _UNBROKEN.findall(words))
    return "key" if has_key or _is_recovery_phrase(words.split()) else None


def _before_label(words: str) -> str:
    """What precedes "Password: x". In any other wording, the secret may come first."""
    label = _PASSWORD.search(words)
    if not label or not re.match(r"\s*[:=]\s*\S", words[label.end() :]):
        return ""
    before = re.sub(r"\S+$", "", words[: label.start()]).strip()
    leads_up_to_it = re.search(r"(?i)\b(?:is|as)(?: \w+){0,2}$", before)
    return before if any(map(str.isalnum, before)) and not leads_up_to_it else ""


def _is_recovery_phrase(words: list[str]) -> bool:
    """A wallet's: so many short words, with no grammar to join them."""
    return (
        len(words) in (12, 18, 24)
        and all(re.fullmatch("[a-z]{3,8}", word) for word in words)
        and _JOINING_WORDS.isdisjoint(words)
    )
