PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
BENCHMARKS ?= subjects vocabulary many_labels weak_labels similar similar_cases search identity judgment whole_judgments tiers descriptions amounts networks extraction formats review service speed commands scale

# Each peer needs other versions of NumPy and SciPy, and so an environment of its own.
export DECISIS_PEERS ?= $(HOME)/.cache/decisis-peers
PEERS := libmultilabel annif fasttext
PUNKT := $(DECISIS_PEERS)/annif/nltk_data/tokenizers/punkt_tab

.PHONY: demo serve web test lint pytest test-installs bench peers

demo: $(VENV)/base.installed
	$(BIN)/decisis demo

serve: $(VENV)/serve.installed
	$(BIN)/decisis serve --demo --open

# The page's bundle is committed, so only those who change web/ or run the tests need Node.
web: web/src/api/schema.d.ts
	npm --prefix web run --silent build

test: lint pytest

lint: web/src/api/schema.d.ts
	npm --prefix web run --silent check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: $(VENV)/dev.installed web/node_modules/.package-lock.json
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --no-loadscope-reorder --dist=loadfile -q

test-installs: $(VENV)/uv/installed
	PATH="$(abspath $(VENV))/uv/bin:$$PATH" .ci/installs $(abspath $(VENV))/installs

bench: $(VENV)/dev.installed peers
	for name in $(BENCHMARKS); do $(BIN)/python benchmarks/$$name.py || exit; done

peers: $(PEERS:%=$(DECISIS_PEERS)/%/installed) $(PUNKT)

$(DECISIS_PEERS)/%/installed: benchmarks/peers/%.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

# Annif's analyzers need NLTK's sentence splitter, and would fetch it during a timed run.
$(PUNKT): | $(DECISIS_PEERS)/annif/installed
	$(DECISIS_PEERS)/annif/bin/python -m nltk.downloader --exit-on-error \
		--dir $(DECISIS_PEERS)/annif/nltk_data punkt_tab

.PHONY: web/src/api/schema.d.ts
web/src/api/schema.d.ts: $(VENV)/dev.installed web/node_modules/.package-lock.json
	$(BIN)/python web/openapi.py | npm --prefix web run --silent types

web/node_modules/.package-lock.json: web/package-lock.json
	npm --prefix web ci --silent --ignore-scripts

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/uv/installed: requirements-dev.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --constraint $< uv
	touch $@

$(VENV)/base.installed: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) --constraint requirements-dev.txt --editable .
	touch $@

$(VENV)/serve.installed: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) --constraint requirements-dev.txt --editable ".[serve]"
	touch $@

$(VENV)/dev.installed: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) --requirement requirements-dev.txt --editable ".[judgment,postgres,ray,serve]"
	touch $@
