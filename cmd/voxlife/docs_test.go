package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// In the docs, an sh block is run, and a toml block is checked. A bash block takes long or needs another machine,
// and is only parsed.
// A window's command gets as far as finding that there is no display, and make only says what it would do.
const docsPrelude = `set -e
unset DISPLAY
make() { command make -n -C "$0" "$@"; }
voxlife() { said=$(command voxlife "$@" 2>&1) || [[ $said == *"no display"* ]] || { echo "$said" >&2; false; }; }
`

func TestDocs(t *testing.T) {
	needs(t, "bash", "make", "parallel")
	for _, page := range append(must(filepath.Glob(root+"/docs/*.md")), root+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			text := string(must(os.ReadFile(page)))
			for _, block := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```").FindAllStringSubmatch(text, -1) {
				switch language, code := block[1], block[2]; language {
				case "sh":
					execute(t, "bash", "-c", docsPrelude+code, root)
				case "bash":
					execute(t, "bash", "-n", "-c", code)
				case "toml":
					writeFile(t, "my.toml", code)
					voxlife(t, "check my.toml")
				default:
					if !slices.Contains([]string{"text", "go"}, language) {
						t.Errorf("a block is in %q, which nothing checks", language)
					}
				}
			}
			for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[#)]`).FindAllStringSubmatch(text, -1) {
				if !exists(filepath.Join(filepath.Dir(page), link[1]))() {
					t.Errorf("the link to %s leads nowhere", link[1])
				}
			}
		})
	}
}
