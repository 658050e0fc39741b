PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test bench chaos

run: .venv/app
	$(BIN)/itinerary serve $(ARGS)

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest $(ARGS)

bench: .venv/dev
	$(BIN)/python -m bench $(ARGS)

chaos: .venv/dev
	$(BIN)/python -m bench.chaos $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/app
