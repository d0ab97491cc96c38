package hunt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world/space"
)

var testLimits = Limits{Threads: 2, MaxMemory: 256 << 20}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fixture copies a ledger of testdata into a new folder. Those of version 1 were written by the release d90a7ea.
func fixture(t *testing.T, name string) (dir string, text []byte) {
	t.Helper()
	dir = t.TempDir()
	text = must(os.ReadFile(filepath.Join("testdata", name+".json")))
	must(0, os.WriteFile(filepath.Join(dir, ledgerName), text, 0o600))
	return dir, text
}

// planOf returns the plan and the shard of a ledger of testdata.
func planOf(t *testing.T, name string) (Plan, Shard) {
	t.Helper()
	dir, _ := fixture(t, name)
	c := must(read(dir, testLimits))
	return c.Plan, c.Shard
}

func searchPlan(t *testing.T, soups int64) Plan {
	t.Helper()
	plan, _ := planOf(t, "version-2-search")
	plan.Soups = soups
	return plan
}

func surveyPlan(t *testing.T) Plan {
	t.Helper()
	plan := searchPlan(t, 20)
	plan.Kind = KindSurvey
	plan.Seeds = 1
	plan.Configs = must(BaysRules(Bounds{Low: 5, High: 6}))[:3]
	return plan
}

// complete runs what is left of a plan, and returns the folder.
func complete(t *testing.T, dir string, plan Plan, shard Shard, limits Limits) string {
	t.Helper()
	l := must(Open(dir, plan, shard, limits))
	defer l.Close()
	work := map[string]func(context.Context, func()) error{
		KindSearch: l.Search, KindSurvey: l.Survey, KindSweep: l.Sweep,
	}
	must(0, work[plan.Kind](t.Context(), func() {}))
	must(0, l.Finish(catalog.BuiltIn()))
	return dir
}

func filesOf(dir string) map[string]string {
	files := map[string]string{}
	must(0, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != lockName {
			files[must(filepath.Rel(dir, path))] = string(must(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

func wantSameFiles(t *testing.T, want, got string) {
	t.Helper()
	if diff := cmp.Diff(filesOf(want), filesOf(got)); diff != "" {
		t.Error(diff)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func TestAnInterruptedSearchResumesToTheSameFiles(t *testing.T) {
	plan, dir := searchPlan(t, 120), t.TempDir()
	l := must(Open(dir, plan, Whole, testLimits))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := l.Search(ctx, cancel); !errors.Is(err, context.Canceled) || l.Census.Soups == 0 {
		t.Fatalf("after %d soups: %v", l.Census.Soups, err)
	}
	must(0, l.Finish(catalog.BuiltIn()))
	l.Close()
	complete(t, dir, plan, Whole, Limits{Threads: 1, MaxMemory: 8 << 20})
	wantSameFiles(t, complete(t, t.TempDir(), plan, Whole, testLimits), dir)
}

func TestShardsMergeToTheWhole(t *testing.T) {
	for _, plan := range []Plan{searchPlan(t, 61), surveyPlan(t)} {
		first := complete(t, t.TempDir(), plan, Shard{Index: 1, Count: 2}, testLimits)
		second := t.TempDir()
		must(Open(second, plan, Shard{Index: 2, Count: 2}, testLimits)).Close()
		_, err := Merge(t.TempDir(), []string{first, second}, testLimits)
		wantError(t, err, "run its command again")

		complete(t, second, plan, Shard{Index: 2, Count: 2}, testLimits)
		merged := must(Merge(t.TempDir(), []string{second, first}, testLimits))
		must(0, merged.Finish(catalog.BuiltIn()))
		merged.Close()
		wantSameFiles(t, complete(t, t.TempDir(), plan, Whole, testLimits), merged.Dir())
	}
}

func TestAFolderHasOneOwnerAtATime(t *testing.T) {
	plan := searchPlan(t, 20)
	shard := complete(t, t.TempDir(), plan, Whole, testLimits)
	owner := must(Open(t.TempDir(), plan, Whole, testLimits))
	before := filesOf(owner.Dir())
	_, err := Open(owner.Dir(), searchPlan(t, 30), Whole, testLimits)
	wantError(t, err, "is in use")
	_, err = Merge(owner.Dir(), []string{shard}, testLimits)
	wantError(t, err, "is in use")
	if diff := cmp.Diff(before, filesOf(owner.Dir())); diff != "" {
		t.Error(diff)
	}
	owner.Close()

	_, err = Open(owner.Dir(), surveyPlan(t), Whole, testLimits)
	wantError(t, err, "holds a different search")
	must(Open(owner.Dir(), plan, Whole, testLimits)).Close() // a refusal has let go of the lock too
}

func TestTheReportIsOneJSONObjectEitherWay(t *testing.T) {
	for _, soups := range []int64{1, 80} {
		plan := searchPlan(t, soups)
		l := must(Open(complete(t, t.TempDir(), plan, Whole, testLimits), plan, Whole, testLimits))
		var line bytes.Buffer
		must(0, l.WriteReport(&line, catalog.BuiltIn(), false))
		l.Close()
		var printed, saved report
		must(0, json.Unmarshal(line.Bytes(), &printed))
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(l.Dir(), "census.json"))), &saved))
		if diff := cmp.Diff(saved, printed); diff != "" || strings.Count(line.String(), "\n") != 1 {
			t.Errorf("%s\n%s", diff, &line)
		}
		if saved.Soups != soups || saved.Dimensions != 3 || len(saved.Objects) != len(l.Census.Objects) {
			t.Errorf("the report of %d soups is %+v", soups, saved)
		}
	}
}

func TestTheGalleryHasACardAndAConfigForEachRule(t *testing.T) {
	plan := surveyPlan(t)
	files := filesOf(complete(t, t.TempDir(), plan, Whole, testLimits))
	if cards := strings.Count(files[PageName], "data:image/png;base64,iVBOR"); cards != len(plan.Configs) {
		t.Errorf("there are %d pictures", cards)
	}
	if !strings.Contains(files[PageName], `href="0001-5555.toml"`) || files["0001-5555.toml"] == "" {
		t.Error("the first rule has no linked config")
	}
}

func TestALedgerTooLargeForTheLimitIsRefused(t *testing.T) {
	plan := searchPlan(t, 20)
	limits := Limits{MaxMemory: 64 << 20}
	l := must(Open(t.TempDir(), plan, Whole, limits))
	defer l.Close()
	l.Census.Objects = []census.Entry{{Object: census.Object{Code: strings.Repeat("3", 10<<20)}, Count: 1}}
	if err := l.Search(t.Context(), func() {}); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("the search: %v", err)
	}
	must(0, os.Truncate(filepath.Join(l.Dir(), ledgerName), 20<<20))
	if _, err := Merge(t.TempDir(), []string{l.Dir()}, limits); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("the merge: %v", err)
	}
}

func TestTheSameWorkFindsTheSameFolder(t *testing.T) {
	search, survey := searchPlan(t, 20), surveyPlan(t)
	if search.DefaultDir(Whole) != searchPlan(t, 5000).DefaultDir(Whole) {
		t.Error("a search that is asked for more soups gets another folder")
	}
	longerSurvey := survey
	longerSurvey.Soups++
	otherRule := search
	otherRule.Configs = survey.Configs[:1]
	seen := map[string]bool{}
	for _, plan := range []Plan{search, otherRule, survey, longerSurvey} {
		for _, shard := range []Shard{Whole, {1, 2}, {2, 2}} {
			dir := plan.DefaultDir(shard)
			if seen[dir] {
				t.Errorf("%s is the folder of two plans", dir)
			}
			seen[dir] = true
		}
	}
}

func TestMergeRefusesShardsThatAreNotOneWhole(t *testing.T) {
	shard := func(soups, index int64) string {
		return complete(t, t.TempDir(), searchPlan(t, soups), Shard{Index: index, Count: 2}, testLimits)
	}
	first := shard(4, 1)
	for want, shards := range map[string][]string{
		"only 1 are given":        {first},
		"1/2 is given twice":      {first, first},
		"of different search run": {first, shard(6, 2)},
	} {
		dir := t.TempDir()
		_, err := Merge(dir, shards, testLimits)
		wantError(t, err, want)
		if files := filesOf(dir); len(files) > 0 {
			t.Errorf("a refused merge wrote %d files", len(files))
		}
	}
}

func TestASearchIsNotCutBack(t *testing.T) {
	dir := complete(t, t.TempDir(), searchPlan(t, 6), Whole, testLimits)
	_, err := Open(dir, searchPlan(t, 5), Whole, testLimits)
	wantError(t, err, "already holds 6 soups")
}

func TestAnInterruptedSurveyResumesToTheSameFiles(t *testing.T) {
	plan, dir := surveyPlan(t), t.TempDir()
	l := must(Open(dir, plan, Whole, Limits{Threads: 1, MaxMemory: testLimits.MaxMemory}))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := l.Survey(ctx, cancel)
	if done, total := l.Progress(); !errors.Is(err, context.Canceled) || done == 0 || done == total {
		t.Fatalf("after %d rules of %d: %v", done, total, err)
	}
	must(0, l.Finish(catalog.BuiltIn()))
	l.Close()
	complete(t, dir, plan, Whole, testLimits)
	wantSameFiles(t, complete(t, t.TempDir(), plan, Whole, testLimits), dir)
}
