IS_NEW := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# The first that is new enough. A Mac's own python3 is not.
PYTHON ?= $(shell for python in python3 python3.12 python3.11 python3.13 python3.14; do \
	$$python $(IS_NEW) && echo $$python && exit; done; echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
BENCH := @$(BIN)/python tests/benchmarks

.PHONY: demo test lint bench durable

demo: $(VENV)/.base
	@$(BIN)/pacekeeper demo

test: $(VENV)/.test
	$(BIN)/python -m pytest -q -n auto --dist worksteal

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# REPLIES may name a JSON Lines file of {"prompt", "reply"}. The demo's replies are the default.
bench: $(VENV)/.test
	$(BENCH)/peers.py
	$(BENCH)/turn.py $(REPLIES)
	$(BENCH)/hook.py $(if $(REPLIES),--replies $(REPLIES))
	$(BENCH)/desk.py
	$(BENCH)/growth.py
	$(BENCH)/largest.py
	$(BENCH)/replay.py
	$(BENCH)/playground.py
	$(BENCH)/proxy.py
	$(BENCH)/proxy_load.py huge
	$(BENCH)/session_params.py
	$(BENCH)/streams.py $(REPLIES)
	$(BENCH)/run_latency.py

# On Python 3.13 and later, durable-rules imports only when it is built with this flag.
durable: $(VENV)/.base
	CPPFLAGS=-DPyEval_CallObject=PyObject_CallObject \
		$(PIP) install --no-cache-dir --editable '.[durable]'

$(VENV)/.base: pyproject.toml
	@$(PYTHON) $(IS_NEW) || { \
		echo "Pacekeeper needs Python 3.11 or later, and $(PYTHON) is: $$($(PYTHON) -V 2>&1)"; \
		echo "Install a newer one, or name it: make demo PYTHON=python3.12"; exit 1; } >&2
	@# An environment that an older Python left is made again.
	$(BIN)/python $(IS_NEW) && test -x $(BIN)/pip || \
		$(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV)
	$(BIN)/python tools/install.py
	@touch $@

$(VENV)/.test $(VENV)/.test-core $(VENV)/.lint: $(VENV)/.%: $(VENV)/.base
	$(BIN)/python tools/install.py $*
	@touch $@
