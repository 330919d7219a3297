PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Folders are listed too, so that deleting a file also counts as a change.
SOURCES := $(shell find src/tiltdodge -name __pycache__ -prune -o -type f -print -o -type d -print)

.PHONY: install demo run test quick lint bench clean

install: .venv/installed

demo: install
	$(BIN)/tiltdodge demo

run: demo
	$(BIN)/tiltdodge serve

# Checks the compiled build, as users get it.
test: install lint
	$(BIN)/pytest -q -rs -n auto

# Checks the source as it is, with no wait for the compiler.
quick: .venv/tools
	PYTHONPATH=src $(BIN)/pytest -q -rs -n auto

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=src $(BIN)/lint-imports --no-logo

bench: install .venv/tools
	$(BIN)/python -m bench $(ONLY)

clean:
	rm -rf .venv build dist src/*.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: $(SOURCES) pyproject.toml setup.py constraints.txt | $(BIN)/python
	@echo "Compiling and installing tiltdodge. This takes a minute or two."
	@rm -rf build src/*.egg-info
	@$(PIP) .
	@touch $@

.venv/tools: requirements-dev.txt constraints.txt | .venv/installed
	$(PIP) -r requirements-dev.txt
	@touch $@
