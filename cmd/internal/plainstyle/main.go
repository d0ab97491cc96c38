// Plainstyle holds the Go code that is new since a commit to three rules: short lines, simple functions, and no
// assignment hidden in the header of an if or a switch. `make lint` runs it.
//
//	go run ./cmd/internal/plainstyle [-since COMMIT] [-all] [FOLDER or FILE]...
//
// It reads only syntax, so it needs no C compiler and covers the files of every platform.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
)

// firstRelease is the last commit that was written before the rules.
const firstRelease = "d90a7ea"

func main() {
	since := flag.String("since", firstRelease, "check what is new since this `commit`")
	all := flag.Bool("all", false, "check old code too")
	flag.Parse()
	if *all {
		*since = emptyTree
	}
	err := run(os.Stdout, *since, flag.Args())
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "plainstyle:", err)
	// A shallow clone or a source archive cannot tell new code from old. That is a failure only in CI.
	maySkip := errors.Is(err, errNoHistory) && os.Getenv("VOXLIFE_REQUIRE_TOOLS") == ""
	if !maySkip {
		os.Exit(1)
	}
}

// run prints the faults of the new code in paths, and returns an error if there are any.
func run(w io.Writer, since string, paths []string) error {
	changes, err := changesSince(since, paths)
	if err != nil {
		return err
	}
	count := 0
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		source, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		faults, err := check(name, source)
		if err != nil {
			return err
		}
		for _, f := range faults {
			if slices.ContainsFunc(changes[name], f.overlaps) {
				_, _ = fmt.Fprintf(w, "%s:%d: %s\n", name, f.first, f.message)
				count++
			}
		}
	}
	if count > 0 {
		return fmt.Errorf("faults of style: %d", count)
	}
	return nil
}
