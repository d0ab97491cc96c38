# These cover all code. cmd/internal/plainstyle holds new code to stricter limits.
version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, gocyclo, misspell, revive, unconvert, unparam, wastedassign]
  settings:
    gocyclo:
      min-complexity: 25
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: unused-parameter
        - name: var-naming
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
