PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
SOURCES := $(shell find src/tiltdodge -name __pycache__ -prune -o -type f -print | sort)
# Named for the list of files, so that deleting one also counts as a change.
WHEEL := .venv/wheel-$(firstword $(shell echo $(SOURCES) | cksum))
# The compiler leaves a core idle half of the time. Several goals still go one after another.
ifeq ($(word 2,$(MAKECMDGOALS)),)
MAKEFLAGS += -j2
endif

.PHONY: install demo run ready test quick pin lint bench app clean

install: .venv/installed

demo: install
	$(BIN)/tiltdodge demo

run: demo
	$(BIN)/tiltdodge serve

ready: install lint

# Checks the compiled build, as users get it.
test: ready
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

$(WHEEL): $(SOURCES) pyproject.toml setup.py packaging/rehearsal.py packaging/hints.h | $(BIN)/python
	@echo "Compiling and installing tiltdodge. This takes two or three minutes."
	@rm -rf build src/*.egg-info .venv/wheel-*
	@MAKEFLAGS= $(BIN)/python -m pip wheel --quiet --disable-pip-version-check --no-deps -w $@.new .
	@mv $@.new $@

.venv/dependencies: pyproject.toml constraints.txt | $(BIN)/python
	@$(BIN)/python -c 'import sys, tomllib; \
		print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' < $< > $@.txt
	@$(PIP) -r $@.txt
	@touch $@

.venv/installed: $(WHEEL) .venv/dependencies
	@$(PIP) --force-reinstall --no-deps $(WHEEL)/*.whl
	@touch $@

.venv/tools: requirements-dev.txt .venv/dependencies
	$(PIP) -r requirements-dev.txt
	@touch $@
