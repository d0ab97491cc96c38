package main

import (
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// These tests hold Voxlife against other people's programs and files.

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
	const description = `</p><script>document.title=1</script>`
	writeFile(t, "r.toml", "name = '"+name+"'\ndescription = '"+description+"'\nrule.notation = 'Life'")
	voxlife(t, "survey r.toml --vary --soups 12 --seeds 3 --max-generations 600 -o s")
	page := string(must(os.ReadFile("s/index.html"))) + `<script>
		const choose = (id, value) => {
			field(id).value = value;
			field(id).dispatchEvent(new Event("input", {bubbles: true}));
		};
		const shown = () => [...document.querySelectorAll("article")].filter(a => a.offsetHeight > 0);
		addEventListener("load", () => {
			const pictures = [...document.images].filter(i => i.naturalWidth == 160);
			const report = [document.title, shown().length, pictures.length, shown()[0].dataset.behavior];
			choose("behavior", "boils");
			report.push(shown().length > 0 && shown().every(a => a.dataset.behavior == "boils"));
			choose("behavior", ""); choose("search", "without"); choose("sort", "name");
			report.push(shown().length, shown()[0].querySelector("a").textContent);
			document.body.textContent = "REPORT " + report.join("|");
		});
	</script>`
	dom := inChromium(t, page)
	const want = `REPORT Voxlife survey|17|17|has ships|true|3|` +
		`&lt;img src=x onerror=document.title="broken"&gt; without birth 3`
	if !strings.Contains(dom, want) {
		t.Errorf("want %s in %s", want, dom[max(0, len(dom)-400):])
	}
}

// inChromium loads a page, and returns it as its scripts have left it.
func inChromium(t *testing.T, page string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.html")
	writeFile(t, path, page)
	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking " +
		"--disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	return execute(t, "chromium", append(args, "--user-data-dir="+t.TempDir(), "file://"+path)...)
}

func TestSearchPageInChromium(t *testing.T) {
	needs(t, "chromium")
	t.Chdir(t.TempDir())
	const name = `<img src=x onerror=document.title=1>`
	writeFile(t, "mine.tsv", "rule\tcode\tname\nB36/S23\txs4_33\t"+name)
	voxlife(t, "search --rule B36/S23 --soups 20 --catalog mine.tsv -o s")
	page := string(must(os.ReadFile("s/index.html")))
	for _, link := range regexp.MustCompile(`href="([^"]+)"`).FindAllStringSubmatch(page, -1) {
		if !exists(filepath.Join("s", link[1]))() {
			t.Errorf("the link to %s leads nowhere", link[1])
		}
	}
	dom := inChromium(t, page+`<script>
		const choose = (id, value) => {
			field(id).value = value;
			field(id).dispatchEvent(new Event("input", {bubbles: true}));
			return [...document.querySelectorAll("article")].filter(a => a.offsetHeight > 0).map(a => a.dataset.name);
		};
		addEventListener("load", () => {
			const report = [[...document.images].every(i => i.naturalWidth == 160)];
			report.push(choose("behavior", "ship, not listed"));
			choose("behavior", "");
			document.body.textContent = ["REPORT", ...report, choose("search", "xs4_33"), document.title].join("|");
		});
	</script>`)
	if want := "REPORT|true|lwss,glider|" + html.EscapeString(name) + "|Voxlife search"; !strings.Contains(dom, want) {
		t.Errorf("want %s in %s", want, dom[max(0, len(dom)-400):])
	}
}
