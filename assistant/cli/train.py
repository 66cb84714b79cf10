"""`assistant train`."""

from argparse import Namespace
from importlib.util import find_spec

from assistant.cli.console import Console
from assistant.errors import AssistantError

NEEDED = ("torch", "timm", "pytorchcv", "onnxscript", "matplotlib")


def train_model(options: Namespace, console: Console) -> None:
    if missing := [name for name in NEEDED if not find_spec(name)]:
        raise AssistantError(f"Training needs more packages. Run: pip install {' '.join(missing)}")
    from assistant_training.papers.train import Plan, train

    plan = Plan(
        options.system,
        options.data.expanduser(),
        options.out.expanduser().resolve(),
        encoder=options.encoder,
        epochs=options.epochs,
        limit=options.limit,
        train_percent=int(options.split[:2]) if options.split != "official" else None,
        trials=options.trials,
        seed=options.seed,
        cache=options.cache and options.cache.expanduser(),
    )
    for sentence in train(plan, console.progress):
        console.say(sentence)
