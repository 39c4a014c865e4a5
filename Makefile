# Every target sets up what it needs, in .venv. README.md lists them.
PYTHON ?= python3
BIN := .venv/bin
STUBS := .venv/rp2-stubs
HARNESS := tests/chip/harness

.PHONY: play tools test test-long lint test-chip bench bench-class fairness soak hardware manual pins harness

play: .venv/play.ready
	$(BIN)/pondside play $(ARGS)

tools: .venv/tools.ready

test: lint harness
	$(BIN)/pytest -n auto $(ARGS)

test-long: .venv/dev.ready harness
	$(BIN)/pytest -n auto -m "long and not chip" $(ARGS)

lint: .venv/dev.ready $(STUBS)/machine.pyi
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	MYPYPATH=$(STUBS) $(BIN)/mypy --custom-typeshed-dir $(STUBS) --cache-dir .mypy_cache/rp2 firmware/main.py
	$(BIN)/lint-imports --no-logo

test-chip: .venv/dev.ready harness
	$(BIN)/pytest -n auto -m chip $(ARGS)

bench: .venv/dev.ready harness
	$(BIN)/python -m benchmarks.chip $(ARGS)

bench-class: .venv/dev.ready
	$(BIN)/python -m benchmarks.classroom $(ARGS)

fairness: .venv/dev.ready
	$(BIN)/python -m benchmarks.fairness $(ARGS)

soak: .venv/dev.ready
	$(BIN)/python -m tests.soak $(ARGS)

hardware: .venv/dev.ready
	$(MAKE) -C hardware PYTHON=$(abspath $(BIN))/python

manual: .venv/tools.ready
	$(BIN)/pondside manual $(ARGS)

# Needs uv. The smaller lists take their versions from the largest.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(PIN) pyproject.toml --all-extras requirements/dev.in -o requirements/dev.txt $(ARGS)
	$(PIN) pyproject.toml -c requirements/dev.txt -o requirements/tools.txt
	$(PIN) requirements/play.in -c requirements/dev.txt -o requirements/play.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Pondside needs Python 3.11 or later. Name one with: make play PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/%.ready: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --no-deps -r $< -e .
	@touch $@

# The chip's own code is checked against MicroPython's library, which must not shadow CPython's.
$(STUBS)/machine.pyi: requirements/stubs.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --upgrade --target $(STUBS) -r $<
	@touch $@

# Without npm, the tests that need the chip emulator say so and skip.
harness: $(if $(shell command -v npm),$(HARNESS)/node_modules/.package-lock.json)

$(HARNESS)/node_modules/.package-lock.json: $(HARNESS)/package-lock.json
	npm ci --prefix $(HARNESS) --no-audit --no-fund --silent
