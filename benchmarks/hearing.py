"""Spoken commands in noise, and spoken questions beside faster-whisper.

Usage: python benchmarks/hearing.py commands SPEECH
       python benchmarks/hearing.py questions VIZWIZ.jsonl --voice FILE.onnx... [--peer FOLDER]

commands: SPEECH/labels.jsonl gives each "file" and its "command". Its noises are mixed in at 10 dB.
questions: the last --count are spoken by Piper voices. One is understood if it is routed as its
text is. The peer is faster-whisper, greedy, on the same weights in int8, and takes turns with us.
"""

import argparse
import json
import re
import time
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path
from statistics import mean

import jiwer
import numpy as np

from assistant import Assistant, Ears, Settings
from assistant.config import SpeechSettings
from assistant.conversation.actions import action_name
from assistant.errors import RequestError
from assistant.language.english.questions import understood
from assistant.sources.sound import samples_of
from assistant.speech.speaker import as_wav
from assistant.speech.voices import open_voice

NOISE_DB = 10


def commands(ears: Ears, options: argparse.Namespace) -> None:
    rows = map(json.loads, (options.data / "labels.jsonl").read_text().splitlines())
    sounds = [(row, samples_of(options.data / row["file"])) for row in rows]
    noises = [samples for row, samples in sounds if "noise" in row["file"]]
    rng, counts = np.random.default_rng(0), Counter[str]()
    for row, clean in sounds:
        trials = [("quiet", clean)]
        for noise in noises if row["command"] else [noises[rng.integers(len(noises))]]:
            part = np.resize(np.roll(noise, rng.integers(len(noise))), len(clean))
            trials.append(
                ("noisy", clean + part * clean.std() / part.std() / 10 ** (NOISE_DB / 20))
            )
        for name, samples in trials:
            hearing = ears.hear(samples)
            is_right = hearing.command in ([row["command"]] if row["command"] else [None, "ask"])
            is_right &= not ("noise" in row["file"] and hearing.heard)
            counts[f"{name} {'command' if row['command'] else 'other'}: {is_right}"] += 1
            if not is_right:
                print(name, row["file"], hearing)
    print(dict(sorted(counts.items())))


def questions(ears: Ears, options: argparse.Namespace) -> None:
    judge, phrasebook = Assistant(Settings())._models.gate().chances, ears._models[1]

    def route(text: str) -> object:
        if (meant := phrasebook.meant(text)) and meant.command and meant.command.name != "ask":
            return action_name(meant.command)
        try:
            asked = understood(text, judge)
        except RequestError:
            return None
        return asked.kind, asked.declined, asked.look

    recognisers = {"ours": lambda samples: ears.hear(samples).heard}
    if options.peer:
        from faster_whisper import WhisperModel

        peer = WhisperModel(str(options.peer), "cpu", compute_type="int8")
        settings = {"language": "en", "beam_size": 1, "without_timestamps": True}
        recognisers["peer"] = lambda s: "".join(x.text for x in peer.transcribe(s, **settings)[0])
    voices = [
        open_voice("piper", Settings(speech=SpeechSettings(piper_model=str(file))), print)
        for file in options.voice
    ]
    texts = [json.loads(row)["question"] for row in options.data.read_text("utf-8").splitlines()]
    texts = texts[-options.count :]
    heard, times_s = defaultdict(list), defaultdict(list)
    for index, (text, voice) in enumerate(zip(texts, cycle(voices))):
        samples = samples_of(as_wav(voice, [text], SpeechSettings(), None))
        for name, recognise in recognisers.items():
            if name == "ours" or index < options.peer_count:
                start_s = time.perf_counter()
                heard[name].append(recognise(samples))
                times_s[name].append(time.perf_counter() - start_s)
    alike = [route(text) == route(ours) for text, ours in zip(texts, heard["ours"], strict=True)]
    print(f"{sum(alike)} of {len(alike)} understood as their text is")
    count = min(map(len, heard.values()))
    for name, own in heard.items():
        error = jiwer.wer(list(map(_plain, texts[:count])), list(map(_plain, own[:count])))
        mean_ms = 1000 * mean(times_s[name][1:count])
        print(f"{name}, on {count}: word error {error:.1%}, {mean_ms:.0f} ms")


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[\w']+", text.lower()))


def main() -> None:
    trials = {trial.__name__: trial for trial in (commands, questions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("data", type=Path)
    parser.add_argument("--voice", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--peer-count", type=int, default=60)
    options = parser.parse_args()
    trials[options.trial](Ears(Settings()), options)


if __name__ == "__main__":
    main()
