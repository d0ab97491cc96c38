package main

import (
	"errors"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// emptyTree is git's name for a tree with no files, which every repository has.
const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

var errNoHistory = errors.New("nothing was checked, since new code cannot be told from old")

// A span is a range of lines, with both ends included.
type span struct{ first, last int }

func (s span) overlaps(other span) bool { return s.first <= other.last && other.first <= s.last }

// changesSince returns the lines of Go that a commit lacks, by file, whether they are committed or not.
// Code that has moved counts as new.
func changesSince(commit string, paths []string) (map[string][]span, error) {
	if _, err := git("cat-file", "-e", commit); err != nil {
		return nil, fmt.Errorf("%w: the commit %s is not here (in a shallow clone, run git fetch --unshallow)",
			errNoHistory, commit)
	}
	// Unlike git diff, diff-index pays no heed to the user's settings for renames, colors and prefixes.
	diff, err := git(append([]string{"diff-index", "--unified=0", "--relative", commit, "--"}, paths...)...)
	if err != nil {
		return nil, err
	}
	untracked, err := git(append([]string{"ls-files", "--others", "--exclude-standard", "--"}, paths...)...)
	if err != nil {
		return nil, err
	}
	changes := addedLines(diff)
	for name := range strings.SplitSeq(untracked, "\n") {
		if strings.HasSuffix(name, ".go") {
			changes[name] = []span{{1, math.MaxInt}}
		}
	}
	return changes, nil
}

// hunkHeader captures the first line and the length of a hunk's new side. A length of 1 is left out.
var hunkHeader = regexp.MustCompile(`^@@ \S+ \+(\d+)(?:,(\d+))? @@`)

// addedLines reads a diff that has no lines of context.
func addedLines(diff string) map[string][]span {
	added := map[string][]span{}
	var file string
	for line := range strings.Lines(diff) {
		if name, ok := strings.CutPrefix(line, "+++ "); ok {
			file = strings.TrimPrefix(strings.TrimSpace(name), "b/")
		}
		hunk := hunkHeader.FindStringSubmatch(line)
		if hunk == nil || !strings.HasSuffix(file, ".go") {
			continue
		}
		first, _ := strconv.Atoi(hunk[1])
		length := 1
		if hunk[2] != "" {
			length, _ = strconv.Atoi(hunk[2])
		}
		if length > 0 {
			added[file] = append(added[file], span{first, first + length - 1})
		}
	}
	return added
}

func git(args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.Command("git", append([]string{"-c", "core.quotePath=false"}, args...)...)
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(complaint.String()))
	}
	return string(out), nil
}
