export PATH := $(CURDIR)/.tools/conda/bin:$(PATH)

WIRE := internal/text/text.go $(filter-out %_test.go,$(sort $(wildcard internal/request/*.go))) internal/wire/wire.go

.PHONY: generate
generate:
	go run ./scripts/wiregen $(WIRE) > js/wire.gen.ts
