"""Settings: their defaults, their limits, and the file that they are read from."""

import difflib
import re
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
import platformdirs
from msgspec import Meta, inspect

from assistant.errors import SettingsError, reason

_ROOT = Path(__file__).resolve().parents[1]
CHECKOUT = _ROOT if (_ROOT / "export" / "assistant_export").is_dir() else None
USER_FOLDERS = platformdirs.PlatformDirs("assistant", appauthor=False)

Mode = Literal["continuous", "text", "on-demand"]
MODES: tuple[Mode, ...] = get_args(Mode)
VoiceName = Literal["piper", "espeak", "pyttsx3", "gtts"]
VOICES: tuple[VoiceName, ...] = get_args(VoiceName)
SLOWEST_WORDS_PER_MINUTE, FASTEST_WORDS_PER_MINUTE = 80, 500
Pace = Annotated[int, Meta(ge=SLOWEST_WORDS_PER_MINUTE, le=FASTEST_WORDS_PER_MINUTE)]
_HEADSET_KEYS = {"describe": "KEY_PLAYPAUSE", "read": "KEY_NEXTSONG", "stop": "KEY_PREVIOUSSONG"}
# These count from the settings file's folder.
_PATHS, _PATHS_IF_THEY_EXIST = ("folder", "piper_model"), ("name", "source", "microphone")


class _Section:
    """Checks its values when it is made, from a file or from Python alike."""

    def __post_init__(self: Any) -> None:
        for spec in fields(self):
            object.__setattr__(self, spec.name, _checked(spec, getattr(self, spec.name)))


@dataclass(frozen=True)
class ModelSettings(_Section):
    name: str = "smolvlm-500m"
    folder: str = ""
    beams: Annotated[int, Meta(ge=1, le=8)] = 3
    threads: Annotated[int, Meta(ge=0, le=256)] = 0
    provider: str = "cpu"
    memory_mb: Annotated[int, Meta(ge=0, le=1_000_000)] = 1200

    @property
    def home(self) -> Path:
        if self.folder:
            return Path(self.folder)
        return CHECKOUT / "exported_models" if CHECKOUT else USER_FOLDERS.user_data_path / "models"


@dataclass(frozen=True)
class TextSettings(_Section):
    engine: Literal["rapidocr", "tesseract"] = "rapidocr"
    scripts: tuple[Literal["latin", "greek", "chinese", "japanese"], ...] = ("latin",)
    tesseract_language: str = "eng"


@dataclass(frozen=True)
class SpeechSettings(_Section):
    voice: VoiceName = "piper"
    words_per_minute: Pace = 175
    volume_percent: Annotated[int, Meta(ge=5, le=100)] = 100
    device: str = ""
    piper_model: str = ""
    languages: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class HearingSettings(_Section):
    whisper: Literal["tiny", "base", "small"] = "base"
    microphone: str = ""


@dataclass(frozen=True)
class CameraSettings(_Section):
    source: str = "0"
    rotate_degrees: Annotated[int, Meta(ge=0, le=270, multiple_of=90)] = 0
    mirrored: bool = False


@dataclass(frozen=True)
class LiveSettings(_Section):
    pace_s: Annotated[int, Meta(ge=1, le=600)] = 5
    seek_s: Annotated[int, Meta(ge=0, le=600)] = 12


@dataclass(frozen=True)
class ControlSettings(_Section):
    buttons: dict[str, str] = field(default_factory=dict)
    key_device: str = ""
    keys: dict[str, str] = field(default_factory=_HEADSET_KEYS.copy)


@dataclass(frozen=True)
class ServerSettings(_Section):
    port: Annotated[int, Meta(ge=0, le=65535)] = 8765
    hosts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    model: ModelSettings = field(default_factory=ModelSettings)
    text: TextSettings = field(default_factory=TextSettings)
    speech: SpeechSettings = field(default_factory=SpeechSettings)
    hearing: HearingSettings = field(default_factory=HearingSettings)
    camera: CameraSettings = field(default_factory=CameraSettings)
    live: LiveSettings = field(default_factory=LiveSettings)
    controls: ControlSettings = field(default_factory=ControlSettings)
    server: ServerSettings = field(default_factory=ServerSettings)


def settings_file() -> Path:
    """Never one in the current folder: a stray file must not turn on a cloud voice."""
    if CHECKOUT and (CHECKOUT / "config.toml").exists():
        return CHECKOUT / "config.toml"
    return USER_FOLDERS.user_config_path / "config.toml"


def load_settings(file: str | Path | None = None, *, actions: Collection[str] = ()) -> Settings:
    """`actions` are the names that a control may have, if they are to be checked."""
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
    return _Reader(path, text, actions).settings(tables)


def suggestion(word: str, choices: Iterable[str]) -> str:
    options = list(choices)
    nearest = difflib.get_close_matches(word.lower(), options, n=1, cutoff=0.5)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(options)}."


def _checked(spec: Field[Any], value: Any) -> Any:
    kind = inspect.type_info(spec.type)
    value = _tidied(kind, value)
    try:
        checked = msgspec.convert(value, spec.type, strict=False)
    except msgspec.ValidationError:
        raise SettingsError(f"{spec.name} {_requirement(kind, value)}") from None
    return spec.default if checked == () else checked


def _tidied(kind: inspect.Type, value: Any) -> Any:
    """As people type it: with stray spaces or capitals, no quotes, or no brackets."""
    match kind, value:
        case inspect.VarTupleType(item_type=item), list() | tuple():
            return [_tidied(item, each) for each in value]
        case inspect.VarTupleType(item_type=item), _:
            return [_tidied(item, value)]
        case inspect.DictType(value_type=item), dict():
            return {key: _tidied(item, each) for key, each in value.items()}
        case inspect.StrType(), str() | int() | Path() if not isinstance(value, bool):
            return str(value).strip()
        case _, str():
            return value.strip().lower()
    return value


def _requirement(kind: inspect.Type, value: Any) -> str:
    match kind:
        case inspect.BoolType():
            return f"must be true or false, not {value}."
        case inspect.IntType(ge=low, le=high, multiple_of=step):
            number = f"a multiple of {step}" if step else "a whole number"
            return f"must be {number} from {low} to {high}, not {value}."
        case inspect.LiteralType(values=choices):
            return f"cannot be {value!r}. {suggestion(str(value), map(str, choices))}"
        case inspect.VarTupleType(item_type=inspect.LiteralType(values=choices) as item):
            return _requirement(item, next(each for each in value if each not in choices))
        case inspect.DictType():
            return "must be written as { name = value, name = value }."
    return f"must be text in quotes, not {value}."


class _Reader:
    """Turns parsed tables into Settings, and says on which line a fault is."""

    def __init__(self, path: Path, text: str, actions: Collection[str]) -> None:
        self._path, self._lines, self._actions = path, text.split("\n"), actions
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
        for action in (
            value if section == "controls" and isinstance(value, dict) and self._actions else ()
        ):
            if action not in self._actions:
                advice = suggestion(action, self._actions)
                raise self._fault(section, key, f"there is no action called {action}. {advice}")
        if key == "languages":
            return {code.lower(): str(self._beside(file)) for code, file in value.items()}
        if value and key in _PATHS + _PATHS_IF_THEY_EXIST:
            path = self._beside(value)
            if key in _PATHS or path.exists():
                return str(path)
        return value

    def _beside(self, name: str) -> Path:
        return self._path.resolve().parent / Path(name).expanduser()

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
