import hashlib
import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import onnx
import pytest
from safetensors.numpy import load_file, save_file

from assistant import Assistant, Settings
from assistant.config import ModelSettings
from assistant.errors import ModelError
from assistant.models.bundle import open_bundle
from assistant.models.catalogue import CHECKPOINTS, RECIPE
from assistant.models.files import HubFile, checksums, fetch
from assistant.models.prompt import Prompt
from assistant.vision.caption import Captioner
from assistant.vision.continuations import START
from assistant.vision.resize import resized
from assistant_export.exporter import export
from assistant_export.prompting import AFTER, BEFORE, TUNED_PROMPTS
from assistant_export.weights import Weights
from support import COMMAND, SAMPLES, eventually, photo, run, serving


def ignore(*_):
    pass


@pytest.fixture(scope="module")
def exact(small_checkpoint, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exact")
    export(small_checkpoint, folder / "bundle", ignore, int8=False, tuned=False)
    yield Captioner(open_bundle(folder / "bundle"), beams=1)
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def home(small_checkpoint, tmp_path_factory):
    """A models folder, filled by two first runs at once."""
    folder = tmp_path_factory.mktemp("home")
    (folder / "c.toml").write_text("[model]\nname = '256M'\nfolder = '.'")
    command = [
        *COMMAND,
        "describe",
        "--no-text",
        SAMPLES / "cat.jpg",
        "--config",
        folder / "c.toml",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    children = [subprocess.Popen(command, **pipes) for _ in range(2)]
    outputs = [child.communicate()[0] for child in children]
    yield folder, outputs
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def shallow_checkpoint(small_checkpoint, tmp_path_factory):
    """One layer of each tower, as a user's own checkpoint that exports quickly."""
    from safetensors import safe_open

    folder, weights = tmp_path_factory.mktemp("shallow"), Weights(small_checkpoint)
    with safe_open(weights.file, "numpy") as file:
        names = [n for n in file.keys() if ".layers." not in n or ".layers.0." in n]  # noqa: SIM118
        save_file({name: file.get_tensor(name) for name in names}, folder / "model.safetensors")
    config = json.loads((small_checkpoint / "config.json").read_text())
    config["text_config"]["num_hidden_layers"] = config["vision_config"]["num_hidden_layers"] = 1
    (folder / "config.json").write_text(json.dumps(config))
    shutil.copy(weights.tokenizer_file, folder)
    return folder


def test_float32_gives_the_tokens_of_transformers(exact, small_checkpoint):
    import torch
    from transformers import AutoModelForImageTextToText

    model = AutoModelForImageTextToText.from_pretrained(small_checkpoint, dtype=torch.float32)
    prompt = exact.tokenizer.encode(BEFORE + "<image>" * 64 + AFTER, add_special_tokens=False).ids
    for name in ("coffee", "cat", "rocket"):
        square = resized(photo(name), 512, 512)
        ours = list(exact.write(exact.look(square), ignore).tokens)
        theirs = model.generate(
            input_ids=torch.tensor([prompt]),
            pixel_values=(torch.tensor(square).permute(2, 0, 1) / 127.5 - 1)[None, None],
            max_new_tokens=len(ours),
            do_sample=False,
        )
        assert len(ours) >= 4
        assert ours == theirs[0, len(prompt) :].tolist()


def test_int8_stays_close_to_float32(exact, home):
    quantised = Captioner(open_bundle(home[0] / "smolvlm-256m"))
    ours, theirs = quantised.look(photo("coffee")), exact.look(photo("coffee"))
    cosines = (ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
    assert cosines.mean() > 0.98
    quantised.prompt = exact.prompt
    texts = exact.write(theirs, ignore).tokens
    assert score(quantised, theirs, texts) == pytest.approx(score(exact, theirs, texts), abs=0.5)


def score(captioner, features, tokens):
    """The log-probability of a text, read one token at a time with nothing beside it."""
    decoder, prompt = captioner.decoder, captioner.prompt
    decoder.continue_from(len(prompt.before), features)
    end = decoder.length - 1
    decoder.link(decoder.store(prompt.memory), end)
    logits, total = decoder.continue_from(decoder.length, prompt.after), 0
    for token in tokens:
        total += logits[token] - np.logaddexp.reduce(logits)
        logits = decoder.continue_from(decoder.length, decoder.embed([token]))
    return total


def test_beams_and_drafts_never_see_each_other(exact, home, monkeypatch):
    monkeypatch.setattr(exact, "_beams", 4)
    monkeypatch.setattr(exact, "prompt", Prompt.load(home[0] / "smolvlm-256m/prompt.safetensors"))
    features = exact.look(photo("coffee"))
    best = exact.write(features, ignore)
    assert score(exact, features, best.tokens) == pytest.approx(best.log_probability, abs=0.01)
    exact.prompt = replace(exact.prompt, habits=np.zeros((0, 3)))
    assert exact.write(features, ignore).tokens == best.tokens


def test_a_right_draft_saves_a_run(exact, monkeypatch):
    features, runs = exact.look(photo("cat")), []
    alone = exact.write(features, lambda: runs.append(1))
    habits = np.array([(START, alone.tokens[0], 1), (*alone.tokens[:2], 1)])
    monkeypatch.setattr(exact, "prompt", replace(exact.prompt, habits=habits))
    assert exact.write(features, lambda: runs.append(-1)).tokens == alone.tokens
    assert sum(runs) >= 2


def test_a_bundle_of_format_1_opens_unchanged(home, tmp_path):
    """Format 1 had no habits, and gave logits only for the last token of a chain."""
    folder = shutil.copytree(home[0] / "smolvlm-256m", tmp_path / "old")
    model = onnx.load(folder / "decoder.onnx", load_external_data=False)
    for added in [
        i for i in model.graph.input if i.name in ("positions", "attention_bias", "wanted")
    ]:
        model.graph.input.remove(added)
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.array([-1]), "last"))
    model.graph.output[-1].type.tensor_type.shape.dim[1].dim_value = 1
    for node in model.graph.node:
        node.input[:] = ["last" if name == "wanted" else name for name in node.input[:9]]
    onnx.save(model, folder / "decoder.onnx")
    arrays = load_file(folder / "prompt.safetensors")
    save_file({k: v for k, v in arrays.items() if k != "habits"}, folder / "prompt.safetensors")
    fields = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").unlink()
    fields |= {"format_version": 1, "recipe": 1, "checksums": checksums(folder)}
    (folder / "manifest.json").write_text(json.dumps(fields))
    assert "cat" in Assistant(Settings(), model=folder).describe(photo("cat"), text=False).caption
    open_bundle(folder).verify()
    shutil.rmtree(folder, ignore_errors=True)


def test_two_first_runs_export_once_and_both_answer(home):
    folder, outputs = home
    assert sum("Preparing the caption model" in output for output in outputs) == 1
    assert all("cat" in output.splitlines()[-1] for output in outputs)
    assert open_bundle(folder / "smolvlm-256m").manifest.prompt == "tuned"


@pytest.mark.parametrize("checkpoint", CHECKPOINTS, ids=lambda each: each.name)
def test_each_known_model_ships_a_tuned_prompt(checkpoint):
    assert list(TUNED_PROMPTS.glob(f"{checkpoint.weights.sha256[:16]}-*"))


def test_a_bundle_of_an_older_recipe_is_rebuilt(home):
    bundle = open_bundle(home[0] / "smolvlm-256m")
    replace(bundle.manifest, recipe=0).write(bundle.folder)
    settings = Settings(ModelSettings(name="smolvlm-256m", folder=str(home[0])))
    assert "cat" in Assistant(settings).describe(photo("cat"), text=False).caption
    assert open_bundle(bundle.folder).manifest.recipe == RECIPE


def test_damage_is_named_with_its_remedy(shallow_checkpoint, tmp_path):
    target = tmp_path / "bundle"
    export(shallow_checkpoint, target, ignore)
    assert open_bundle(target).manifest.prompt == "plain"
    with (target / "decoder.weights").open("r+b") as file:
        file.seek(100_000)
        file.write(b"rot")
    with pytest.raises(ModelError, match=r"decoder\.weights .* assistant export"):
        Captioner(open_bundle(target))
    replace(open_bundle(target).manifest, format_version=99).write(target)
    with pytest.raises(ModelError, match="newer release"):
        open_bundle(target)
    (target / "manifest.json").write_text("{")
    with pytest.raises(ModelError, match=r"manifest\.json"):
        open_bundle(target)


def test_a_kill_leaves_no_bundle_and_the_next_export_works(shallow_checkpoint, tmp_path):
    arguments = ["export", "--model", shallow_checkpoint, "--out", tmp_path / "bundle"]
    with subprocess.Popen([*COMMAND, *arguments]) as child:
        eventually((tmp_path / ".bundle.partial" / "vision.weights").exists)
        child.kill()
    assert not (tmp_path / "bundle").exists()
    assert run(*arguments, folder=tmp_path).returncode == 0
    open_bundle(tmp_path / "bundle").verify()
    assert not (tmp_path / ".bundle.partial").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_keeps_the_old_bundle(shallow_checkpoint, tmp_path):
    import resource

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))

    export(shallow_checkpoint, tmp_path / "bundle", ignore)
    arguments = ["export", "--model", shallow_checkpoint, "--out", tmp_path / "bundle"]
    done = run(*arguments, folder=tmp_path, preexec_fn=fill_disk)
    assert done.returncode == 1
    assert "Make room" in done.stderr
    open_bundle(tmp_path / "bundle").verify()


def test_other_files_are_never_replaced(shallow_checkpoint, tmp_path):
    (tmp_path / "holiday.jpg").write_text("precious")
    with pytest.raises(ModelError, match="holds other files"):
        export(shallow_checkpoint, tmp_path, ignore)
    assert (tmp_path / "holiday.jpg").read_text() == "precious"


@pytest.mark.parametrize(
    ("answer", "message"),
    [((200, b"Sign in"), "not the file that was expected"), ((503, b""), "internet connection")],
)
def test_a_bad_download_is_not_kept(tmp_path, monkeypatch, answer, message):
    files = (HubFile("a/b", "weights", 3_000_000, hashlib.sha256(b"right").hexdigest()),)
    answers, told = [answer, (200, b"right")], []
    with serving(lambda *_: answers.pop(0)) as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        with pytest.raises(ModelError, match=message):
            fetch(files, tmp_path / "model", "the model", told.append)
        assert not list((tmp_path / "model").iterdir())
        fetch(files, tmp_path / "model", "the model", told.append)
    assert (tmp_path / "model" / "weights").read_bytes() == b"right"
    assert "3 megabytes" in told[0].message
