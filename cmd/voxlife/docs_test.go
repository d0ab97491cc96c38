package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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

func pages() []string { return append(must(filepath.Glob(root+"/docs/*.md")), root+"/README.md") }

var codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")

func TestDocs(t *testing.T) {
	skipIfShort(t)
	needs(t, "bash", "make", "parallel")
	for _, page := range pages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, block := range codeBlock.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
				switch language, code := block[1], block[2]; language {
				case "sh":
					execute(t, "bash", "-c", docsPrelude+code, root)
				case "bash":
					execute(t, "bash", "-n", "-c", code)
				case "toml":
					writeFile(t, "my.toml", code)
					voxlife(t, "check my.toml")
				case "text", "go":
				default:
					t.Errorf("a block is in %q, which nothing checks", language)
				}
			}
		})
	}
}

var (
	localLink   = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// anchorsOf returns those that GitHub gives to a page's headings.
func anchorsOf(page string) (anchors []string) {
	prose := codeBlock.ReplaceAllString(string(must(os.ReadFile(page))), "")
	for _, match := range heading.FindAllStringSubmatch(prose, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	for _, page := range pages() {
		prose := codeBlock.ReplaceAllString(string(must(os.ReadFile(page))), "")
		for _, link := range localLink.FindAllStringSubmatch(prose, -1) {
			path, anchor := link[1], link[2]
			target := filepath.Join(filepath.Dir(page), cmp.Or(path, filepath.Base(page)))
			if !exists(target)() || anchor != "" && !slices.Contains(anchorsOf(target), anchor) {
				t.Errorf("%s: the link %s leads nowhere", filepath.Base(page), link[0])
			}
		}
	}
}
