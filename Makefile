PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
SOURCES := $(shell find src/tiltdodge -name __pycache__ -prune -o -type f -print | sort)
# Named for the list of files, so that deleting one also counts as a change.
INSTALLED := .venv/installed-$(firstword $(shell echo $(SOURCES) | cksum))

.PHONY: install demo run test quick pin lint bench app clean

install: $(INSTALLED)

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

# Records what a seed now gives in each bundled scenario.
pin: .venv/tools
	PIN=1 PYTHONPATH=src $(BIN)/pytest -q -n auto tests/playthroughs

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=src $(BIN)/lint-imports --no-logo

bench: install .venv/tools
	$(BIN)/python -m bench $(ONLY)

# The application to double-click, in dist/.
app: install
	$(PIP) pyinstaller discord.py
	$(BIN)/python -m PyInstaller --noconfirm --log-level WARN packaging/tiltdodge.spec

clean:
	rm -rf .venv build dist src/*.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(INSTALLED): $(SOURCES) pyproject.toml setup.py packaging/rehearsal.py constraints.txt | $(BIN)/python
	@echo "Compiling and installing tiltdodge. This takes two or three minutes."
	@rm -rf build src/*.egg-info .venv/installed-*
	@$(PIP) .
	@touch $@

.venv/tools: requirements-dev.txt constraints.txt
	@$(MAKE) --no-print-directory install
	$(PIP) -r requirements-dev.txt
	@touch $@
