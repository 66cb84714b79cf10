import csv
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from assistant import Assistant, Settings
from assistant.errors import AssistantError, ModelError
from assistant.language.english.sentences import NOTES
from assistant.models.bundle import open_bundle
from assistant.models.sessions import open_session
from assistant_training.augment import exposed
from assistant_training.datasets import Example, load_splits
from assistant_training.papers.bilstm import BiLstm
from assistant_training.papers.corpus import Batch
from assistant_training.papers.encoders import NASNET, encoder_graph, export_encoder, load_encoder
from assistant_training.papers.features import cached_features
from assistant_training.papers.onnx_export import require_agreement
from assistant_training.papers.rbf import Hyperparameters, Rbf
from assistant_training.papers.splits import split
from assistant_training.papers.train import Plan, train, usable_splits
from assistant_training.papers.words import Vocabulary, letters_only, plain_words
from support import COMMAND, SAMPLES, eventually, json_lines, photo, printed, run

ENCODER = "mobilenetv3_small_100.lamb_in1k"
CAPTIONS = {
    "cat": "A cat looks at the camera.",
    "coffee": "A cup of coffee on a table.",
    "rocket": "A rocket stands on a pad.",
}
NETWORKS = {"bilstm": lambda: BiLstm(8, 20), "rdoai": lambda: Rbf(8, 20, Hyperparameters())}


def ignore(*_):
    pass


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Ten crops of each of three photos, a broken picture and a missing one."""
    folder, rng = tmp_path_factory.mktemp("data"), np.random.default_rng(0)
    rows = [("image", "caption"), ("gone.jpg", "Nothing."), ("broken.jpg", "Nothing.")]
    (folder / "broken.jpg").write_text("not a picture")
    for name, caption in CAPTIONS.items():
        for index in range(10):
            top, bottom, left, right = rng.integers(1, 40, 4)
            crop = exposed(photo(name)[top:-bottom, left:-right], rng.uniform(0.8, 1.2), 2, rng)
            Image.fromarray(crop).save(folder / f"{name}{index}.jpg")
            rows.append((f"{name}{index}.jpg", caption))
    with (folder / "captions.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return folder


def arguments(system, data, out):
    options = ["--encoder", ENCODER, "--epochs", "25", "--trials", "2"]
    return ["train", system, "--data", data, "--out", out, *options]


@pytest.fixture(scope="module", params=NETWORKS)
def trained(request, data, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    done = run(*arguments(request.param, data, folder / "bundle"), folder=folder)
    assert done.returncode == 0, done.stderr
    return request.param, folder / "bundle", done


def test_it_learns_each_picture_and_always_hedges(trained):
    assistant = Assistant(Settings(), model=trained[1])
    for name, caption in CAPTIONS.items():
        result = assistant.describe(photo(name), text=False)
        assert (result.caption, result.certainty) == (caption, "unsure")
        assert result.spoken.startswith("Possibly a")


def test_it_says_nothing_of_what_it_has_never_seen(trained):
    assistant = Assistant(Settings(), model=trained[1])
    assert assistant.describe(np.zeros((480, 640, 3), np.uint8), text=False).problem == "dark"
    sign = assistant.describe(printed((60, 180, 90, "Fire exit")))
    assert (sign.caption, sign.problem, sign.text) == (None, "unclear", "Fire exit")


def test_a_task_that_it_cannot_do_says_so(trained, tmp_path):
    options = ["--model", trained[1], "--json", "--audio-out", tmp_path / "said.wav"]
    asked = run("ask", SAMPLES / "cat.jpg", "Is there a dog?", *options, folder=tmp_path)
    assert [(r["spoken"], r["answer"]) for r in json_lines(asked.stdout)] == [
        (NOTES["captions only"], None)
    ]
    assert (tmp_path / "said.wav").stat().st_size > 50_000
    longer = Assistant(Settings(), model=trained[1]).describe(photo("cat"), text=False, detail=True)
    assert longer.spoken.endswith(f"camera. {NOTES['captions only']}")


def test_it_lists_bad_pictures_and_draws_its_curves(trained):
    _, bundle, done = trained
    assert "gone.jpg" in done.stderr
    assert "broken.jpg" in done.stderr
    assert "left out, as listed above: 2" in done.stdout
    with bundle.with_suffix(".training").joinpath("curves.csv").open() as file:
        first, *_, last = csv.DictReader(file)
    assert float(last["dev_loss"]) < float(first["dev_loss"]) / 2
    with Image.open(bundle.with_suffix(".training") / "curves.png") as plot:
        assert np.asarray(plot).std() > 10


def test_a_killed_run_resumes_to_the_very_same_model(trained, data, tmp_path):
    system, whole, _ = trained
    command = arguments(system, data, tmp_path / "bundle")
    with subprocess.Popen([*COMMAND, *command], stderr=subprocess.DEVNULL) as child:
        eventually(lambda: list(tmp_path.glob("bundle.training/*.pt")), timeout_s=300)
        child.kill()
    assert not (tmp_path / "bundle").exists()
    assert "Going on from the end of epoch" in run(*command, folder=tmp_path).stderr
    assert open_bundle(tmp_path / "bundle").manifest == open_bundle(whole).manifest


def test_it_trains_under_a_limit_on_threads(data, tmp_path):
    command = arguments("rdoai", data, tmp_path / "bundle")
    done = run(*command, folder=tmp_path, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
    assert done.returncode == 0, done.stderr


def test_no_files_are_lost_to_a_new_model(data, tmp_path):
    plan = Plan("rdoai", data, tmp_path / "bundle", ENCODER, epochs=1, train_percent=80)
    plan.out.mkdir()
    (plan.out / "words.json").write_text("older")
    train(plan, ignore)
    assert (plan.work / "previous" / "words.json").read_text() == "older"
    assert len(json_lines((plan.work / "test.jsonl").read_text())) == 7
    shutil.copy(SAMPLES / "cat.jpg", plan.out)
    with pytest.raises(ModelError, match="holds other files"):
        train(plan, ignore)


@pytest.mark.parametrize(("limit", "message"), [(2, "at least 4 pictures"), (9, "No word comes 5")])
def test_too_little_data_is_explained(tmp_path, limit, message):
    files = sorted(SAMPLES.glob("*.jpg"))
    labels = (json.dumps({"file": str(file), "captions": [file.stem]}) for file in files)
    (tmp_path / "labels.jsonl").write_text("\n".join(labels))
    with pytest.raises(AssistantError, match=message):
        train(Plan("bilstm", tmp_path, tmp_path / "bundle", limit=limit), ignore)


def test_pictures_of_no_known_split_are_not_dropped_in_silence(data, tmp_path):
    marks, told = ["train"] * 5 + ["restval"] * 2 + [""], []
    labels = (
        json.dumps({"file": str(data / f"cat{n}.jpg"), "captions": ["A cat."], "split": mark})
        for n, mark in enumerate(marks)
    )
    (tmp_path / "labels.jsonl").write_text("\n".join(labels))
    usable_splits(Plan("bilstm", tmp_path, tmp_path / "bundle"), told.append)
    assert "with no split are not used: 1" in told[0].message
    assert "marked restval are not used: 2" in told[1].message


def test_a_tables_test_pictures_are_kept_apart(tmp_path):
    (tmp_path / "a.csv").write_text("Image;Caption;Split\na.jpg;A dog.;Train\nb.jpg;A cat.;test\n")
    found = {mark: [e.captions for e in part] for mark, part in load_splits(tmp_path).items()}
    assert found == {"train": [("A dog.",)], "test": [("A cat.",)]}


def test_a_damaged_cache_is_named(data, tmp_path):
    arguments = encoder_graph(ENCODER, ignore), [data / "cat0.jpg"], tmp_path, ignore
    cached_features(*arguments)
    next(tmp_path.glob("*.sqlite")).write_bytes(b"rot" * 999)
    with pytest.raises(ModelError, match="delete that file"):
        cached_features(*arguments)


@pytest.mark.parametrize("name", ["vgg61", "../elsewhere", "resnet18.nothing"])
def test_an_unknown_encoder_is_explained(name):
    with pytest.raises(ModelError, match="no encoder called"):
        encoder_graph(name, ignore)


@pytest.mark.parametrize(("name", "channels"), [(NASNET, 1056), ("vgg16.tv_in1k", 512)])
def test_each_papers_encoder_exports(tmp_path, name, channels):
    export_encoder(load_encoder(name, pretrained=False), tmp_path / "encoder.onnx")
    assert open_session(tmp_path / "encoder.onnx").get_outputs()[0].shape == [49, channels]


@pytest.mark.parametrize("wrong", [[1.0, 2.1], [1.0, np.nan], [1.0]])
def test_an_export_that_differs_is_refused(wrong):
    with pytest.raises(ModelError, match="does not agree"):
        require_agreement(np.array(wrong), np.array([1.0, 2.0]), "decoder")


@pytest.mark.parametrize("system", NETWORKS)
@torch.no_grad()
def test_no_later_word_leaks_in(system):
    """Training sees whole captions, yet must predict just what a prefix alone does."""
    torch.manual_seed(0)
    network, rng = NETWORKS[system]().eval(), np.random.default_rng(0)
    samples = [
        (rng.random((4, 8), np.float32), [rng.integers(20, size=n).tolist() for n in lengths])
        for lengths in ((3, 9, 2), (6, 9))
    ]
    alone = [
        network(torch.from_numpy(features), torch.tensor([caption[:end]]))
        for features, captions in samples
        for caption in captions
        for end in range(1, len(caption))
    ]
    assert torch.allclose(network.teach(Batch.of(samples)), torch.cat(alone), atol=1e-5)


def test_a_unit_is_one_at_its_centre_and_falls_away():
    network = NETWORKS["rdoai"]()
    centre = network.centres[:1].detach()
    heights = [network.units(centre + step)[0, 0].item() for step in (0, 0.02, 0.1)]
    assert heights[0] == pytest.approx(1, abs=1e-4)
    assert heights[0] > heights[1] > heights[2] > 0


def test_each_papers_words():
    caption = "A Dog 's 2 red-brown toys , No.7 !"
    assert plain_words(caption) == ["a", "dog's", "2", "red-brown", "toys", "no", "7"]
    assert letters_only(caption) == ["a", "dogs", "red", "brown", "toys", "no"]
    vocabulary = Vocabulary([["dog"]] * 5 + [["cat"]] * 4)
    assert vocabulary.encode(["dog", "cat"]) == [0, 2, 1, 0]


@given(st.integers(10, 200), st.sampled_from([None, 70, 80, 90]), st.integers(0, 9))
def test_splits_share_no_picture_and_lose_none(count, percent, seed):
    examples = [Example(Path(f"{number}.jpg"), ("A dog.",)) for number in range(count)]
    marked = {"train": examples[2:], "test": examples[:3]}
    parts = split(marked, percent, None, seed)
    assert sorted([*parts.train, *parts.dev, *parts.test], key=examples.index) == examples
    assert len(parts.test) == (count - count * percent // 100 if percent else 3)
    assert parts.dev
    assert parts == split(marked, percent, None, seed)
