package catalog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
)

// folderWithList returns a folder that has one list, of one code under Life.
func folderWithList(t *testing.T, code string) string {
	t.Helper()
	folder := t.TempDir()
	list := "code,rule\n" + code + ",B3/S23\n"
	if err := os.WriteFile(filepath.Join(folder, "list.csv"), []byte(list), 0o666); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestAListThatIsStoppedSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Load(ctx, []string{folderWithList(t, "xq4_153")}, configs.Overrides{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want %v", err, context.Canceled)
	}
}

func TestAWrongRowIsAnErrorEvenInAFolder(t *testing.T) {
	_, err := Load(t.Context(), []string{folderWithList(t, "xs1_1")}, configs.Overrides{})
	if err == nil || !strings.Contains(err.Error(), "list.csv: xs1_1 under B3/S23: its cells do not come back") {
		t.Errorf("got %v", err)
	}
}

func TestABrokenLinkIsNamedAndNotItsFolder(t *testing.T) {
	folder := t.TempDir()
	link := filepath.Join(folder, "ship.rle")
	if err := os.Symlink("moved.rle", link); err != nil {
		t.Skip("there are no links here:", err)
	}
	_, err := Load(t.Context(), []string{folder}, configs.Overrides{})
	if want := "the catalog " + link + ": no such file or folder"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
