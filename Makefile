PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
WHEELS := target/wheel
# The web example's tests and benchmark use the command that the wheel installs.
NPM := TRAPLINE=$(abspath $(BIN))/trapline npm --prefix examples/web

.PHONY: test test-rust test-python test-web test-install install web build-web doc lint
.PHONY: bench bench-rust bench-python bench-web

test: test-rust test-python

test-rust:
	cargo test --locked

test-python: install
	$(BIN)/python -m pytest

test-web: install build-web
	$(NPM) run lint
	$(NPM) test

test-install: install
	PYTHON=$(PYTHON) bash .ci/install/check $(WHEELS)/*.whl

# Builds the optimised wheel, and installs it in the virtual environment.
install: $(VENV)/ready
	rm -rf $(WHEELS)
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir $(WHEELS) .
	$(BIN)/python -m pip install --quiet --force-reinstall --no-deps $(WHEELS)/*.whl

$(VENV)/ready: requirements-dev.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --no-compile -r requirements-dev.txt
	touch $@

web: build-web
	$(NPM) run serve

build-web: examples/web/node_modules/.package-lock.json
	$(NPM) run build

examples/web/node_modules/.package-lock.json: examples/web/package-lock.json
	$(NPM) ci --no-audit --no-fund

doc:
	RUSTDOCFLAGS="-D warnings -D missing_docs" cargo doc --locked --workspace --no-deps --all-features

lint: install doc
	cargo fmt --all --check
	rustfmt --check --edition 2024 .ci/install/main.rs
	cargo clippy --locked --workspace --all-targets --features trapline-fuzz/libfuzzer -- -D warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict python/trapline benches .ci/install/main.py examples/alphazero.py examples/explorer.py
	$(BIN)/python -m mypy.stubtest trapline --mypy-config-file pyproject.toml --allowlist python/stubtest-allowlist.txt

bench: bench-rust bench-python

bench-rust:
	cargo bench --locked -p trapline-benches

bench-python: install
	$(BIN)/python benches/python_play.py
	$(BIN)/python benches/python_learning.py
	$(BIN)/python benches/python_records.py
	$(BIN)/python benches/overrun.py

bench-web: install build-web
	$(NPM) run bench
