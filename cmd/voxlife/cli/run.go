package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A run steps a world with no window, and writes it.
type run struct {
	*worldFlags
	generations, every count
	outputs            []string
	statsPath          string
	checkpoint         time.Duration

	config   *configs.Config
	world    *world.World
	stepping time.Duration
	stats    *bufio.Writer
	noted    map[string]bool // the losses that have been told, so that a sequence tells each once
}

func newRunCommand() *cobra.Command {
	r := &run{noted: map[string]bool{}}
	command := &cobra.Command{
		Use:   "run [SOURCE] -n N",
		Short: "Step a world with no window, and write it",
		Example: `  voxlife run r-pentomino -n 1103
  voxlife run --rule 4555 --size 64x64x64 --soup 0.3 -n 100 -o ash.rle --json
  voxlife run clouds -n 40 --every 10 -o 'frame-%04d.vox' --stats growth.csv
  voxlife run big.toml -n 1e6 --checkpoint 5m -o big.voxlife`,
		Args: atMostOneSource,
		RunE: func(_ *cobra.Command, args []string) error { return r.execute(args) },
	}
	flags := command.Flags()
	flags.VarP(&r.generations, "generations", "n", "step `N` more generations")
	flags.StringArrayVarP(&r.outputs, "output", "o", nil, "write this `file` (repeatable): "+strings.Join(configs.Suffixes(), " ")+" .stl .obj; - is RLE on standard output")
	flags.Var(&r.every, "every", "write each output whose name has a %d, for the generation, every `K` generations")
	flags.StringVar(&r.statsPath, "stats", "", "log each generation's population and bounds in this CSV `file`")
	flags.DurationVar(&r.checkpoint, "checkpoint", 0, "write the .voxlife output at this `interval`, such as 5m")
	r.worldFlags = addWorldFlags(command)
	return command
}

func isSavedWorld(path string) bool {
	return output.Extension(strings.TrimSuffix(strings.ToLower(path), ".gz")) == ".voxlife"
}

// prepare makes the world, having first found any output that could not be written.
func (r *run) prepare(args []string) (err error) {
	switch {
	case r.set.Changed("every") && (r.every < 1 || !slices.ContainsFunc(r.outputs, output.IsNumbered)):
		return errors.New("--every needs a count from 1 up, and an output with a place for the generation, such as -o 'frame-%04d.vox'")
	case r.set.Changed("checkpoint") && (r.checkpoint <= 0 || !slices.ContainsFunc(r.outputs, isSavedWorld)):
		return errors.New("--checkpoint needs an interval, such as 5m, and a saved world to write, such as -o run.voxlife")
	case r.json && slices.Contains(r.outputs, output.Stdout):
		return errors.New("--json and -o - both want standard output; give one")
	case r.statsPath != "" && slices.Contains(r.outputs, r.statsPath):
		return fmt.Errorf("%s is both an output and the --stats log", r.statsPath)
	}
	if r.config, err = r.load(args); err != nil {
		return err
	}
	if int64(r.generations) > math.MaxInt64-max(r.config.Generation, 0) {
		return fmt.Errorf("-n %d would take generation %d past the limit of %d", r.generations, r.config.Generation, int64(math.MaxInt64))
	}
	for _, path := range r.outputs {
		if err := output.Check(output.Numbered(path, r.config.Generation), r.config); err != nil {
			return err
		}
	}
	r.world, err = r.config.NewWorld(r.options)
	r.config.Cells = nil // the world has them now
	return err
}

func (r *run) execute(args []string) error {
	if err := r.prepare(args); err != nil {
		return err
	}
	finishStats, err := r.openStats()
	if err != nil {
		return err
	}
	ctx, start := interruptible(), r.world.Generation()
	stopProgress := showProgress("generations", int64(r.generations), func() int64 { return r.world.Progress() - start })
	stepErr := r.stepTo(ctx, start+int64(r.generations))
	stopProgress()
	if err := cmp.Or(r.write(func(string) bool { return true }), finishStats()); err != nil {
		return failed(err)
	}
	out := os.Stdout
	if slices.Contains(r.outputs, output.Stdout) {
		out = os.Stderr
	}
	if err := summarize(r.config, r.world, r.stepping).print(out, r.json); stepErr == nil {
		return err
	}
	return failed(r.explainStop(stepErr))
}

func (r *run) explainStop(cause error) error {
	generation, held := r.world.Generation(), ""
	if len(r.outputs) > 0 {
		held = fmt.Sprintf("; %s holds generation %d", output.Numbered(strings.Join(r.outputs, ", "), generation), generation)
	}
	if errors.Is(cause, space.ErrTooLarge) {
		held += "; --max-memory sets the limit"
	}
	return fmt.Errorf("stopped at generation %d: %w%s", generation, cause, held)
}

// stepTo steps in stretches that end wherever something is to be written.
func (r *run) stepTo(ctx context.Context, target int64) error {
	start, checkpointAt := r.world.Generation(), time.Now().Add(r.checkpoint)
	for {
		r.logStats()
		n := target - r.world.Generation()
		if n == 0 {
			return nil
		}
		if r.every > 0 {
			since := (r.world.Generation() - start) % int64(r.every)
			if n = min(n, int64(r.every)-since); since == 0 {
				if err := r.write(output.IsNumbered); err != nil {
					return err
				}
			}
		}
		if r.stats != nil {
			n = 1
		}
		if err := r.step(ctx, n, checkpointAt); err != nil {
			return err
		}
		if r.checkpoint > 0 && !time.Now().Before(checkpointAt) {
			if err := r.write(isSavedWorld); err != nil {
				return err
			}
			checkpointAt = time.Now().Add(r.checkpoint)
		}
	}
}

// step makes n generations, or when a checkpoint falls due first, at least one.
func (r *run) step(ctx context.Context, n int64, checkpointAt time.Time) error {
	defer func(began time.Time) { r.stepping += time.Since(began) }(time.Now())
	if r.checkpoint == 0 {
		return r.world.Step(ctx, n)
	}
	timed, cancel := context.WithDeadline(ctx, checkpointAt)
	defer cancel()
	before := r.world.Generation()
	if err := r.world.Step(timed, n); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if r.world.Generation() == before {
		return r.world.Step(ctx, 1)
	}
	return nil
}

// write writes the chosen outputs. One that fails does not keep the others from being tried.
func (r *run) write(chosen func(path string) bool) (first error) {
	for _, path := range r.outputs {
		if !chosen(path) {
			continue
		}
		name := output.Numbered(path, r.world.Generation())
		notes, err := output.World(name, r.config, r.world)
		if first = cmp.Or(first, err); err != nil {
			continue
		}
		for _, text := range notes {
			if gist := strings.Replace(text, name, path, 1); !r.noted[gist] {
				r.noted[gist] = true
				note(text)
			}
		}
	}
	return first
}

func (r *run) openStats() (finish func() error, err error) {
	if r.statsPath == "" {
		return func() error { return nil }, nil
	}
	pending, err := output.Create(r.statsPath)
	if err != nil {
		return nil, err
	}
	header := "generation,population"
	for _, end := range []string{"min", "max"} {
		for _, axis := range space.AxisNames[:r.world.Topology().Dims()] {
			header += fmt.Sprintf(",%s_%c", end, axis)
		}
	}
	r.stats = bufio.NewWriter(pending)
	_, _ = fmt.Fprintln(r.stats, header) // Flush reports any error
	return func() error { return pending.Commit(r.stats.Flush()) }, nil
}

func (r *run) logStats() {
	if r.stats == nil {
		return
	}
	dims := r.world.Topology().Dims()
	corners := strings.Repeat(",", 2*dims-1)
	if bounds := r.world.Bounds(); !bounds.Empty() {
		corners = bounds.Min.Join(dims, ",") + "," + bounds.Max.Join(dims, ",")
	}
	_, _ = fmt.Fprintf(r.stats, "%d,%v,%s\n", r.world.Generation(), r.world.Population(), corners)
}
