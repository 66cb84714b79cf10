"""Run a command that has been parsed."""

from argparse import Namespace
from dataclasses import replace

from assistant.cli.console import Console
from assistant.config import Settings, load_settings
from assistant.conversation.actions import ACTIONS
from assistant.errors import AssistantError, SettingsError


def start(options: Namespace, console: Console) -> Settings:
    """Read the settings and find a voice. A fault in the settings is spoken with the default."""
    try:
        settings = load_settings(options.config, actions=ACTIONS)
    except SettingsError:
        if options.speak:
            console.try_speech(Settings())
        raise
    if options.server and options.command not in (None, "pair"):
        raise SettingsError("The option --server is for the live loop, and for pair.")
    if options.model:
        settings = replace(settings, model=replace(settings.model, name=options.model))
    if options.camera:
        settings = replace(settings, camera=replace(settings.camera, source=options.camera))
    if options.microphone:
        hearing = replace(settings.hearing, microphone=options.microphone)
        settings = replace(settings, hearing=hearing)
    if options.port is not None:
        settings = replace(settings, server=replace(settings.server, port=options.port))
    if options.command == "doctor" and options.speak:
        console.try_speech(settings)
    else:
        console.start_speech(
            settings, aloud=options.speak, wav=options.audio_out, is_live=not options.command
        )
    return settings


def run(options: Namespace, settings: Settings, console: Console) -> int:
    # Each command imports only what it needs.
    if options.command == "doctor":
        from assistant.cli.doctor import examine

        return examine(settings, options.config, console)
    if options.command == "export":
        from assistant.cli.export import export_model

        export_model(options, settings, console)
    elif options.command == "hear":
        from assistant.cli.hear import hear

        hear(options, settings, console)
    elif options.command == "train":
        from assistant.cli.train import train_model

        train_model(options, console)
    elif options.command == "evaluate":
        _evaluate(options, settings, console)
    else:
        from assistant.cli.pictures import run_task

        run_task(options, settings, console)
    return 0


def _evaluate(options: Namespace, settings: Settings, console: Console) -> None:
    try:
        from assistant_training.evaluate import evaluate
    except ModuleNotFoundError as error:
        raise AssistantError(
            "Scoring needs one more package. Run: pip install pycocoevalcap"
        ) from error
    from assistant.engine.assistant import Assistant
    from assistant_training.datasets import load_examples

    examples = load_examples(options.data, options.split)[options.skip :][: options.limit]
    assistant = Assistant(settings, progress=console.progress)
    evaluation = evaluate(assistant, examples, options.report, console.progress)
    for picture, error_message in evaluation.failures.items():
        console.fail(f"{picture}: {error_message}")
    console.record(evaluation.figures | {"report": str(options.report)})
    for sentence in (*evaluation.summary(), f"The report is in {options.report}."):
        console.say(sentence)
