PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: test test-rust test-python install lint bench bench-rust bench-python

test: test-rust test-python

test-rust:
	cargo test --locked

test-python: install
	$(BIN)/python -m pytest

# Builds the optimised package into the virtual environment, as `pip install .` does for a user.
install: $(VENV)/ready
	$(BIN)/python -m pip install --quiet --force-reinstall --no-deps .

$(VENV)/ready: requirements-dev.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

lint: install
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --features trapline-fuzz/libfuzzer -- -D warnings
	RUSTDOCFLAGS="-D warnings -D missing_docs" cargo doc --locked --workspace --no-deps --all-features
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict python/trapline
	$(BIN)/python -m mypy.stubtest trapline --mypy-config-file pyproject.toml --allowlist python/stubtest-allowlist.txt

bench: bench-rust bench-python

bench-rust:
	cargo bench --locked -p trapline-benches

bench-python: install
	$(BIN)/python benches/python_play.py
	$(BIN)/python benches/python_learning.py
	$(BIN)/python benches/python_records.py
	$(BIN)/python benches/overrun.py
