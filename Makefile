PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench messages screenshots

run: .venv/runtime
	$(BIN)/python app.py $(ARGS)

test: .venv/development
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/development
	$(BIN)/python -m bench $(ARGS)

messages: .venv/runtime
	$(BIN)/python -m tools.messages

screenshots: .venv/development
	$(BIN)/python -m tools.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runtime: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/development: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
