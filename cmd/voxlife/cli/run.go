package cli

import (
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
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A run steps a world with no window, and writes it.
type run struct {
	*worldFlags
	generations, every count
	outputs            []string
	logging            statsFlags
	checkpoint         time.Duration

	config *configs.Config
	world  *world.World
	// stage keeps the past, if an output is a space-time view's sculpture.
	stage    stage.Stage
	stepping time.Duration
	stats    *statsLog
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
  voxlife run 445 -n 100 --stats-add births,states --stats-plot log.png
  voxlife run crystal -n 20 --style smooth --print-size 80 -o crystal.stl -o crystal.glb
  voxlife run big.toml -n 1e6 --checkpoint 5m -o big.voxlife`,
		Args: atMostOneSource,
		RunE: func(_ *cobra.Command, args []string) error { return r.execute(args) },
	}
	flags := command.Flags()
	suffixes := strings.Join(output.Suffixes(), " ")
	flags.VarP(&r.generations, "generations", "n", "step `N` more generations")
	flags.StringArrayVarP(&r.outputs, "output", "o", nil,
		"write this `file` (repeatable): "+suffixes+"; - is RLE on standard output")
	flags.Var(&r.every, "every", "write each output whose name has a %d, for the generation, every `K` generations")
	r.logging.addTo(flags)
	flags.DurationVar(&r.checkpoint, "checkpoint", 0, "write the .voxlife output at this `interval`, such as 5m")
	r.worldFlags = addWorldFlags(command)
	r.addViewFlags(exportedViewKeys())
	return command
}

// stdoutUsers names the flags that write to standard output.
func (r *run) stdoutUsers() []string {
	var users []string
	if r.json {
		users = append(users, "--json")
	}
	if slices.Contains(r.outputs, output.Stdout) {
		users = append(users, "-o -")
	}
	if output.IsStdout(r.logging.statsPath) {
		users = append(users, "--stats "+r.logging.statsPath)
	}
	return users
}

func (r *run) checkFlags() error {
	if r.set.Changed("every") && (r.every < 1 || !slices.ContainsFunc(r.outputs, output.IsNumbered)) {
		return errors.New("--every needs a count from 1 up, " +
			"and an output with a place for the generation, such as -o 'frame-%04d.vox'")
	}
	if r.set.Changed("checkpoint") && (r.checkpoint <= 0 || !slices.ContainsFunc(r.outputs, output.IsSavedWorld)) {
		return errors.New("--checkpoint needs an interval, such as 5m, " +
			"and a saved world to write, such as -o run.voxlife")
	}
	if users := r.stdoutUsers(); len(users) > 1 {
		return fmt.Errorf("%s and %s both want standard output; give one", users[0], users[1])
	}
	return r.logging.check()
}

// checkOutputs finds any output that could not be written, or that would be written over another.
// An output may replace the input, as when a saved world is carried on.
func (r *run) checkOutputs() error {
	start := r.config.Generation
	for _, path := range r.outputs {
		if err := output.Check(output.Numbered(path, start), r.config); err != nil {
			return err
		}
	}
	written := output.Sequence{First: start, Step: int64(r.every), Last: start + int64(r.generations)}
	return written.CheckDistinct(r.outputs)
}

// checkStats says why the log or its plot could not be written, or what it would be written over.
func (r *run) checkStats(flag, what, path string, inputs []string) error {
	if path == "" {
		return nil
	}
	for _, input := range inputs {
		if output.Overwrites(path, input) {
			return fmt.Errorf("%s %s would overwrite the input; give the %s a file of its own", flag, path, what)
		}
	}
	// A run that stops early numbers its outputs with whatever generation it has reached.
	start := r.config.Generation
	possible := output.Sequence{First: start, Step: 1, Last: start + int64(r.generations)}
	for _, out := range r.outputs {
		if _, shared := possible.Reaches(out, path); shared {
			return fmt.Errorf("%s is both an output (-o %s) and the %s %s; give the %[4]s a file of its own",
				output.Describe(path), out, flag, what)
		}
	}
	return output.Writable(path)
}

// prepare makes the world, having first found whatever is wrong with the call.
func (r *run) prepare(args []string) error {
	if err := r.checkFlags(); err != nil {
		return err
	}
	config, err := r.load(args)
	if err != nil {
		return err
	}
	r.config = config
	if int64(r.generations) > math.MaxInt64-max(config.Generation, 0) {
		return fmt.Errorf("-n %d would take generation %d past the limit of %d",
			r.generations, config.Generation, int64(math.MaxInt64))
	}
	if err := r.checkOutputs(); err != nil {
		return err
	}
	inputs := r.inputs(args, config)
	if err := r.checkStats("--stats", "log", r.logging.statsPath, inputs); err != nil {
		return err
	}
	if err := r.checkStats("--stats-plot", "plot", r.logging.plotPath, inputs); err != nil {
		return err
	}
	r.world, err = newWorld(config, r.options)
	dropCells(config)
	return err
}

func (r *run) execute(args []string) error {
	err := r.prepare(args)
	if err != nil {
		return err
	}
	ctx := interruptible()
	if r.logging.statsPath != "" || r.logging.plotPath != "" {
		r.stats, err = openStats(r.logging, cmp.Or(r.config.Name, r.config.RuleName()), r.world)
		if err != nil {
			return err
		}
	}
	start := r.world.Generation()
	target := start + int64(r.generations)
	r.world.Expect(target)
	stopProgress := r.showProgress(start)
	stopped := r.stepTo(ctx, target)
	stopProgress()

	end := summarize(r.config, r.world, r.stepping)
	written, failures := r.writeLast()
	failures = append(failures, r.stats.finish()...)
	if len(failures) > 0 {
		return failed(explainEnd(end.Generation, stopped, written, failures))
	}
	err = r.print(end)
	if stopped != nil {
		return failed(explainEnd(end.Generation, stopped, written, nil))
	}
	return err
}

func (r *run) showProgress(start int64) (stop func()) {
	if output.IsStdout(r.logging.statsPath) { // the bar would be drawn among the rows
		return func() {}
	}
	return showProgress("generations", int64(r.generations), func() int64 { return r.world.Progress() - start })
}

func (r *run) print(end summary) error {
	out := os.Stdout
	if len(r.stdoutUsers()) > 0 && !r.json {
		out = os.Stderr
	}
	return end.print(out, r.json)
}

// explainEnd tells, on one line, why the run stopped early and what holds its last generation,
// and on another which outputs failed. Either may be missing.
func explainEnd(generation int64, stopped error, written []string, failures writeErrors) error {
	if stopped == nil {
		return failures
	}
	text := fmt.Sprintf("stopped at generation %d", generation)
	if !strings.Contains(failures.Error(), stopped.Error()) { // an output that stopped the run mostly fails again
		text += ": " + stopped.Error()
	}
	if len(written) > 0 {
		text += fmt.Sprintf("; %s holds generation %d", written[0], generation)
	}
	if len(written) > 1 {
		text += ", and it is also in " + strings.Join(written[1:], ", ")
	}
	if errors.Is(stopped, space.ErrTooLarge) {
		text += "; --max-memory sets the limit"
	}
	if len(failures) > 0 { // they decide the exit status, since 130 would say that the outputs were written
		return fmt.Errorf("%s\n%w", text, failures)
	}
	return retold{text, stopped}
}

// A retold error has its cause in its own words.
type retold struct {
	text  string
	cause error
}

func (e retold) Error() string { return e.text }
func (e retold) Unwrap() error { return e.cause }

// stepTo steps in stretches that end wherever something is to be written.
func (r *run) stepTo(ctx context.Context, target int64) error {
	start := r.world.Generation()
	checkpointAt := time.Now().Add(r.checkpoint)
	for r.world.Generation() < target {
		n := target - r.world.Generation()
		if r.every > 0 {
			sinceFrame := (r.world.Generation() - start) % int64(r.every)
			n = min(n, int64(r.every)-sinceFrame)
			if sinceFrame == 0 {
				if err := r.writeEach(output.IsNumbered); err != nil {
					return err
				}
			}
		}
		if r.stats.isOpen() {
			n = 1
		} else if r.stats != nil && len(r.outputs) == 0 {
			return errors.New("the log was the only output")
		}
		err := r.step(ctx, n, checkpointAt)
		if err := cmp.Or(err, r.stats.add(r.world)); err != nil {
			return err
		}
		if r.checkpoint > 0 && !time.Now().Before(checkpointAt) {
			if err := r.writeEach(output.IsSavedWorld); err != nil {
				return err
			}
			checkpointAt = time.Now().Add(r.checkpoint)
		}
	}
	return nil
}

// step makes n generations, or when a checkpoint falls due first, at least one.
func (r *run) step(ctx context.Context, n int64, checkpointAt time.Time) error {
	defer func(began time.Time) { r.stepping += time.Since(began) }(time.Now())
	if r.checkpoint == 0 {
		return r.advance(ctx, n)
	}
	timed, cancel := context.WithDeadline(ctx, checkpointAt)
	defer cancel()
	before := r.world.Generation()
	if err := r.advance(timed, n); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if r.world.Generation() == before {
		return r.advance(ctx, 1)
	}
	return nil
}

func (r *run) advance(ctx context.Context, n int64) error {
	if r.sculpts() {
		return r.stage.Step(ctx, r.world, &r.config.View, n)
	}
	return r.world.Step(ctx, n)
}
