PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
KUBETYPES := $(BIN)/python -m kubetypes
PYTEST := $(BIN)/python -m pytest -n auto
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: help generate generate-documented check bump vendor embed add-release snapshots
.PHONY: test test-upstream test-server test-packaging lint bench

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "%-20s %s\n", $$1, $$2}'

generate: $(VENV)/.base ## Build output/ from kubetypes.toml and the locks in specs/
	@$(KUBETYPES) generate

generate-documented: $(VENV)/.base ## The same, with upstream's docstrings and CEL rules; downloads
	@$(KUBETYPES) generate --descriptions --cel

check: $(VENV)/.base ## Fail if output/ or specs/ is stale
	@$(KUBETYPES) generate --check

bump: $(VENV)/.base ## Move to another release: make bump NAME=cnpg VERSION=1.30.0
	@$(KUBETYPES) bump "$(or $(NAME),$(error set NAME, such as NAME=cnpg))" \
		"$(or $(VERSION),$(error set VERSION, such as VERSION=1.30.0))" $(ARGS)

vendor: $(VENV)/.base ## Write the package elsewhere: make vendor DEST=../app/k8s [ARGS=...]
	@$(KUBETYPES) generate --package k8s_models \
		-o "$(or $(patsubst ~/%,$(HOME)/%,$(DEST)),$(error set DEST to the package's folder))" $(ARGS)

embed: $(VENV)/.base ## Rebuild the wheel's own lock: make embed VERSION=1.36.0
	$(BIN)/python -m kubetypes.commands.maintain embed "$(or $(VERSION),$(error set VERSION))"

add-release: $(VENV)/.base ## Add a release to the tables in specs/: make add-release VERSION=1.38.0
	$(BIN)/python -m kubetypes.commands.maintain add-release "$(or $(VERSION),$(error set VERSION))"

snapshots: $(VENV)/.test generate ## Update the golden files and output/
	KUBETYPES_UPDATE_SNAPSHOTS=1 $(PYTEST) tests/render/test_snapshots.py

test: $(VENV)/.test ## The tests that need only this repo
	$(PYTEST)

test-upstream: $(VENV)/.test ## Conformance with upstream's files, in ../shared
	$(PYTEST) -m "upstream and not server"

test-server: $(VENV)/.test ## Against the real kube-apiserver, helm and kustomize, in KUBEBUILDER_ASSETS or PATH
	$(BIN)/python -m pytest -m server

test-packaging: $(VENV)/.test ## Install it: with its oldest dependencies, on KUBETYPES_PYTHONS
	$(PYTEST) -m packaging

lint: $(VENV)/.test ## ruff, black and mypy
	$(BIN)/ruff check .
	$(BIN)/black --check --quiet .
	$(BIN)/mypy

bench: $(VENV)/.bench ## Measure beside the peers; needs ../shared
	$(BIN)/python -m benchmarks $(ARGS)

$(VENV)/.base: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	@touch $@

$(VENV)/.test $(VENV)/.bench: $(VENV)/.%: $(VENV)/.base
	$(INSTALL) ".[$*]"
	@touch $@
