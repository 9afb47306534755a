PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint site platforms train gif

demo: .venv/installed
	$(BIN)/tilefall judge uva339 examples/uva339.in
	$(BIN)/tilefall judge mayan examples/mayan.in
	$(BIN)/tilefall solve examples/mayan.txt examples/samegame.txt

test: .venv/installed-dev node_modules/installed
	npm test --silent
	$(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

platforms: .venv/installed
	$(BIN)/python tests/platforms.py

site: .venv/installed
	$(BIN)/python site/build.py $(if $(LEVELS),--levels "$$LEVELS")

train: .venv/installed
	$(BIN)/pip install -q -e ".[train]"
	$(BIN)/python training/samegame/train.py

gif: .venv/installed
	$(BIN)/tilefall show docs/demo.txt docs/demo.moves --output docs/demo.gif

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

node_modules/installed: package.json
	npm install --loglevel error
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -e ".[dev]"
	touch $@
