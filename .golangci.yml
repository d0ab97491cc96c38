# cmd/internal/plainstyle adds the limits on lines, complexity and headers.
version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, misspell, revive, unconvert, unparam, wastedassign]
  settings:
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
