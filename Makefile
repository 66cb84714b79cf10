PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
# True where there is a sound device.
HAS_SOUND := $(BIN)/python -c "from assistant.speech.outputs import SoundDevice; SoundDevice().close()"

.PHONY: demo install test lint

demo: install
	@$(BIN)/assistant describe samples/coffee.jpg --audio-out demo.wav \
		$$($(HAS_SOUND) 2>/dev/null && echo --speak)
	@echo "The speech is in demo.wav."

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/python -m pytest -q

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@# Only gTTS's own command needs the old click, which transformers refuses.
	$(BIN)/python -m pip install -q --no-deps "gTTS>=2.5.4,<2.6"
	touch $@
