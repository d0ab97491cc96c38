package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/voxlife/voxlife/"

// mayImport is the import graph of docs/architecture.md. An entry covers the packages below it that have none.
var mayImport = map[string]string{
	"rules/settings":            "",
	"rules/graph":               "",
	"rules/internal":            "rules/graph rules/settings",
	"rules":                     "rules/graph rules/internal rules/settings",
	"world/space":               "",
	"shaders":                   "",
	"render3d/display":          "",
	"world/compute":             "",
	"world/internal":            "world/internal rules rules/graph shaders world/compute world/space",
	"world":                     "world/internal rules rules/settings world/compute world/space",
	"render3d/card":             "render3d/display render3d/internal/binding world/compute",
	"render3d/internal/binding": "",
	"patterns":                  "world/space",
	"patterns/census":           "patterns world rules world/space",
	"render3d/internal":         "render3d/internal world/space",
	"render3d/view":             "render3d/internal rules/settings world/space",
	"configs/internal":          "world/space",
	"configs":                   "configs/internal patterns render3d/view rules rules/settings world world/space",
	"render3d/mesh":             "render3d/internal render3d/view world/space",
	"render3d": `
		render3d/internal render3d/internal/binding render3d/mesh render3d/view shaders world/space`,
	"cmd/voxlife/internal": `
		cmd/voxlife/internal configs patterns patterns/census render3d/mesh render3d/view rules world world/space`,
	"cmd/voxlife/internal/hunt": `
		cmd/voxlife/internal cmd/voxlife/internal/chart configs patterns patterns/census render3d/view rules
		rules/settings world world/space`,
	"cmd/voxlife/internal/chart":   "cmd/voxlife/internal",
	"cmd/voxlife/internal/explore": "configs patterns render3d/view rules rules/settings world world/space",
	bench + "/task":                "",
	bench + "/message":             "",
	bench + "/budget":              "",
	bench + "/history":             "rules world world/space",
	bench + "/edit":                "configs world world/space",
	bench + "/inspect":             "cmd/voxlife/internal patterns/census rules world world/space",
	bench + "/camera":              "render3d/view world/space",
	bench + "/runner": inBench("budget history inspect task") + `
		cmd/voxlife/internal render3d/view rules world world/space`,
	bench + "/document": inBench("budget document edit history inspect message runner task") + `
		cmd/voxlife/internal configs render3d/view rules world world/space`,
	bench + "/viewport": inBench("camera document inspect runner") + `
		cmd/voxlife/internal render3d/view world/space`,
	bench + "/tools": inBench("camera document edit inspect message task viewport") + `
		cmd/voxlife/internal cmd/voxlife/internal/explore configs patterns render3d/view rules world world/space`,
	bench + "/files": inBench("document message task") + `
		cmd/voxlife/internal cmd/voxlife/internal/explore configs patterns rules world world/space`,
	bench + "/linked": inBench("document task viewport") + `
		cmd/voxlife/internal/explore configs render3d/view rules world world/space`,
	bench: inBench("camera document edit files linked message task tools viewport") + `
		cmd/voxlife/internal cmd/voxlife/internal/explore configs patterns render3d/view world world/space`,
	"cmd/voxlife/internal/panels": inBench("camera document files inspect message runner tools") + `
		cmd/voxlife/internal cmd/voxlife/internal/explore cmd/voxlife/internal/workbench configs patterns
		render3d/display render3d/view rules world/space`,
	"cmd/voxlife/internal/viewer": inBench("tools") + `
		cmd/voxlife/internal/panels cmd/voxlife/internal/workbench configs render3d render3d/display render3d/view
		world/space`,
	"cmd/voxlife/cli": inBench("inspect") + `
		cmd/voxlife/internal cmd/voxlife/internal/chart cmd/voxlife/internal/hunt cmd/voxlife/internal/viewer
		configs patterns patterns/census render3d render3d/display render3d/card render3d/view
		rules rules/settings world world/compute world/space`,
	"cmd/voxlife":             "cmd/voxlife/cli",
	"cmd/voxbench":            "",
	"cmd/internal/plainstyle": "",
	"docs":                    "cmd/voxlife/cli rules rules/settings",
}

const bench = "cmd/voxlife/internal/workbench"

// inBench spells out a list of the packages below the workbench.
func inBench(names string) string { return bench + "/" + strings.ReplaceAll(names, " ", " "+bench+"/") }

var onlyImporters = map[string][]string{
	"github.com/go-gl/gl/":   {"render3d", "render3d/card", "render3d/internal/binding"},
	"github.com/go-gl/glfw/": {"render3d/display"},
	"gonum.org/v1/plot":      {"cmd/voxlife/internal/chart"},
	"github.com/AllenDang/":  {"cmd/voxlife/internal/panels"},
}

func layerOf(dir string) string {
	for _, listed := mayImport[dir]; !listed && dir != "."; _, listed = mayImport[dir] {
		dir = filepath.ToSlash(filepath.Dir(dir))
	}
	return dir
}

func TestImportGraph(t *testing.T) {
	must(0, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		layer := layerOf(filepath.ToSlash(filepath.Dir(path)))
		file := must(parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.ImportsOnly))
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			allowed := !ours || slices.Contains(strings.Fields(mayImport[layer]), layerOf(imported))
			for prefix, importers := range onlyImporters {
				allowed = allowed && (slices.Contains(importers, layer) || !strings.HasPrefix(imported, prefix))
			}
			if !allowed {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	}))
}

// The example is built as its own module, so it can use nothing but the public API.
func TestAPlugInWorksInEveryCommand(t *testing.T) {
	skipIfShort(t)
	t.Chdir(t.TempDir())
	must(0, os.CopyFS(".", os.DirFS(filepath.Join(root, "docs/examples/plugin"))))
	ours := strings.TrimSuffix(module, "/")
	_, requirements, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(root, "go.mod")))), "\n")
	localCopy := "\nrequire " + ours + " v0.0.0\nreplace " + ours + " => " + root + "\n"
	writeFile(t, "go.mod", "module example.com/plugin\n"+requirements+localCopy)
	writeFile(t, "go.sum", string(must(os.ReadFile(filepath.Join(root, "go.sum")))))
	execute(t, "go", "build", "-o", "plugin", ".")
	for _, step := range [][2]string{
		{"check ripples.toml", "As expected"},
		{"run ripples.toml -n 20 --engine reference -o w.voxlife --json", `"rule":"Ripples"`},
		{"run w.voxlife -n 7 --threads 3 --json", `"population":4,"dimensions":2,"min":[-27,-27]`},
		{"run w.voxlife -n 223 --engine hashlife --json", `"generation":243,"population":4,`},
		{"run ripples.toml --size 5x5x5 -n 1 --json", `"population":6,`},
		{"identify ripples.toml --size 5x5", "oscillator"},
		{"render w.voxlife --width 64 --height 64 -o w.png", "Wrote"},
		{"convert w.png w.toml", ""},
		{"search w.toml --soups 2", "2 soups"},
	} {
		if out := execute(t, "./plugin", strings.Fields(step[0])...); !strings.Contains(out, step[1]) {
			t.Errorf("%s printed %s, without %s", step[0], out, step[1])
		}
	}
}

// A type assertion would take a plug-in with a Step of its own for the rule that it embeds.
func TestOptionalInterfacesOfRulesAreAskedForWithAs(t *testing.T) {
	assertion := regexp.MustCompile(`\.\(\*?rules\.[A-Z]\w*\)`)
	must(0, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			if found := assertion.Find(must(os.ReadFile(filepath.Join(root, path)))); found != nil {
				t.Errorf("%s has %s; use rules.As", path, found)
			}
		}
		return err
	}))
}
