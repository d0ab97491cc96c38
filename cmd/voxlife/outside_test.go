package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

// These tests hold Voxlife against other people's programs and files.

const gollyPatterns = "/usr/share/golly/Patterns"

// inGolly steps a file with bgolly, and returns the population.
func inGolly(path, rule string, to int64) string {
	algorithm := "QuickLife"
	switch {
	case strings.HasPrefix(rule, "R"):
		algorithm = "Larger than Life"
	case strings.HasPrefix(rule, "WireWorld"):
		algorithm = "RuleLoader"
	case strings.Contains(rule, "/C"):
		algorithm = "Generations"
	case strings.Contains(path, ".mc"):
		algorithm = "HashLife"
	}
	out, err := exec.Command("bgolly", "-a", algorithm, "-s", "/usr/share/golly/Rules/", "-m", fmt.Sprint(to), "-i", "100", path).CombinedOutput()
	if err != nil {
		return string(out)
	}
	words := strings.Fields(string(out))
	return strings.ReplaceAll(words[len(words)-1], ",", "")
}

var gollyPatternName = regexp.MustCompile(`\.(rle|lif|mc)(\.gz)?$`)

func TestGollysPatternsLoadAndAgree(t *testing.T) {
	needs(t, "bgolly")
	var paths []string
	must(0, filepath.WalkDir(gollyPatterns, func(path string, _ fs.DirEntry, err error) error {
		if gollyPatternName.MatchString(path) {
			paths = append(paths, path)
		}
		return err
	}))
	// Reading a file and running bgolly each take one core, so the files go side by side. The group waits for all.
	var compared atomic.Int64
	t.Run("files", func(t *testing.T) {
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				compareWithGolly(t, path)
				compared.Add(1)
			})
		}
	})
	if compared.Load() < 100 {
		t.Errorf("only %d of %d patterns were compared", compared.Load(), len(paths))
	}
}

// compareWithGolly steps a pattern here, and has Golly step both the original and our copies of it.
func compareWithGolly(t *testing.T, path string) {
	dir := t.TempDir()
	ourMacrocell, ourRLE := filepath.Join(dir, "ours.mc"), filepath.Join(dir, "ours.rle")
	out, err := exec.Command("voxlife", "convert", path, ourMacrocell).CombinedOutput()
	if err != nil && strings.Contains(string(out), "Golly's .rule files") {
		t.Skip("it needs a .rule file")
	} else if err != nil {
		t.Fatalf("%s", out)
	}
	got := summarize(t, path+" -n 100")
	var files []string
	runsFromMacrocell := !strings.HasPrefix(got.Rule, "R") && !strings.HasPrefix(got.Rule, "B0")
	if runsFromMacrocell {
		files = append(files, ourMacrocell)
	}
	// Golly keeps a LifeHistory pattern's marks, so only our copies of one can be compared.
	if !strings.Contains(string(out), "LifeHistory") {
		files = append(files, path)
	}
	if got.Population < 1e6 && !strings.Contains(path, ".mc") {
		execute(t, "voxlife", "convert", path, ourRLE)
		files = append(files, ourRLE)
	}
	for _, file := range files {
		if want := inGolly(file, got.Rule, got.Generation); want != fmt.Sprint(got.Population) {
			t.Fatalf("the population is %d, and bgolly makes it %s from %s", got.Population, want, file)
		}
	}
}

func TestNumPyAndVoxlifeReadEachOther(t *testing.T) {
	const python = "/usr/bin/python3" // the system's, which has the system's NumPy
	if needs(t, python); exec.Command(python, "-c", "import numpy").Run() != nil {
		needs(t, "numpy")
	}
	t.Chdir(t.TempDir())
	voxlife(t, "run 445 --size 9x8x7 -n 2 -o ours.npy -o want.csv")
	execute(t, python, "-c", `
import numpy as np
a, cells = np.load("ours.npy"), np.loadtxt("want.csv", int, delimiter=",", skiprows=1)
assert a.shape == (7, 8, 9) and np.count_nonzero(a) == len(cells) > 0
assert all(a[z + 3, y + 4, x + 4] == state for x, y, z, state in cells)
np.save("big-endian.npy", a.astype(">i4"))
np.save("fortran-floats.npy", np.asfortranarray(a, float))`)
	for _, file := range []string{"big-endian.npy", "fortran-floats.npy"} {
		voxlife(t, "run 445 --size 9x8x7 -o got.csv --pattern "+file)
		execute(t, "cmp", "got.csv", "want.csv")
	}
}

func TestGalleryInChromium(t *testing.T) {
	needs(t, "chromium")
	t.Chdir(t.TempDir())
	const name = `<img src=x onerror=document.title="broken">`
	must(0, os.WriteFile("r.toml", []byte("name = '"+name+"'\ndescription = '</p><script>document.title=1</script>'\n[rule]\nnotation = 'Life'"), 0o600))
	voxlife(t, "survey r.toml --vary --soups 12 --seeds 3 --max-generations 600 -o s")
	page := string(must(os.ReadFile("s/index.html"))) + `<script>
		const choose = (id, value) => { field(id).value = value; field(id).dispatchEvent(new Event("input", {bubbles: true})); };
		const shown = () => [...document.querySelectorAll("article")].filter(a => a.offsetHeight > 0);
		addEventListener("load", () => {
			const report = [document.title, shown().length, [...document.images].filter(i => i.naturalWidth == 160).length, shown()[0].dataset.behavior];
			choose("behavior", "boils");
			report.push(shown().length > 0 && shown().every(a => a.dataset.behavior == "boils"));
			choose("behavior", ""); choose("search", "without"); choose("sort", "name");
			document.body.textContent = "REPORT " + [...report, shown().length, shown()[0].querySelector("a").textContent].join("|");
		});
	</script>`
	must(0, os.WriteFile("s/test.html", []byte(page), 0o600))
	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom := execute(t, "chromium", append(args, "--user-data-dir="+t.TempDir(), "file://"+must(filepath.Abs("s/test.html")))...)
	if want := `REPORT Voxlife survey|17|17|has ships|true|3|&lt;img src=x onerror=document.title="broken"&gt; without birth 3`; !strings.Contains(dom, want) {
		t.Errorf("want %s in %s", want, dom[max(0, len(dom)-400):])
	}
}
