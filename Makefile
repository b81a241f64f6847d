# Each target sets up .venv first, and needs Python 3.11+, make and a C compiler.
# `make lint` needs Node too.
PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell find src -name '*.pxd')
KERNELS := $(COMPILED) $(wildcard $(COMPILED:.pxd=.py)) $(shell find src -name '*.h')
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: demo test test-all lint clean

demo: .venv/.demo
	$(BIN)/wordgrid solve pers/latg/sine/ters --min-length 9

test: .venv/.test
	$(PYTEST) --quick $(ARGS)

test-all: .venv/.test-all
	$(PYTEST) $(ARGS)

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
.venv/.test .venv/.test-all .venv/.lint: .venv/.%: .venv/.demo
	$(BIN)/pip install --quiet 'wordgrid[$*]'
	touch $@

node_modules/.installed: package.json
	npm install --silent --no-package-lock
	touch $@

clean:
	rm -rf .venv node_modules build dist src/*.egg-info
	find src -name '*.so' -delete
