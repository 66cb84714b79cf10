"""Run a task on each picture that was named."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from assistant.cli.console import Console
from assistant.config import Settings
from assistant.engine.assistant import Assistant
from assistant.engine.result import result_of
from assistant.errors import PictureError
from assistant.findings import Audible, Finding, Remark, Silent
from assistant.language import document
from assistant.language.english import status
from assistant.language.english.sentences import spoken
from assistant.progress import Progress
from assistant.sources import desktop
from assistant.sources.pictures import MAX_BYTES, Source
from assistant.store import documents
from assistant.tasks import TASKS
from assistant.tasks.task import Command


def run_task(options: Namespace, settings: Settings, console: Console) -> None:
    assistant, task = Assistant(settings, progress=console.progress), TASKS[options.command]
    arguments = {switch.keyword: getattr(options, switch.keyword) for switch in task.switches}
    if task.words:
        arguments[task.words.keyword] = " ".join(options.words)
    said: list[Audible] = []
    for source in options.pictures or ["screen" if options.screen else "clipboard"]:
        name = "Standard input" if source == "-" else Path(source).name or source
        heading = [Remark(f"{name}:")] if len(options.pictures) > 1 else []
        found: list[Finding] = []
        sentences = []
        try:
            command, picture = Command(task.name, arguments), _picture(source, options)
            for finding in filter(None, assistant.findings(command, picture)):
                found.append(finding)
                if not isinstance(finding, Silent):
                    sentences.append(spoken(finding))
                    for sentence in (*map(spoken, heading), sentences[-1]):
                        console.say(sentence)
                    said += [*heading, finding]
                    heading = []
            console.record(replace(result_of(found, sentences), source=source).as_json())
        except PictureError as error:
            console.record({"source": source, "error": str(error)})
            console.fail(f"{name}: {error}" if options.pictures else str(error))
            said += [Remark(f"{name}: {error}")] * (len(options.pictures) > 1)
    if said:
        _keep(said, options, console)


def _picture(source: str, options: Namespace) -> Source:
    if not options.pictures:
        return desktop.screen() if options.screen else desktop.clipboard()
    return sys.stdin.buffer.read(MAX_BYTES + 1) if source == "-" else source


def _keep(said: list[Audible], options: Namespace, console: Console) -> None:
    if file := options.save:
        write = document.as_text if file.suffix.lower() == ".txt" else document.as_html
        console.progress(Progress(status.kept(str(documents.save(file, write(said))))))
    if options.copy:
        documents.copy(document.as_text(said))
        console.progress(Progress(status.kept("")))
