export PATH := $(CURDIR)/.tools/conda/bin:$(PATH)
# Make would look for a plain command on its own PATH, not on the one above.
SHELL := /usr/bin/env bash
# The linter caches findings with the full paths of their files. A cache shared with another checkout would report that
# checkout's files, and miss their "nolint" comments once it is deleted.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
.NOTPARALLEL:
.PHONY: build demo dist generate setup lint test test-go test-all test-agents test-windows bench

SEAL := $(CURDIR)/scripts/seal
WIRE := internal/text/text.go $(filter-out %_test.go %/transition.go %/activity.go %/control.go %/origin.go,$(sort $(wildcard internal/request/*.go internal/wire/*.go)))
FULL_TESTS := $(wildcard e2e/*/*.full.test.mjs)
MAIN_TESTS := $(filter-out $(FULL_TESTS),$(wildcard e2e/*.test.mjs e2e/*/*.test.mjs))
NODE_TEST := $(SEAL) node --test --test-concurrency=2 --test-reporter=spec

installed = $(addsuffix /node_modules/.package-lock.json,$(1))
MAIN_MODULES := $(call installed,e2e bench examples/vite-react e2e/frameworks/next e2e/frameworks/webpack)
AGENT_MODULES := $(call installed,e2e/agents)
FULL_MODULES := $(AGENT_MODULES) $(call installed,$(patsubst %/package-lock.json,%,e2e/install/package-lock.json $(wildcard e2e/frameworks/*/package-lock.json)))

build: node_modules/.package-lock.json
	node scripts/build.mjs

demo: build $(call installed,examples/vite-react)
	ln -sfn ../../.. examples/vite-react/node_modules/aponta
	@printf '\nIn another terminal, start claude or codex in:\n\n  %s\n\n' '$(CURDIR)/examples/vite-react'
	cd examples/vite-react && npm run --silent dev

# SYSTEMS="darwin-arm64 win32-x64" builds only those.
dist: build
	node scripts/dist.mjs $(SYSTEMS)

generate:
	go run ./scripts/wiregen $(WIRE) > js/wire.gen.ts

setup:
	scripts/setup

lint: setup build
	go run ./scripts/wiregen $(WIRE) | diff js/wire.gen.ts -
	golangci-lint run
	GOOS=windows go vet ./cmd/aponta ./internal/...
	GOOS=darwin go vet ./cmd/aponta ./internal/...
	npx --no -- oxlint --deny-warnings
	npx --no -- tsc
	shellcheck .ci/run $$(grep -rl '^#!/usr/bin/env bash' scripts)
	actionlint

test-go: setup build $(call installed,e2e)
	go test -race -exec $(SEAL) ./...

test: lint test-go $(MAIN_MODULES)
	$(NODE_TEST) $(MAIN_TESTS)

# The seal has no network, so what the install tests fetch is prepared outside it.
test-all: test $(FULL_MODULES)
	scripts/setup --all
	node scripts/dist.mjs --host
	node e2e/install/prepare.mjs
	$(NODE_TEST) $(FULL_TESTS)

# The agents' part of test-all. AGENT_TESTS can name fewer files.
AGENT_TESTS ?= $(wildcard e2e/agents/*conformance.full.test.mjs) e2e/agents/claude.test.mjs
test-agents: setup build $(call installed,e2e) $(AGENT_MODULES)
	$(NODE_TEST) $(AGENT_TESTS)

test-windows: build
	scripts/test-windows

bench: setup build $(MAIN_MODULES) $(AGENT_MODULES)
	go build -o e2e/.artifacts/bench-snapshot ./bench/snapshot
	$(SEAL) node bench/stamp.mjs
	$(SEAL) node bench/stamp-map.mjs
	$(SEAL) node bench/stamp-mount.mjs
	$(SEAL) node bench/dev-server.mjs
	$(SEAL) node bench/picker.mjs
	$(SEAL) node bench/picker.mjs 50000
	$(SEAL) node bench/delivery.mjs
	$(SEAL) node bench/snapshot.mjs
	$(SEAL) node bench/memory.mjs
	$(SEAL) node bench/interfaces.mjs
	$(SEAL) node bench/daemon.mjs
	$(SEAL) node bench/edits.mjs
	$(SEAL) node bench/style-edits.mjs
	$(SEAL) node bench/pins.mjs
	$(SEAL) node bench/look.mjs

# The root's prepare script is the build, which comes next anyway.
node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund && touch $@

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund && touch node_modules/.package-lock.json
