PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
WHEELS := target/wheel
PACKED := target/npm
# The tests of the package and of the site use the command that the wheel installs.
JS := TRAPLINE=$(abspath $(BIN))/trapline npm --prefix js
WEB := TRAPLINE=$(abspath $(BIN))/trapline npm --prefix examples/web

.PHONY: test test-rust test-python test-js test-web test-install test-install-js
.PHONY: install build-js pack-js dist web build-web doc lint bench bench-rust bench-python bench-js

test: test-rust test-python

test-rust:
	cargo test --locked

test-python: install
	$(BIN)/python -m pytest

test-js: install build-js
	$(JS) run lint
	$(JS) test

test-web: install build-web
	$(WEB) run lint
	$(WEB) test

test-install-js: pack-js
	PACKED=$$(ls $(abspath $(PACKED))/*.tgz) $(JS) run test:install

test-install: install
	PYTHON=$(PYTHON) bash .ci/install/check $(WHEELS)/*.whl

# Builds the optimised wheel, and installs it in the virtual environment.
install: $(VENV)/ready
	rm -rf $(WHEELS)
	$(BIN)/maturin build --quiet --locked --interpreter $(BIN)/python --out $(WHEELS)
	$(BIN)/python -m pip install --quiet --force-reinstall --no-deps $(WHEELS)/*.whl

$(VENV)/ready: requirements-dev.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --no-compile -r requirements-dev.txt
	touch $@

build-js: js/node_modules/.package-lock.json
	$(JS) run build

pack-js: build-js
	rm -rf $(PACKED)
	mkdir -p $(PACKED)
	cd js && npm pack --silent --pack-destination $(abspath $(PACKED))

dist: $(VENV)/ready pack-js
	bash .ci/dist

web: build-web
	$(WEB) run serve

build-web: build-js examples/web/node_modules/.package-lock.json
	$(WEB) run build

%/node_modules/.package-lock.json: %/package-lock.json
	npm --prefix $* ci --no-audit --no-fund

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

bench-rust: $(if $(TRAPLINE_ARCHIVE),install)
ifdef TRAPLINE_ARCHIVE
	$(BIN)/python benches/archive.py >target/positions.txt
endif
	$(if $(TRAPLINE_ARCHIVE),TRAPLINE_POSITIONS=$(abspath target/positions.txt)) cargo bench --locked -p trapline-benches

bench-python: install
	$(BIN)/python benches/python_play.py
	$(BIN)/python benches/python_learning.py
	$(BIN)/python benches/python_records.py
	$(BIN)/python benches/python_analysis.py
	$(BIN)/python benches/overrun.py

bench-js: install build-js
	$(JS) run bench
