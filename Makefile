# `make run` and `make test` are all that a fresh machine with Go needs.

# clang builds the OpenGL and ImGui bindings about eight times as fast as gcc. This is
# looked up late, after the packages are in. Changing it rebuilds them.
ifeq ($(origin CC),default)
CC = $(if $(shell command -v clang),clang,cc)
CXX = $(if $(shell command -v clang++),clang++,c++)
endif
GO = CC=$(CC) CXX=$(CXX) go

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
LINT_VERSION = v2.15.0
LINT = bin/golangci-lint-$(LINT_VERSION)

.PHONY: run build test lint generate fuzz bench stress pictures dist clean build-packages test-packages

run: build
	@if [ -n "$$DISPLAY" ] || [ "$$(uname)" != Linux ]; then bin/voxlife; \
	else bin/voxlife render -n 40 -o voxlife.png && echo "There is no display, so the default world was drawn to voxlife.png."; fi

build: build-packages
	$(GO) build -ldflags "-X github.com/voxlife/voxlife/cmd/voxlife/cli.version=$(VERSION)" -o bin/voxlife ./cmd/voxlife

# -short draws fewer random cases, and skips a few slow tests; .ci/run has them all. `make lint` does the vetting.
# Tests start in the order of their packages, so those that need not wait for the window's bindings come first.
TESTFLAGS ?= -short
test: test-packages
	$(GO) test $(TESTFLAGS) -vet=off -timeout 30m ./patterns/... ./configs/... ./world/... ./...

build-packages:
	@.ci/packages build

test-packages:
	@.ci/packages build test

lint: build-packages $(LINT)
	$(GO) vet ./...
	CC=$(CC) CXX=$(CXX) $(LINT) run ./...
	$(GO) run ./cmd/internal/plainstyle

$(LINT):
	CGO_ENABLED=0 GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

generate:
	go generate ./world/...

FUZZTIME ?= 2m
fuzz:
	@for package in rules patterns configs; do for target in $$(CGO_ENABLED=0 go test -list Fuzz ./$$package | grep ^Fuzz); do \
		CGO_ENABLED=0 go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x ./$$package || exit; done; done

bench: build
	@.ci/packages bench
	$(GO) run ./cmd/voxbench -chart docs/images/speed.svg bin/voxlife
	$(GO) test -run '^$$' -bench . -benchtime 1x -timeout 30m ./...

stress: test-packages
	@.ci/packages stress
	VOXLIFE_STRESS=1 $(GO) test -run Stress -v -count 1 -timeout 120m ./cmd/voxlife ./cmd/voxlife/internal/panels

pictures: build
	@.ci/packages test pictures
	docs/images/regenerate

dist: build-packages
	CC=$(CC) CXX=$(CXX) VERSION=$(VERSION) .ci/dist

clean:
	rm -rf bin dist voxlife.png
