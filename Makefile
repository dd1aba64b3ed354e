PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: play gpt test lint bench pictures

play: .venv/.play
	@$(BIN)/notmagic

gpt: .venv/.play
	$(BIN)/python -m pip install -q -e '.[gpt]'

test: .venv/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ONLY)

pictures: .venv/.dev
	PYTHONPATH=tests $(BIN)/python docs/pictures/make.py
	$(BIN)/python docs/reference.py

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "notmagic needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.play: pyproject.toml .venv/pyvenv.cfg
	@echo "Installing the game into .venv (once)..."
	@$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/.dev: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q -e '.[dev]'
	@touch $@ .venv/.play

.venv/.bench: .venv/.dev
	$(BIN)/python -m pip install -q -e '.[bench]'
	@touch $@
