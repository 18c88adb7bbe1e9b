PYTHON ?= python3
BIN := .venv/bin
CHECKED_SCRIPTS = $(shell grep -rl '^// @ts-check' static/js)
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
IDENTITY := -c 'import sys; print(sys.version, sys.implementation.name)'
# Without PYTHON=, any Python that is new enough may keep its .venv.
WANTED := $(if $(filter file,$(origin PYTHON)),$(BIN)/python,$(PYTHON))

define CHECK_ONNXRUNTIME
@$(BIN)/python -m pip install --quiet --dry-run --no-deps "$$(grep ^onnxruntime requirements-scan.txt)" || { \
  echo "Reading cards needs onnxruntime, and pip found no build of it for $$($(BIN)/python -V) on this computer."; \
  echo "If you are online, try another Python, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; \
  echo "make run works without it."; exit 1; } >&2
endef

.PHONY: run scan test quick lint bench messages screenshots

run: .venv/runtime
	$(BIN)/python app.py $(ARGS)

scan: .venv/runtime
	$(CHECK_ONNXRUNTIME)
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

# A .venv that is broken, too old or from another Python is made again, once PYTHON is known to be new enough.
.venv/pyvenv.cfg: FORCE
	@if ! { test -e $(BIN)/pip && $(BIN)/python $(NEW_ENOUGH) && \
	        test "$$($(BIN)/python $(IDENTITY))" = "$$($(WANTED) $(IDENTITY))"; } 2>/dev/null; then \
	  $(PYTHON) $(NEW_ENOUGH) 2>/dev/null || { \
	    echo "Herdstone Companion needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) -V 2>&1 | grep ^Python || echo missing)."; \
	    echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2; \
	  echo "Making .venv with $$($(PYTHON) -V)."; \
	  base="$$($(PYTHON) -c 'import os, sys; print(os.path.realpath(sys.executable))')"; \
	  rm -rf .venv && "$$base" -m venv .venv; \
	fi

.venv/runtime: requirements.txt .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/development: requirements.txt requirements-scan.txt requirements-dev.txt .venv/pyvenv.cfg
	$(CHECK_ONNXRUNTIME)
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

FORCE:
