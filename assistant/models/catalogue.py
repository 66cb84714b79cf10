"""The models that can be fetched by name, pinned by SHA-256."""

from dataclasses import dataclass

from assistant.models.files import HubFile

# Raise it when an export would give users a better bundle, so that theirs is rebuilt.
RECIPE = 2


@dataclass(frozen=True)
class Checkpoint:
    name: str
    config: HubFile
    weights: HubFile
    tokenizer: HubFile
    licence: str = "Apache-2.0"

    @property
    def files(self) -> tuple[HubFile, ...]:
        return self.config, self.weights, self.tokenizer


def _smolvlm(size: str, config: tuple[int, str], weights: tuple[int, str]) -> Checkpoint:
    repository = f"HuggingFaceTB/SmolVLM-{size}-Instruct"
    tokenizer = 3548256, "5ece781dc8d2b2f3e2f289ca0ae50b17cfc27dd27bfe7971bb8241e0b964331a"
    return Checkpoint(
        f"smolvlm-{size.lower()}",
        HubFile(repository, "config.json", *config),
        HubFile(repository, "model.safetensors", *weights),
        HubFile(repository, "tokenizer.json", *tokenizer),
    )


CHECKPOINTS = (
    _smolvlm(
        "500M",
        (7339, "daacbbca6af3c34e50466c72aed2df4553a08084f6a0551d4ae420a241cb66c6"),
        (1015025832, "d05b567eeaf534e83d375551f068ed57b5f52d37c657197f644af5ef9db091a2"),
    ),
    _smolvlm(
        "256M",
        (7353, "b70fb4bfde88df9eeebc9d8ff523733b8bf70d6c9b06c610325960e06ae9db52"),
        (513028808, "74dea5904032e5ae99a2e0eef5179e6ac0f1dedc3ab0c7c2a5d4d387c843203e"),
    ),
)

_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCE_MODEL = Checkpoint(
    "all-minilm-l6-v2",
    HubFile(
        _MINILM,
        "config.json",
        612,
        "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
    ),
    HubFile(
        _MINILM,
        "model.safetensors",
        90868376,
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    ),
    HubFile(
        _MINILM,
        "tokenizer.json",
        466247,
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    ),
)

_ROBERTA = "deepset/tinyroberta-squad2"
READING_MODEL = Checkpoint(
    "tinyroberta-squad2",
    HubFile(
        _ROBERTA,
        "config.json",
        835,
        "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67",
    ),
    HubFile(
        _ROBERTA,
        "model.safetensors",
        326133904,
        "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
    ),
    HubFile(
        _ROBERTA,
        "tokenizer.json",
        1355881,
        "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
    ),
    "CC-BY-4.0",
)


def _whisper(size: str, config: tuple[int, str], weights: tuple[int, str]) -> Checkpoint:
    repository = f"openai/whisper-{size}"
    tokenizer = 2480466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"
    return Checkpoint(
        f"whisper-{size}",
        HubFile(repository, "config.json", *config),
        HubFile(repository, "model.safetensors", *weights),
        HubFile(repository, "tokenizer.json", *tokenizer),
    )


WHISPERS = {
    "tiny": _whisper(
        "tiny",
        (1983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
        (151061672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
    ),
    "base": _whisper(
        "base",
        (1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
        (290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
    ),
    "small": _whisper(
        "small",
        (1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
        (966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
    ),
}

_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PIPER_VOICE = (
    HubFile(
        "rhasspy/piper-voices",
        _VOICE,
        63531379,
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    ),
    HubFile(
        "rhasspy/piper-voices",
        f"{_VOICE}.json",
        4972,
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
)


def find_checkpoint(name: str) -> Checkpoint | None:
    """By our name, the hub's, or just the size: smolvlm-256m, SmolVLM-256M-Instruct, 256M."""
    short = name.lower().removeprefix("huggingfacetb/").removesuffix("-instruct")
    return next((c for c in CHECKPOINTS if c.name in (short, f"smolvlm-{short}")), None)
