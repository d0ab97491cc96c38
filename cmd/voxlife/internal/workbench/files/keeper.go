package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
)

// A Keeper has the rules that the user has starred, each as a config in one folder.
type Keeper struct {
	services document.Services
	// dir is "" where nothing can be kept.
	dir  string
	kept []explore.Exhibit
	lane task.Lane
}

// NewKeeper returns the keeper of a folder of state, whose files it reads as a task.
func NewKeeper(services document.Services, stateDir string) *Keeper {
	k := &Keeper{services: services}
	if stateDir != "" {
		k.dir = filepath.Join(stateDir, "starred")
		k.change(func(context.Context) error { return nil }, services.Board.Fail)
	}
	return k
}

// change does some work in the folder, and then reads that again.
func (k *Keeper) change(work func(context.Context) error, done func(error)) {
	var found []explore.Exhibit
	limit := k.services.Budget.Limit()
	k.services.Tasks.Begin(task.Kind{Vital: true}).Go(&k.lane, func(ctx context.Context) error {
		err := work(ctx)
		found = readKept(k.dir, limit)
		return err
	}, func(err error) {
		k.kept = found
		done(err)
	})
}

// readKept lists a file that cannot be read too, with its error, so that it does not seem to have been lost.
func readKept(dir string, limit int64) (all []explore.Exhibit) {
	var folder Folder
	folder.Enter(dir)
	for _, entry := range folder.Matching("", []string{ConfigSuffix}) {
		if entry.IsDir {
			continue
		}
		path := folder.Resolve(entry.Name)
		config, err := configs.Load(path, configs.Overrides{MaxMemory: limit})
		if err != nil {
			broken := explore.Exhibit{Source: path, Name: entry.Name, Family: explore.KeptFamily}
			broken.Description = err.Error()
			all = append(all, broken)
			continue
		}
		all = append(all, explore.NewExhibit(path, explore.KeptFamily, config))
	}
	return all
}

// Exhibits lists the files.
func (k *Keeper) Exhibits() []explore.Exhibit { return slices.Clone(k.kept) }

// PathOf returns the file that keeps a document's present rule, or "".
func (k *Keeper) PathOf(state document.State) string {
	spelling := rules.Notation(state.Rule)
	for _, one := range k.kept {
		// The spellings spare nearly every comparison of whole rules, and the window asks in each frame.
		if one.Dims == state.Topology.Dims() && one.Spelling == spelling && rules.Equal(one.Rule, state.Rule) {
			return one.Source
		}
	}
	return ""
}

// Keep writes a document's rule, world and view, with the cells that its run began from.
func (k *Keeper) Keep(d *document.Document) {
	if k.dir == "" {
		k.services.Board.Fail(errors.New("there is no configuration folder to keep it in; use Save as TOML"))
		return
	}
	endSave := d.BeginSave()
	future := d.Snapshot(context.Background())
	var saved document.Saved
	var path string
	k.change(func(ctx context.Context) error {
		snapshot, err := future.Wait(ctx)
		if err != nil {
			return err
		}
		path, err = k.write(ctx, snapshot)
		saved.HasEveryEdit = err == nil && snapshot.OriginHasEveryEdit
		return err
	}, func(err error) {
		endSave(saved)
		k.services.Board.Fail(err)
		if err == nil {
			k.services.Board.Tell("Kept, at the top of the Presets tab.", path)
		}
	})
}

// write runs on another goroutine. It never replaces a file.
func (k *Keeper) write(ctx context.Context, snapshot *document.Snapshot) (path string, err error) {
	recipe, err := snapshot.Recipe()
	if err != nil {
		return "", err
	}
	if !rules.Equal(recipe.Rule, snapshot.Opened.Rule) {
		recipe = explore.Changed(recipe)
	}
	if err := os.MkdirAll(k.dir, 0o700); err != nil {
		return "", err
	}
	stem := filepath.Join(k.dir, output.Slug(cmp.Or(recipe.Name, recipe.RuleName())))
	path = stem + ConfigSuffix
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s-%d%s", stem, n, ConfigSuffix)
	}
	_, err = writeConfig(ctx, path, recipe, snapshot.Present.MaxMemory)
	return path, err
}

// Remove deletes a file that was kept, after asking.
func (k *Keeper) Remove(path string) {
	remove := func() {
		k.change(func(context.Context) error { return os.Remove(path) }, k.services.Board.Fail)
	}
	question := "This rule is kept as " + filepath.Base(path) + ". Taking its star away deletes that file."
	k.services.Board.Ask(question, message.Choice{Label: "Delete it", Do: remove})
}
