package output

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("this system makes no links:", err)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestAFailedWriteLeavesTheOldFileAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, WriteText("a.txt", "old"))
	broken := errors.New("broken")
	err := Write("a.txt", func(w io.Writer) error {
		_, err := w.Write(make([]byte, 3*pieceBytes))
		check(t, err)
		wantText(t, "a.txt", "old")
		return broken
	})
	if !errors.Is(err, broken) || err.Error() != "cannot write a.txt: broken" {
		t.Errorf("got %v", err)
	}
	wantText(t, "a.txt", "old")
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAbortAfterCommitKeepsTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	p, err := Create("a.txt")
	check(t, err)
	_, err = io.Copy(p, strings.NewReader("new"))
	check(t, p.Commit(err))
	p.Abort()
	wantText(t, "a.txt", "new")
}

func TestWritableNamesTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Mkdir("folder", 0o700))
	check(t, os.WriteFile("locked", nil, 0o400))
	link(t, "gone/a", "astray")
	link(t, "loop", "loop")
	for path, want := range map[string]string{
		"folder": "it is a folder",
		"locked": "it is read-only",
		"gone/a": "the folder gone does not exist",
		"astray": "the folder gone does not exist",
		"loop":   "cannot write loop",
	} {
		if err := Writable(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	check(t, Writable("new"))
	if entries, _ := os.ReadDir("."); len(entries) != 4 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLinksAreWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("deep/inner", 0o700))
	link(t, "deep/inner", "shortcut")
	link(t, "../target", "deep/inner/second")
	link(t, "shortcut/second", "first")
	for _, text := range []string{"while it dangles", "once it exists"} {
		check(t, WriteText("first", text))
		wantText(t, "deep/target", text)
		_, err := os.Readlink("first")
		check(t, err)
	}
}

func TestNumbered(t *testing.T) {
	for path, want := range map[string]string{
		"f%d.rle":          "f7.rle",
		"f-%04d.rle":       "f-0007.rle",
		"%d_%2d":           "7_07",
		"%d%d":             "77",
		"100%done.rle":     "100%done.rle",
		"100%déjà.rle":     "100%déjà.rle",
		"100%d\xe9j.rle":   "100%d\xe9j.rle",
		"100%done-%d.rle":  "100%done-7.rle",
		"50%.rle":          "50%.rle",
		"runs-%d/a.rle":    "runs-%d/a.rle",
		"runs-%d/a-%d.rle": "runs-%d/a-7.rle",
	} {
		if got := Numbered(path, 7); got != want || IsNumbered(path) != (path != want) {
			t.Errorf("%q gives %q (numbered: %v), want %q", path, got, IsNumbered(path), want)
		}
	}
}

func TestReaches(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Mkdir("sub", 0o700))
	check(t, WriteText("old.csv", ""))
	check(t, os.Link("old.csv", "hard.csv"))
	link(t, ".", "here")
	link(t, "a.csv", "to-a.csv")
	link(t, "log.csv", "f-020.csv")
	link(t, "f-030.csv", "to-frame.csv")
	absolute, err := filepath.Abs("a.csv")
	check(t, err)
	tens := Sequence{First: 0, Step: 10, Last: 1e15 + 5}
	for _, c := range []struct {
		path, file string
		want       bool
	}{
		{"a.csv", "./a.csv", true},
		{"a.csv", "sub/../a.csv", true},
		{"a.csv", absolute, true},
		{"a.csv", "here/a.csv", true},
		{"a.csv", "to-a.csv", true},
		{"old.csv", "hard.csv", true},
		{"a.csv", "sub/a.csv", false},
		{"a.csv", "old.csv", false},
		{os.DevNull, os.DevNull, false},
		{"f-%03d.csv", "here/f-010.csv", true},
		{"f-%03d.csv", "f-1000000000000005.csv", true},
		{"f-%03d.csv", "log.csv", true},
		{"f-%03d.csv", "to-frame.csv", true},
		{"f1%d.csv", "f110.csv", true},
		{"f-%03d.csv", "f-10.csv", false},
		{"f-%03d.csv", "f-011.csv", false},
		{"f-%03d.csv", "sub/f-010.csv", false},
	} {
		if _, got := tens.Reaches(c.path, c.file); got != c.want {
			t.Errorf("%s reaches %s: got %v", c.path, c.file, got)
		}
	}
}

func TestCheckDistinct(t *testing.T) {
	t.Chdir(t.TempDir())
	link(t, "a.rle", "b.mc")
	for paths, clash := range map[string]bool{
		"a.rle a.mc":        false,
		"a.rle ./a.rle":     false,
		"a.rle b.mc":        true,
		"f%d.png f3.png":    true,
		"f%d.png f12.png":   false, // both get the last frame
		"f%d.png f13.png":   false,
		"f%d.png f%02d.png": false,
		"f%d.png f1%d.png":  true,
	} {
		err := Sequence{First: 0, Step: 1, Last: 12}.CheckDistinct(strings.Fields(paths))
		if (err != nil) != clash {
			t.Errorf("%s: got %v", paths, err)
		}
	}
}

func TestOverwrites(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, WriteText("in.csv", ""))
	check(t, WriteText("other.csv", ""))
	link(t, "in.csv", "alias.csv")
	redirected, err := os.Open("in.csv")
	check(t, err)
	defer func(was *os.File) { os.Stdin = was }(os.Stdin)
	os.Stdin = redirected
	for _, c := range []struct {
		path, input string
		want        bool
	}{
		{"./in.csv", "in.csv", true},
		{"alias.csv", "in.csv", true},
		{"in.csv", Stdout, true},
		{"other.csv", "in.csv", false},
		{"new.csv", "in.csv", false},
		{"glider", "glider", false}, // a name from the library
		{os.DevNull, os.DevNull, false},
	} {
		if got := Overwrites(c.path, c.input); got != c.want {
			t.Errorf("%s overwrites %s: got %v", c.path, c.input, got)
		}
	}
	check(t, redirected.Close())
}

func TestSlug(t *testing.T) {
	for text, want := range map[string]string{
		"Conway's Life":          "conway-life",
		"../B3/S23:T8,8":         "b3-s23-t8-8",
		"生命":                     "world",
		strings.Repeat("a", 300): strings.Repeat("a", 60),
	} {
		if got := Slug(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestExitLeavesNoTemporaryFile(t *testing.T) {
	const folderVariable, status = "VOXLIFE_TEST_EXIT_IN", 7
	if folder := os.Getenv(folderVariable); folder != "" {
		_, err := Create(filepath.Join(folder, "a.txt"))
		check(t, err)
		Exit(status)
	}
	folder := t.TempDir()
	t.Setenv(folderVariable, folder)
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	err := child.Run()
	if entries, _ := os.ReadDir(folder); len(entries) > 0 || child.ProcessState.ExitCode() != status {
		t.Errorf("it ended with %v, and left %v", err, entries)
	}
}
