"""Settings: their defaults, their limits, and the file that they are read from."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from dataclasses import MISSING, Field, dataclass, field, fields
from pathlib import Path
from typing import Any

import platformdirs

from assistant.errors import SettingsError, reason

_ROOT = Path(__file__).resolve().parents[1]
CHECKOUT = _ROOT if (_ROOT / "export" / "assistant_export").is_dir() else None
USER_FOLDERS = platformdirs.PlatformDirs("assistant", appauthor=False)


VOICES = ("piper", "espeak", "pyttsx3", "gtts")
WORDS_PER_MINUTE_LIMITS = (80, 500)
ACTIONS = (
    *("describe", "read", "scan", "repeat", "stop", "resume", "next", "previous", "spell"),
    *("detail", "colour", "light", "faster", "slower", "mode", "status", "help"),
)
_HEADSET_KEYS = {"describe": "KEY_PLAYPAUSE", "read": "KEY_NEXTSONG", "stop": "KEY_PREVIOUSSONG"}


def _setting(default: Any, **rules: Any) -> Any:
    """Rules: `limits`, `step`, `choices`, and `path`, which is "always" or "if it exists"."""
    return field(default=default, metadata=rules)


class _Section:
    """Checks its values when it is made, from a file or from Python alike."""

    def __post_init__(self: Any) -> None:
        for spec in fields(self):
            object.__setattr__(self, spec.name, _checked(spec, getattr(self, spec.name)))


@dataclass(frozen=True)
class ModelSettings(_Section):
    name: str = _setting("smolvlm-500m", path="if it exists")
    folder: str = _setting("", path="always")
    beams: int = _setting(3, limits=(1, 8))
    threads: int = _setting(0, limits=(0, 256))
    provider: str = "cpu"

    @property
    def home(self) -> Path:
        if self.folder:
            return Path(self.folder)
        return CHECKOUT / "exported_models" if CHECKOUT else USER_FOLDERS.user_data_path / "models"


@dataclass(frozen=True)
class TextSettings(_Section):
    engine: str = _setting("rapidocr", choices=("rapidocr", "tesseract"))
    scripts: tuple[str, ...] = _setting(
        ("latin",), choices=("latin", "greek", "chinese", "japanese")
    )
    tesseract_language: str = "eng"


@dataclass(frozen=True)
class SpeechSettings(_Section):
    voice: str = _setting("piper", choices=VOICES)
    words_per_minute: int = _setting(175, limits=WORDS_PER_MINUTE_LIMITS)
    volume_percent: int = _setting(100, limits=(5, 100))
    device: str = ""
    piper_model: str = _setting("", path="always")


@dataclass(frozen=True)
class CameraSettings(_Section):
    source: str = _setting("0", path="if it exists")
    rotate_degrees: int = _setting(0, limits=(0, 270), step=90)
    mirrored: bool = False


@dataclass(frozen=True)
class LiveSettings(_Section):
    pace_s: int = _setting(5, limits=(1, 600))
    seek_s: int = _setting(12, limits=(0, 600))


@dataclass(frozen=True)
class ControlSettings(_Section):
    buttons: dict[str, str] = field(default_factory=dict)
    key_device: str = ""
    keys: dict[str, str] = field(default_factory=_HEADSET_KEYS.copy)


@dataclass(frozen=True)
class ServerSettings(_Section):
    port: int = _setting(8765, limits=(0, 65535))
    hosts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    model: ModelSettings = field(default_factory=ModelSettings)
    text: TextSettings = field(default_factory=TextSettings)
    speech: SpeechSettings = field(default_factory=SpeechSettings)
    camera: CameraSettings = field(default_factory=CameraSettings)
    live: LiveSettings = field(default_factory=LiveSettings)
    controls: ControlSettings = field(default_factory=ControlSettings)
    server: ServerSettings = field(default_factory=ServerSettings)


def settings_file() -> Path:
    """Never one in the current folder: a stray file must not turn on a cloud voice."""
    if CHECKOUT and (CHECKOUT / "config.toml").exists():
        return CHECKOUT / "config.toml"
    return USER_FOLDERS.user_config_path / "config.toml"


def load_settings(file: str | Path | None = None) -> Settings:
    if file is None and not settings_file().exists():
        return Settings()
    path = settings_file() if file is None else Path(file).expanduser()
    try:
        text = path.read_text(encoding="utf-8-sig")
        tables = tomllib.loads(text)
    except OSError as error:
        raise SettingsError(f"Cannot open the settings file {path}: {reason(error)}.") from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(
            f"{path} cannot be read: {error}. Write each setting once, as name = value. Put words "
            "in straight quotes, and a Windows path in single quotes."
        ) from error
    return _Reader(path, text).settings(tables)


def suggestion(word: str, choices: Iterable[str]) -> str:
    options = list(choices)
    nearest = difflib.get_close_matches(word.lower(), options, n=1, cutoff=0.5)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(options)}."


def _checked(spec: Field[Any], value: Any) -> Any:
    if isinstance(spec.default, bool):
        if str(value).lower() not in ("true", "false"):
            raise SettingsError(f"{spec.name} must be true or false, not {value}.")
        return str(value).lower() == "true"
    if spec.default is MISSING:
        return _checked_actions(spec, value)
    if isinstance(spec.default, int):
        low, high = spec.metadata["limits"]
        digits = re.fullmatch(r"(\d{1,9})(\.0)?", str(value).strip())
        if not digits or not low <= int(digits[1]) <= high:
            raise SettingsError(
                f"{spec.name} must be a whole number from {low} to {high}, not {value}."
            )
        if int(digits[1]) % (step := spec.metadata.get("step", 1)):
            raise SettingsError(f"{spec.name} must be a multiple of {step}, not {value}.")
        return int(digits[1])
    if isinstance(spec.default, tuple):
        values = value if isinstance(value, list | tuple) else [value]
        return tuple(_checked_word(spec, each) for each in values) or spec.default
    return _checked_word(spec, value)


def _checked_actions(spec: Field[Any], value: Any) -> dict[str, str]:
    if not isinstance(value, dict):
        raise SettingsError(f"{spec.name} must be written as {{ describe = ..., stop = ... }}.")
    for action in value:
        if action not in ACTIONS:
            raise SettingsError(
                f"there is no action called {action}. {suggestion(action, ACTIONS)}"
            )
    return {action: _checked_word(spec, control) for action, control in value.items()}


def _checked_word(spec: Field[Any], value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Path):
        raise SettingsError(f"{spec.name} must be text in quotes, not {value}.")
    word, choices = str(value).strip(), spec.metadata.get("choices")
    if choices and word.lower() not in choices:
        raise SettingsError(f"{spec.name} cannot be {word!r}. {suggestion(word, choices)}")
    return word.lower() if choices else word


class _Reader:
    """Turns parsed tables into Settings, and says on which line a fault is."""

    def __init__(self, path: Path, text: str) -> None:
        self._path, self._lines = path, text.split("\n")
        self._sections = {name: type(section) for name, section in vars(Settings()).items()}
        self._homes = {f.name: name for name, kind in self._sections.items() for f in fields(kind)}

    def settings(self, tables: dict[str, Any]) -> Settings:
        sections = {}
        for name, table in tables.items():
            if not isinstance(table, dict):
                raise self._unknown_key(None, name)
            if name not in self._sections:
                advice = suggestion(name, self._sections)
                raise self._fault(None, name, f"there is no section called {name}. {advice}")
            values = {key: self._value(name, key, value) for key, value in table.items()}
            sections[name] = self._sections[name](**values)
        return Settings(**sections)

    def _value(self, section: str, key: str, value: Any) -> Any:
        spec = next((f for f in fields(self._sections[section]) if f.name == key), None)
        if spec is None:
            raise self._unknown_key(section, key)
        try:
            value = _checked(spec, value)
        except SettingsError as error:
            raise self._fault(section, key, str(error)) from None
        if value and "path" in spec.metadata:
            path = self._path.resolve().parent / Path(value).expanduser()
            if spec.metadata["path"] == "always" or path.exists():
                return str(path)
        return value

    def _unknown_key(self, section: str | None, key: str) -> SettingsError:
        if key in self._homes:
            return self._fault(section, key, f"{key} belongs under the line [{self._homes[key]}].")
        word = {"rate": "words_per_minute", "speed": "words_per_minute"}.get(key, key)
        advice = suggestion(word, self._homes)
        return self._fault(section, key, f"there is no setting called {key}. {advice}")

    def _fault(self, section: str | None, key: str, problem: str) -> SettingsError:
        number = self._line_number(key, self._line_number(section, 1) if section else 1)
        return SettingsError(f"In {self._path}, line {number}: {problem}")

    def _line_number(self, name: str, start: int) -> int:
        pattern = re.compile(rf"""[^#]*?(?<![\w-]){re.escape(name)}["']?\s*[=\].]""")
        lines = enumerate(self._lines[start - 1 :], start)
        return next((number for number, line in lines if pattern.match(line)), start)
