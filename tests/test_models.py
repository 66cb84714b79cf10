import time
import weakref

from assistant import Assistant, Settings
from assistant.config import ModelSettings
from assistant.engine import models
from support import photo, printed

SIGN = printed((150, 180, 80, "Fire exit"))


def test_a_model_is_loaded_once_and_shared(assistant):
    reader = assistant._models.reader()
    assistant.ask(SIGN, "What does it say?")
    assert assistant._models.reader() is reader
    assert {"captioner", "gate", "reader"} <= set(assistant._models.loaded)


def test_over_the_budget_idle_models_go_and_come_back_when_needed(assistant):
    small = Assistant(Settings(ModelSettings(memory_mb=200)))
    assert "cup" in small.describe(photo("coffee")).caption
    assert sorted(small._models.loaded) == ["captioner", "reader"]  # one task needed both
    captioner = weakref.ref(small._models.captioner())
    assert small.ask(SIGN, "What does it say?").answer == "Fire exit"
    assert (sorted(small._models.loaded), captioner()) == (["gate", "reader"], None)
    assert "cup" in small.describe(photo("coffee")).caption


def test_a_model_that_is_loading_is_not_taken_to_be_stuck(monkeypatch):
    fresh, stuck_s, open_reader = Assistant(Settings()), [], models.open_reader

    def slowly(settings):
        time.sleep(0.05)
        stuck_s.append(fresh.stuck_s())
        return open_reader(settings)

    monkeypatch.setattr(models, "open_reader", slowly)
    assert (fresh.read(SIGN).text, stuck_s) == ("Fire exit", [0])
