package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func newIdentifyCommand() *cobra.Command {
	var split bool
	generations, limit := count(0), count(4096)
	command := &cobra.Command{
		Use:   "identify [SOURCE]",
		Short: "Name an object: its kind, period, speed and code",
		Example: `  voxlife identify 4555-glider
  voxlife identify xq4_6frc
  voxlife identify acorn -n 5206 --census`,
		Args: atMostOneSource,
	}
	command.Flags().VarP(&generations, "generations", "n", "step `N` generations first")
	command.Flags().BoolVar(&split, "census", false, "split a settled world into its separate objects, and count them")
	command.Flags().Var(&limit, "max-generations", "give the pattern `N` generations to repeat or die")
	flags := addWorldFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		config, err := flags.load(args)
		if err != nil {
			return err
		}
		w, err := newWorld(config, flags.options)
		if err != nil {
			return err
		}
		dropCells(config) // the world has them, and they would count against the memory limit
		ctx := interruptible()
		if err := w.Step(ctx, int64(generations)); err != nil {
			return failed(err)
		}
		job := identification{
			Identifier: census.NewIdentifier(config.Rule, config.Topology.Dims()),
			config:     config,
			source:     strings.Join(args, ""),
			asJSON:     flags.json,
		}
		if split {
			return failed(job.printCensus(ctx, w))
		}
		return failed(job.printIdentity(ctx, w, int64(limit)))
	}
	return command
}

// An identification is one call of the identify command.
type identification struct {
	*census.Identifier
	config *configs.Config
	source string
	asJSON bool
}

// ruleUsed is the part of identify's JSON that says what the cells were run under.
type ruleUsed struct {
	Rule       string `json:"rule"`
	Dimensions int    `json:"dimensions"`
}

func (i identification) ruleUsed() ruleUsed {
	return ruleUsed{Rule: i.config.RuleName(), Dimensions: i.config.Topology.Dims()}
}

func ruleAndDimension(config *configs.Config) string {
	return fmt.Sprintf("%s in %dD", printable(config.RuleName()), config.Topology.Dims())
}

func (i identification) printIdentity(ctx context.Context, w *world.World, limit int64) error {
	object, after, err := i.Identify(ctx, w, limit)
	if err != nil {
		return err
	}
	if object.Period > 0 && object.Code == "" {
		note(fmt.Sprintf("it has no code, because a code stands for an object in open space, "+
			"and these cells repeat this way only in their world (%v)", w.Topology()))
	}
	if object.Kind == census.Unsettled && after < limit {
		note(fmt.Sprintf("the pattern was too large to follow for all %d generations", limit))
	}
	i.noteOtherRule(ctx, object)
	if i.asJSON {
		return printJSON(struct {
			census.Object
			After int64 `json:"after"`
			ruleUsed
		}{object, after, i.ruleUsed()})
	}
	_, err = fmt.Printf("%sunder %s\n", identityText(object, after), ruleAndDimension(i.config))
	return err
}

func identityText(object census.Object, after int64) string {
	switch object.Kind {
	case census.Unsettled:
		return fmt.Sprintf("unsettled: it does not repeat within %d generations. "+
			"If it has come apart, -n and --census list the pieces.\n", after)
	case census.Dies:
		return fmt.Sprintf("dies after %d generations\n", after)
	}
	text := object.String() + "\n"
	if after > 0 {
		text = fmt.Sprintf("After %d generations, %s", after, text)
	}
	if object.Kind == census.Spaceship {
		var move space.Point
		dims := copy(move[:], object.Displacement)
		text += fmt.Sprintf("moves (%s) each period\n", move.Join(dims, ","))
	}
	if object.Code != "" {
		text += "code " + object.Code + "\n"
	}
	return text
}

// noteOtherRule speaks when the source is a code, and under this rule its cells are not the kind of object it names.
func (i identification) noteOtherRule(ctx context.Context, object census.Object) {
	prefix, _, _ := strings.Cut(i.source, "_")
	if !patterns.IsCode(i.source) || strings.HasPrefix(object.Code, prefix+"_") {
		return
	}
	advice := "add --rule with the rule that it was found in"
	if entry, ok := libraryEntryOf(ctx, i.source); ok {
		advice = fmt.Sprintf("for the library's %s, add --rule %s", entry.Key, entry.Rule)
	}
	note(fmt.Sprintf("a code holds no rule, and under %s these cells are no %s; %s",
		ruleAndDimension(i.config), prefix, advice))
}

// libraryEntryOf returns the first object of the library that has a code under its own rule.
func libraryEntryOf(ctx context.Context, code string) (patterns.Entry, bool) {
	const longestPeriod = 300
	for _, entry := range patterns.Library() {
		if entry.Category == "gun" || entry.Category == "methuselah" {
			continue
		}
		rule, _, err := rules.Parse(entry.Rule, entry.Dims)
		if err != nil {
			continue
		}
		w, err := world.New(world.Setup{Topology: space.Infinite(entry.Dims), Rule: rule, Cells: entry.Cells})
		if err != nil {
			continue
		}
		object, _, err := census.NewIdentifier(rule, entry.Dims).Identify(ctx, w, longestPeriod)
		if err == nil && object.Code == code {
			return entry, true
		}
	}
	return patterns.Entry{}, false
}

func (i identification) printCensus(ctx context.Context, w *world.World) error {
	type counted struct {
		census.Object
		Count int64 `json:"count"`
	}
	result := struct {
		Generation int64     `json:"generation"`
		Settled    bool      `json:"settled"`
		Objects    []counted `json:"objects"`
		ruleUsed
	}{Generation: w.Generation(), Objects: []counted{}, ruleUsed: i.ruleUsed()}
	found, settled, err := i.Census(ctx, w)
	if err != nil {
		return err
	}
	result.Settled = settled
	var text strings.Builder
	text.WriteString("count\tcode\tobject\n")
	for _, entry := range census.Count(found) {
		result.Objects = append(result.Objects, counted{entry.Object, entry.Count})
		fmt.Fprintf(&text, "%d\t%s\t%v\n", entry.Count, shortCode(entry.Code), entry.Object)
	}
	if !settled {
		noteUnsettled(w.Topology())
	}
	if i.asJSON {
		return printJSON(result)
	}
	fmt.Fprintf(&text, "under %s\n", ruleAndDimension(i.config))
	return printTable(text.String())
}

func noteUnsettled(topology space.Topology) {
	text := "the world has not settled; step it further with -n"
	if topology != space.Infinite(topology.Dims()) {
		text += ". What repeats only with the help of the world's edges has no code, and is listed as unsettled too"
	}
	note(text)
}

func shortCode(code string) string {
	if len(code) > 44 {
		return code[:41] + "..."
	}
	return cmp.Or(code, "-")
}

// printTable lines up columns that are separated by tabs.
func printTable(text string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(text)) // Flush reports any error
	return table.Flush()
}
