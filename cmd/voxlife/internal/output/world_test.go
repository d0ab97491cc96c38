package output

import (
	"os"
	"strings"
	"testing"
)

func TestEveryListedFormatIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	config, w := loadWorld(t, "glider")
	for _, suffix := range Suffixes() {
		name := strings.ToUpper("a" + suffix)
		check(t, Check(name, config))
		_, err := World(name, config, w)
		check(t, err)
		if info, err := os.Stat(name); err != nil || info.Size() == 0 {
			t.Errorf("%s is missing or empty", name)
		}
	}
}

func TestCheckNamesTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	config, _ := fadingSoup(t, "9x9x9x9")
	for path, want := range map[string]string{
		"a.txt":      strings.Join(Suffixes(), " "),
		"a":          "names no format",
		"a.gz":       "names no format",
		"a.png":      "voxlife render",
		"a.stl":      "a mesh holds at most 3 axes",
		"a.obj.gz":   "a mesh cannot be gzipped",
		"a.mc.gz":    ".mc holds at most 2 axes",
		"gone/a.rle": "the folder gone does not exist",
	} {
		err := Check(path, config)
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	check(t, Check(Stdout, config))
}
