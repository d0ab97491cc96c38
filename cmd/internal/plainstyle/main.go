// Plainstyle holds Go code to three rules: short lines, simple functions, and no assignment hidden in the header
// of an if or a switch. `make lint` runs it.
//
//	go run ./cmd/internal/plainstyle [FOLDER or FILE]...
//
// It reads only syntax, so it needs no C compiler and covers the files of every platform.
package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

func main() {
	paths := os.Args[1:]
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if err := run(os.Stdout, paths); err != nil {
		fmt.Fprintln(os.Stderr, "plainstyle:", err)
		os.Exit(1)
	}
}

// run prints the faults of the Go files in paths, and returns an error if there are any.
func run(w io.Writer, paths []string) error {
	count := 0
	checkFile := func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		source, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		faults, err := check(name, source)
		for _, f := range faults {
			_, _ = fmt.Fprintf(w, "%s:%d: %s\n", name, f.line, f.message)
		}
		count += len(faults)
		return err
	}
	for _, path := range paths {
		if err := filepath.WalkDir(path, checkFile); err != nil {
			return err
		}
	}
	if count > 0 {
		return fmt.Errorf("faults of style: %d", count)
	}
	return nil
}
