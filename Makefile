PYTHON ?= python3
BIN := .venv/bin
# The page is built by its own rule, so that the demo neither waits for npm nor needs it.
PIP_INSTALL := ICONE_SKIP_PAGE=1 $(BIN)/pip install --quiet --constraint constraints.txt
PAGE := src/icone/studio/page/index.html
WEB := $(shell find web/src) web/index.html web/vite.config.ts web/node_modules/installed
CHROMIUM := $(shell command -v chromium || command -v chromium-browser || command -v google-chrome)

.PHONY: install page studio demo lint lint-page browser pytest test bench

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP_INSTALL) --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP_INSTALL) --editable '.[dev]'
	touch $@

web/node_modules/installed: web/package-lock.json
	@command -v npm >/dev/null || { echo "The page needs Node.js 20.19 or later, with npm."; false; }
	cd web && npm ci --ignore-scripts --no-audit --no-fund --loglevel error
	touch $@

$(PAGE): $(WEB)
	cd web && npm run --silent build

page: $(PAGE)

studio: install page
	$(BIN)/icone studio

demo: install
	$(BIN)/python examples/demo.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: web/node_modules/installed
	cd web && npm run --silent check

# A Chromium on PATH, else as root Debian's, else Playwright's.
ifneq ($(CHROMIUM),)
browser:
else ifeq ($(shell id -u) $(shell grep -sx ID=debian /etc/os-release),0 ID=debian)
browser:
	apt-get -qq update
	DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends \
		-o Dpkg::Options::=--force-unsafe-io chromium fonts-dejavu-core >/dev/null
else
browser: .venv/installed-dev
	$(BIN)/playwright install --only-shell chromium
endif

# The tests start hundreds of processes, in each of which BLAS would start threads.
pytest: .venv/installed-dev browser page
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --quiet --numprocesses auto --dist worksteal

# Installing mostly waits for downloads, so pip, npm and apt run side by side, and so do the checks.
test:
	$(MAKE) --no-print-directory --jobs 4 pytest lint lint-page

bench: .venv/installed-dev page browser
	$(BIN)/python -m benchmarks
