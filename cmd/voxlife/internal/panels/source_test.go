package panels

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

// matchesInSource returns the first group of each match in the package's own files, whatever they are built for.
func matchesInSource(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
			found = append(found, match[1])
		}
	}
	return found
}

func TestEveryActionThatAPanelNamesExists(t *testing.T) {
	exists := map[string]bool{}
	for _, group := range workbench.Actions() {
		for _, action := range group.Actions {
			exists[string(action.ID)] = true
		}
	}
	named := matchesInSource(t, `"([a-z]+\.[a-z-]+)"`)
	if len(named) == 0 {
		t.Fatal("no action is named")
	}
	for _, id := range named {
		if !exists[id] {
			t.Errorf("there is no action %s", id)
		}
	}
}

func TestNoPanelReachesPastTheBench(t *testing.T) {
	for _, name := range matchesInSource(t, `\b(workbench\.Workbench|document\.Document|bench\.\()`) {
		t.Errorf("a panel uses %s", name)
	}
}
