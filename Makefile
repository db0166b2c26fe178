PYTHON ?= python3
BIN := .venv/bin

.PHONY: install page demo test lint bench

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

web/node_modules/installed: web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund --loglevel error
	touch $@

page: web/node_modules/installed
	cd web && npm run --silent build

demo: install
	$(BIN)/python examples/demo.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint page
	cd web && npm run --silent check
	$(BIN)/pytest --quiet --numprocesses auto

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks
