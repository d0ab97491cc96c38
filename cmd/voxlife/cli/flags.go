package cli

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
)

// worldFlags are the flags of every command that makes a world.
type worldFlags struct {
	set       *pflag.FlagSet
	overrides configs.Overrides
	options   world.Options
	soup      float64
	seed      int64
	json      bool
}

func addWorldFlags(command *cobra.Command) *worldFlags {
	f := &worldFlags{set: command.Flags()}
	f.set.SortFlags = false
	f.set.StringVar(&f.overrides.Rule, "rule", "", "the `rule`, such as B3/S23, 4555, 4/4/5/M or a preset's name")
	f.set.StringVar(&f.overrides.Size, "size", "", "the world's `size`, such as 64x64x64 or infxinf")
	f.set.StringVar(&f.overrides.Boundary, "boundary", "", "`wrap`, dead, alive, mirror or flip-x...; one for all axes, or a comma list")
	f.set.StringVar(&f.overrides.Pattern, "pattern", "", "start from the cells of this `file` or library pattern")
	f.set.Float64Var(&f.soup, "soup", 0, "start from random cells of this `density`, from 0 to 1")
	f.set.StringVar(&f.overrides.SoupSize, "soup-size", "", "the soup's `box`, such as 16x16x16 (default: a bounded axis whole, 32 on an infinite one)")
	f.set.Int64Var(&f.seed, "seed", 1, "the `number` that picks the soup")
	f.set.StringVar(&f.options.Engine, "engine", "auto", "the engine's `name`: "+strings.Join(world.Engines(), ", "))
	f.set.IntVar(&f.options.Threads, "threads", 0, "the `number` of threads (default: every core)")
	f.set.Var((*byteSize)(&f.options.MaxMemory), "max-memory", "the most `memory` that the world may take, such as 4GiB (default: half of what there is)")
	f.set.BoolVar(&f.json, "json", false, "print one JSON object, and nothing else, on standard output")
	return f
}

// addViewFlags adds a flag for each key of the [view] table.
func (f *worldFlags) addViewFlags() {
	f.overrides.View = new(settings.Table)
	for _, key := range view.Keys() {
		set := func(text string) error {
			f.overrides.View.Set(key.Name, settings.Text(text))
			return nil
		}
		if name := strings.ReplaceAll(key.Name, "_", "-"); key.Switch {
			f.set.BoolFunc(name, key.Help+" (=false turns it off)", set)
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
	if f.set.Changed("soup") {
		f.overrides.Soup = &f.soup
	}
	if f.set.Changed("seed") {
		f.overrides.Seed = &f.seed
	}
	if f.options.MaxMemory == 0 {
		f.options.MaxMemory = world.DefaultMaxMemory()
	}
	f.overrides.Stdin, f.overrides.MaxMemory = os.Stdin, f.options.MaxMemory
	return nil
}

// load reads the SOURCE, if args holds one, and prints its notes.
func (f *worldFlags) load(args []string) (*configs.Config, error) {
	if err := f.settle(); err != nil {
		return nil, err
	}
	config, err := configs.Load(strings.Join(args, ""), f.overrides)
	if err != nil {
		return nil, err
	}
	note(config.Notes...)
	// A large world is a few big arrays with no pointers, so collecting often is cheap, and keeps memory near the world's own size.
	if config.Cells != nil && config.Cells.Bounds().Volume() > 1<<24 {
		debug.SetGCPercent(8)
	}
	return config, nil
}

// A byteSize is a flag such as 512MiB.
type byteSize int64

var byteSizeForm = regexp.MustCompile(`(?i)^\s*([\d.]+)\s*([kmgtp]?)(i?b|i)?\s*$`)

func (s *byteSize) Set(text string) error {
	if match := byteSizeForm.FindStringSubmatch(text); match != nil {
		n, _ := strconv.ParseFloat(match[1], 64)
		base := 1024.0
		if strings.EqualFold(match[3], "b") {
			base = 1000
		}
		if match[2] != "" {
			n *= math.Pow(base, float64(1+strings.Index("kmgtp", strings.ToLower(match[2]))))
		}
		if n >= 1 && n < math.MaxInt64 {
			*s = byteSize(n)
			return nil
		}
	}
	return errors.New("expected a size such as 512MiB or 4GiB")
}

func (s *byteSize) String() string { return strconv.FormatInt(int64(*s), 10) }
func (s *byteSize) Type() string   { return "size" }

// A count is a flag that takes 1000000, 1,000,000, 1e6 or 2^20.
type count int64

var countForm = regexp.MustCompile(`^(\d+)(?:([eE^])(\d{1,2}))?$`)

func (c *count) Set(text string) error {
	match := countForm.FindStringSubmatch(strings.NewReplacer(",", "", "_", "").Replace(text))
	if match == nil {
		return errors.New("expected a whole number from 0 up, such as 100, 1e6 or 2^20")
	}
	n, _ := new(big.Int).SetString(match[1], 10)
	if power, ok := new(big.Int).SetString(match[3], 10); ok && match[2] == "^" {
		n.Exp(n, power, nil)
	} else if ok {
		n.Mul(n, power.Exp(big.NewInt(10), power, nil))
	}
	if !n.IsInt64() {
		return fmt.Errorf("the limit is %d", int64(math.MaxInt64))
	}
	*c = count(n.Int64())
	return nil
}

func (c *count) String() string { return strconv.FormatInt(int64(*c), 10) }
func (c *count) Type() string   { return "count" }
