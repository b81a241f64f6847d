# Each target sets up .venv first, and needs Python 3.11+, make and a C compiler.
# `make app`, `make test-all` and `make lint` need Node too.
PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell find src -name '*.pxd')
KERNELS := $(COMPILED) $(wildcard $(COMPILED:.pxd=.py)) $(shell find src -name '*.h')
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

# The app's modules are compiled against the headers of Pyodide's own version of Python.
APP_PYTHON ?= $(or $(shell command -v python3.14),build/python/bin/python3.14)

.PHONY: app serve-app demo test test-all lint clean

demo: .venv/.demo
	$(BIN)/wordgrid solve pers/latg/sine/ters --min-length 9

app: .venv/.app node_modules/.installed $(APP_PYTHON)
	$(BIN)/python scripts/app/build.py $(APP_PYTHON)

serve-app: app
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/app 8000

test: .venv/.test
	$(PYTEST) --quick $(ARGS)

test-all: .venv/.test-all app
	$(PYTEST) $(ARGS)
	$(PYTEST) --app --quick tests/web $(ARGS)

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/mypy --strict --platform win32 --cache-dir .mypy_cache/win32 src
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc --project tsconfig.worker.json

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.demo: pyproject.toml setup.py $(KERNELS) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# The needs of an extra are installed by name, so that the kernels are not built again for each.
.venv/.app .venv/.test .venv/.test-all .venv/.lint: .venv/.%: .venv/.demo
	$(BIN)/pip install --quiet 'wordgrid[$*]'
	touch $@

build/python/bin/python3.14:
	@command -v micromamba >/dev/null || { echo "make app needs python3.14 or micromamba"; exit 1; }
	micromamba create --yes --quiet --prefix $(CURDIR)/build/python --channel conda-forge python=3.14

node_modules/.installed: package.json
	npm install --silent --no-package-lock
	touch $@

clean:
	rm -rf .venv node_modules build dist src/*.egg-info
	find src -name '*.so' -delete
