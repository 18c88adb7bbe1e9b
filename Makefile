PYTHON ?= python3
BIN := .venv/bin
CHECKED_SCRIPTS = $(shell grep -rl '^// @ts-check' static/js)

.PHONY: run scan test quick lint bench messages screenshots

run: .venv/runtime
	$(BIN)/python app.py $(ARGS)

scan: .venv/runtime
	$(BIN)/python -m pip install --quiet -r requirements-scan.txt

test: .venv/development
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

quick: .venv/development
	$(BIN)/python -m pytest -n auto --dist worksteal --ignore tests/browser -m "not slow" $(ARGS)

lint: .venv/development node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	node_modules/.bin/biome ci static/js/globals.d.ts $(CHECKED_SCRIPTS)
	node_modules/.bin/tsc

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

.venv/development: requirements.txt requirements-scan.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund
