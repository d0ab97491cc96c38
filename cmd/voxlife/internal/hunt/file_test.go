package hunt

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSavedLedgersResume(t *testing.T) {
	for _, name := range []string{
		"version-1-search", "version-2-search", "version-2-growth", "version-1-survey", "version-2-sweep",
	} {
		dir, _ := fixture(t, name)
		plan, shard := planOf(t, name)
		l := must(Open(dir, plan, shard, testLimits))
		l.Close()
		done, total := l.Progress()
		if noted := len(l.Notes) > 0; done != total || noted != strings.HasPrefix(name, "version-1") {
			t.Errorf("%s has done %d of %d, with the notes %q", name, done, total, l.Notes)
		}
		if plan.Kind == KindSearch {
			plan.Soups += 40
		}
		if plan.Kind == KindSweep {
			plan.Seeds++
		}
		complete(t, dir, plan, shard, testLimits)
		wantSameFiles(t, complete(t, t.TempDir(), plan, shard, testLimits), dir)
	}
}

func TestLineEndsAndIndentsAreNoDamage(t *testing.T) {
	dir, text := fixture(t, "version-2-search")
	text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n\t"))
	must(0, os.WriteFile(filepath.Join(dir, ledgerName), text, 0o600))
	if c := must(read(dir, testLimits)); c.Census.Soups != 80 {
		t.Errorf("it has %d soups", c.Census.Soups)
	}
}

func TestNoDamageChangesWhatIsRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, plan := range []Plan{searchPlan(t, 60), surveyPlan(t)} {
		dir := complete(t, t.TempDir(), plan, Whole, testLimits)
		path := filepath.Join(dir, ledgerName)
		whole, want := must(os.ReadFile(path)), must(read(dir, testLimits))
		for trial := range 900 {
			text, at := bytes.Clone(whole), random.IntN(len(whole))
			switch trial % 3 {
			case 0:
				text[at] ^= 1 << random.IntN(8)
			case 1:
				text[at] = byte('0' + random.IntN(10))
			case 2:
				text = append(text[:at], text[min(len(text), at+1+random.IntN(200)):]...)
			}
			must(0, os.WriteFile(path, text, 0o600))
			if got, err := read(dir, testLimits); err == nil && !cmp.Equal(want, got) {
				t.Fatalf("damage at byte %d was read: %s", at, cmp.Diff(want, got))
			}
		}
	}
}

func TestDamageIsRefusedAndNothingChanges(t *testing.T) {
	for _, test := range []struct{ ledger, old, new, cause string }{
		{"version-2-search", `"count": 3`, `"count": 4`, "checksum does not match"},
		{"version-2-search", ` "checksum": .*\n`, ``, "checksum is missing"},
		{"version-2-search", `"checksum"`, `"checksun"`, "unknown field"},
		{"version-2-search", `"version": 2`, `"version": 1`, "checksum does not match"},
		{"version-2-search", ` "version": .*\n.*\n`, ``, "no format version"},
		{"version-2-search", `(?s)"census".*`, ``, "unexpected end"},
		{"version-1-search", `"count": 3`, `"count": 30`, "out of order"},
		{"version-1-search", `"count": 3`, `"count": 0`, "does not hold together"},
		{"version-1-search", `"count": 3`, `"cuunt": 3`, "unknown field"},
		{"version-1-search", `"soup": 3\n`, "\"soup\": 93\n", "does not hold together"},
		{"version-1-search", `"soups": 80,`, `"soups": 81,`, "done 81 of 80"},
		{"version-1-search", `"period": 4`, `"period": 5`, "is not the object"},
		{"version-1-search", `"max_population": 10`, `"max_population": 11`, "is not the object"},
		{"version-1-search", `66\.996`, `66.997`, "is not the object"},
		{"version-1-search", `4555-glider`, `4555-glidor`, "is not the object"},
		{"version-1-search", `"kind": "search"`, `"kind": "seerch"`, "plan does not hold together"},
		{"version-1-survey", `"index": 5`, `"index": 4`, "does not hold together"},
		{"version-1-survey", `has ships`, `boils`, "does not hold together"},
		{"version-1-survey", `"name": "4555"`, `"name": "4556"`, "not of the rule"},
		{"version-1-survey", `c/4`, `c/5`, "is not the object"},
	} {
		t.Run(test.ledger+" "+test.old, func(t *testing.T) {
			plan, shard := planOf(t, test.ledger)
			dir, text := fixture(t, test.ledger)
			text = regexp.MustCompile(test.old).ReplaceAll(text, []byte(test.new))
			must(0, os.WriteFile(filepath.Join(dir, ledgerName), text, 0o600))
			_, openErr := Open(dir, plan, shard, testLimits)
			_, mergeErr := Merge(t.TempDir(), []string{dir}, testLimits)
			for _, err := range []error{openErr, mergeErr} {
				wantError(t, err, "ledger.json is damaged")
				wantError(t, err, test.cause)
			}
			if diff := cmp.Diff(map[string]string{ledgerName: string(text)}, filesOf(dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
