package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// worldFlags are the flags of every command that makes a world.
type worldFlags struct {
	set       *pflag.FlagSet
	overrides configs.Overrides
	options   world.Options
	soup      float64
	thickness int64
	seed      int64
	json      bool
	// catalogs are the files and folders of --catalog, for the commands that have it.
	catalogs []string
}

func addWorldFlags(command *cobra.Command) *worldFlags {
	f := &worldFlags{set: command.Flags()}
	f.set.SortFlags = false
	f.set.StringVar(&f.overrides.Rule, "rule", "",
		"the `rule`, such as B3/S23, 4555, 4/4/5/M, a name, or the path of a .rule file")
	f.set.Func("rules", "look in this `folder` first for Golly's rule files; repeatable", f.addRuleFolder)
	f.set.BoolVar(&f.overrides.Marks, "marks", false,
		"keep the marks of a History or Super pattern, and do not run it as its plain rule")
	f.set.Func("set", "set a formula's param or another number of the rule, as `name=0.05`; repeatable", f.assign)
	f.set.StringVar(&f.overrides.Size, "size", "", "the world's `size`, such as 64x64x64 or infxinf")
	f.set.StringVar(&f.overrides.Boundary, "boundary", "",
		"what lies beyond the edges: `wrap`, dead, alive, mirror or flip-x...; one for all axes, or a comma list")
	f.set.StringVar(&f.overrides.Pattern, "pattern", "", "start from the cells of this `file` or library pattern")
	f.set.Float64Var(&f.soup, "soup", 0, "start from random cells of this `density`, from 0 to 1")
	f.set.StringVar(&f.overrides.SoupSize, "soup-size", "",
		"the soup's `box`, such as 16x16x16 (default: a bounded axis whole, 32 on an infinite one)")
	f.addSoupStyleFlags()
	f.set.Int64Var(&f.seed, "seed", 1, "the `number` that picks the soup, and a rule's dice")
	f.set.StringVar(&f.options.Engine, "engine", "auto", "the engine's `name`: "+strings.Join(world.Engines(), ", "))
	f.set.IntVar(&f.options.Threads, "threads", 0, "the `number` of threads (default: every core)")
	f.addMemoryFlag()
	addJSONFlag(f.set, &f.json)
	return f
}

func (f *worldFlags) addMemoryFlag() {
	f.set.Var((*byteSize)(&f.options.MaxMemory), "max-memory",
		"the most `memory` that the work may take, such as 4GiB (default: half of what there is)")
}

func addJSONFlag(flags *pflag.FlagSet, asJSON *bool) {
	flags.BoolVar(asJSON, "json", false, "print one JSON object, and nothing else, on standard output")
}

func (f *worldFlags) addRuleFolder(path string) error {
	f.overrides.RuleFolders = f.overrides.RuleFolders.With(path)
	return nil
}

// assign takes one use of --set.
func (f *worldFlags) assign(assignment string) error {
	name, text, found := strings.Cut(assignment, "=")
	name, text = strings.TrimSpace(name), strings.TrimSpace(text)
	if !found || name == "" {
		return errors.New("expected a name and a number, such as growth=0.05")
	}
	value, err := parseNumber(text)
	if err != nil {
		return err
	}
	f.overrides.Set = cmp.Or(f.overrides.Set, new(settings.Table)).Set(name, value)
	return nil
}

func (f *worldFlags) addSoupStyleFlags() {
	f.set.StringVar(&f.overrides.SoupShape, "soup-shape", "", "the soup's `shape`: box (default) or ball")
	f.set.Int64Var(&f.thickness, "soup-thickness", 0, "hollow the soup out, leaving a wall `N` cells thick")
	f.set.StringVar(&f.overrides.SoupStates, "soup-states", "",
		"the `states` from which the soup's live cells draw evenly, such as 1-3")
	f.set.StringVar(&f.overrides.Symmetry, "symmetry", "",
		"the soup's `symmetry`: "+strings.Join(space.SymmetryNames(), ", "))
}

// otherSpellings are natural guesses at the names of flags.
var otherSpellings = map[string]string{"soup-symmetry": "symmetry", "catalogue": "catalog"}

func usualSpelling(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	return pflag.NormalizedName(cmp.Or(otherSpellings[name], name))
}

func (f *worldFlags) addCatalogFlag() {
	f.set.StringArrayVar(&f.catalogs, "catalog", nil,
		"count the objects of this table, pattern file or `folder` as known; repeatable")
}

// loadCatalog returns the built-in catalog with the user's, and prints its notes.
// A command that has no --catalog marks nothing, so it reads none of the user's files.
func (f *worldFlags) loadCatalog() (*catalog.Catalog, error) {
	if f.set.Lookup("catalog") == nil {
		return catalog.BuiltIn(), nil
	}
	defer exitOnInterrupt()() // there is nothing to keep
	known, err := catalog.Load(context.Background(), f.catalogs, f.overrides)
	if err != nil {
		return nil, err
	}
	note(known.Notes...)
	return known, nil
}

// addViewFlags adds a flag for each key of the [view] table.
func (f *worldFlags) addViewFlags(keys []view.Key) {
	f.overrides.View = new(settings.Table)
	for _, key := range keys {
		set := func(text string) error {
			if err := checkUnderscores(text); err != nil {
				return err
			}
			f.overrides.View.Set(key.Name, settings.Text(text))
			return nil
		}
		if name := strings.ReplaceAll(key.Name, "_", "-"); key.Switch {
			f.set.BoolFunc(name, key.Help, set)
		} else {
			f.set.Func(name, key.Help, set)
		}
	}
}

const maxThreads = 4096

// settle checks the flags and fills in what depends on which were given.
func (f *worldFlags) settle() error {
	if f.set.Changed("threads") && (f.options.Threads < 1 || f.options.Threads > maxThreads) {
		return fmt.Errorf("--threads is from 1 to %d, not %d", maxThreads, f.options.Threads)
	}
	if err := cmp.Or(checkSize("size", f.overrides.Size), checkSize("soup-size", f.overrides.SoupSize)); err != nil {
		return err
	}
	if f.set.Changed("soup") {
		f.overrides.Soup = &f.soup
	}
	if f.set.Changed("soup-thickness") {
		f.overrides.SoupThickness = &f.thickness
	}
	if f.set.Changed("seed") {
		f.overrides.Seed = &f.seed
	}
	if f.options.MaxMemory == 0 {
		f.options.MaxMemory = world.DefaultMaxMemory()
	}
	f.options.Device = device
	limitHeap(f.options.MaxMemory)
	f.overrides.Stdin = os.Stdin
	f.overrides.MaxMemory = f.options.MaxMemory
	return nil
}

// load reads the SOURCE, if args holds one, and prints its notes.
func (f *worldFlags) load(args []string) (*configs.Config, error) {
	if err := f.settle(); err != nil {
		return nil, err
	}
	restore := exitOnInterrupt() // reading a pipe or a terminal may wait for ever
	config, err := configs.Load(strings.Join(args, ""), f.overrides)
	restore()
	if err != nil {
		return nil, err
	}
	note(config.Notes...)
	tuneCollector(config)
	// The config lies inside the loader's own state, which would keep the file's cells in memory for good.
	return new(*config), nil
}

// inputs lists what load may have read, with - for standard input. A name need not be a file's.
func (f *worldFlags) inputs(args []string, config *configs.Config) []string {
	return slices.Concat([]string{f.overrides.Pattern}, config.PatternPaths, config.RulePaths, args)
}
