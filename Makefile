PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal
PIP_INSTALL ?= $(BIN)/python -m pip install --disable-pip-version-check
INSTALLED := .venv/.installed
SPANISH := candil/locale/es/LC_MESSAGES/django

.PHONY: run demo test test-all coverage bench faults faults-sqlite faults-postgresql lint messages install

# ARGS reaches the command: make run ARGS="--port 8080"
run: install
	$(BIN)/candil serve $(ARGS)

demo: install
	$(BIN)/candil demo $(ARGS)

test: install
	$(PYTEST) $(ARGS)

# With the tests marked `slow`, on both databases. It needs PostgreSQL installed, not running.
test-all: install
	DATABASE_URL= $(PYTEST) -m 'not faults' $(ARGS)
	$(BIN)/python -m tests.faults.cluster $(PYTEST) -m 'not faults' --ignore tests/browser $(ARGS)

# What `make test` reaches, in its own processes and in those that it starts. The lines are shown in htmlcov/.
coverage: install
	$(BIN)/coverage erase
	$(BIN)/coverage run $(PYTEST) -q $(ARGS)
	$(BIN)/coverage combine -q
	$(BIN)/coverage html -q
	$(BIN)/coverage report

# Crowds, crashes, backups and a proxy, against real processes. It needs PostgreSQL and Caddy installed, not running.
faults: faults-sqlite faults-postgresql

faults-sqlite: install
	DATABASE_URL= $(BIN)/pytest tests/faults -m 'faults and not postgresql' $(ARGS)

faults-postgresql: install
	$(BIN)/python -m tests.faults.cluster $(BIN)/pytest tests/faults -m 'faults and not sqlite' $(ARGS)

# Takes about fifteen minutes, more the first time, and 6 GB of the temporary folder: see docs/performance.md.
bench: install
	$(BIN)/python -m benchmarks.maps
	$(BIN)/python -m benchmarks.with_rulebook
	$(BIN)/python -m benchmarks.run $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# Adds new messages to the Spanish catalogue and lists those still to translate. Needs GNU gettext.
messages: install
	$(BIN)/python manage.py messages --settings tests.settings $(ARGS)

install: $(INSTALLED) $(SPANISH).mo

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Candil needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP_INSTALL) --quiet -c constraints.txt -e '.[dev]'
	touch $@

$(SPANISH).mo: $(SPANISH).po | $(INSTALLED)
	$(BIN)/pybabel --quiet compile --domain django --directory candil/locale
