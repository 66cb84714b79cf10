import json
import shutil

import numpy as np
import pytest

from assistant.models.bundle import open_bundle
from assistant.vision.caption import Captioner
from assistant_export.exporter import export
from assistant_export.weights import Weights
from assistant_training.datasets import DataError, Example, load_examples
from assistant_training.tune_prompt import tune
from support import SAMPLES, json_lines, photo, run

CAPTIONS = {
    "cat.jpg": "A close up of a cat, looking <b>sleepy</b>.",
    "coffee.jpg": "A cup of coffee.",
}
FILES = {
    "labels.jsonl": "\n".join(
        json.dumps({"file": f"images/{name}", "captions": [text]})
        for name, text in CAPTIONS.items()
    ),
    "captions_val.json": json.dumps(
        {
            "images": [{"id": name, "file_name": name} for name in CAPTIONS],
            "annotations": [{"image_id": name, "caption": text} for name, text in CAPTIONS.items()],
        }
    ),
    "Flickr8k.token.txt": "".join(f"{name}#0\t{text}\n" for name, text in CAPTIONS.items()),
    "captions.txt": "image,caption\n" + "".join(f"{n},{text}\n" for n, text in CAPTIONS.items()),
    "excel.csv": "\ufeffMy photos\r\n\r\nCaption;Image\r\n"
    + "".join(f'"{text}";{name}\r\n;\r\n' for name, text in CAPTIONS.items()),
}


@pytest.fixture
def data(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "data" / "images")
    return tmp_path / "data"


@pytest.mark.parametrize("name", FILES)
def test_each_format(data, name):
    (data / name).write_bytes(FILES[name].encode())
    images = data.resolve() / "images"
    assert load_examples(data) == [Example(images / n, (text,)) for n, text in CAPTIONS.items()]


def test_the_test_split_is_the_default(data):
    (data / "Flickr8k.token.txt").write_text(FILES["Flickr8k.token.txt"])
    (data / "Flickr_8k.testImages.txt").write_text("coffee.jpg\n")
    assert [example.picture.name for example in load_examples(data)] == ["coffee.jpg"]
    with pytest.raises(DataError, match="choose: all, test"):
        load_examples(data, "dev")


def test_a_file_of_another_kind_is_named(data):
    (data / "notes.csv").write_text("a,b\n1,2")
    with pytest.raises(DataError, match="columns image and caption"):
        load_examples(data)


def test_evaluate_scores_lists_missing_pictures_and_reports_worst_first(assistant, data):
    rows = "rocket.jpg,Two zebras grazing\ngone.jpg,Nothing\n"
    (data / "captions.txt").write_text(FILES["captions.txt"] + rows)
    done = run("evaluate", data, "--json", "--report", data / "r.html", folder=data)
    (figures,) = json_lines(done.stdout)
    assert (figures["pictures"], figures["failed"], done.returncode) == (3, 1, 1)
    assert min(figures[name] for name in ("bleu1", "rouge_l", "cider")) > 10
    assert figures["meteor"] or not shutil.which("java")
    page = (data / "r.html").read_text()
    assert page.index("gone.jpg") < page.index("rocket.jpg") < page.index("coffee.jpg")
    assert "<b>" not in page


def test_tuning_teaches_the_onnx_model_a_style(small_checkpoint, tmp_path):
    export(small_checkpoint, tmp_path / "bundle", print, tuned=False)
    captioner = Captioner(open_bundle(tmp_path / "bundle"))
    examples = [Example(SAMPLES / f"{n}.jpg", (f"Behold my {n}.",)) for n in ("cat", "coffee")]
    prompt = tune(captioner, Weights(small_checkpoint), examples, print, views=1, epochs=14)
    prompt.save(tmp_path / "prompt", np.float16)
    captioner.prompt = type(prompt).load(tmp_path / "prompt")
    caption = captioner.caption(photo("cat"), lambda: None)
    assert caption.text.startswith("Behold my")
    assert caption.certainty
    shutil.rmtree(tmp_path / "bundle", ignore_errors=True)
