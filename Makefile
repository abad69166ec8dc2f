PYTHON ?= python3
BIN := .venv/bin

.PHONY: example test lint

# Build a quiz for 30 students in example/, and mark made-up answers to it.
example: .venv/installed
	mkdir -p example
	cp docs/example/quiz.toml docs/example/roster.csv example/
	@if $(BIN)/python -c "import weasyprint" >/dev/null 2>&1; then formats=pdf,html; else \
	  formats=html; echo "Pango is missing, so no PDF is made. 'psgen build' says how to install it."; fi; \
	  set -x; $(BIN)/psgen build example/quiz.toml --out example/build --format $$formats
	$(BIN)/python docs/example/simulate.py example/quiz1.key.json > example/answers.json
	$(BIN)/psgen grade example/answers.json --out example/marked

test: .venv/installed
	$(BIN)/python -m pytest -q -n auto --dist loadfile

lint: .venv/installed
	$(BIN)/python -m pip install -q --group dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -e . --group test
	touch $@
