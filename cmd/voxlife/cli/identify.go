package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func newIdentifyCommand() *cobra.Command {
	var split, withRange bool
	generations, limit := count(0), count(4096)
	command := &cobra.Command{
		Use:   "identify [SOURCE]",
		Short: "Name an object: its kind, period, speed and code, and whether it is known",
		Example: `  voxlife identify 4555-glider
  voxlife identify xq4_6frc
  voxlife identify 5766-glider --range
  voxlife identify acorn -n 5206 --census`,
		Args: atMostOneSource,
	}
	command.Flags().VarP(&generations, "generations", "n", "step `N` generations first")
	command.Flags().BoolVar(&split, "census", false, "split a settled world into its separate objects, and count them")
	command.Flags().Var(&limit, "max-generations", "give the pattern `N` generations to repeat or die")
	command.Flags().BoolVar(&withRange, "range", false,
		"give the least and the greatest rule in which the pattern evolves the same way")
	flags := addWorldFlags(command)
	flags.addCatalogFlag()
	command.RunE = func(_ *cobra.Command, args []string) error {
		config, err := flags.load(args)
		if err != nil {
			return err
		}
		if withRange {
			if err := checkRange(config.Rule, split); err != nil {
				return err
			}
		}
		known, err := flags.loadCatalog()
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
			known:      known,
			withRange:  withRange,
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
	config            *configs.Config
	source            string
	known             *catalog.Catalog
	withRange, asJSON bool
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
	start, err := i.keepStart(ctx, w)
	if err != nil {
		return err
	}
	object, after, err := i.Identify(ctx, w, limit)
	if err != nil {
		return err
	}
	mark := i.known.Mark(&object, i.config.Rule)
	var span *ruleSpan
	if i.withRange {
		w.Close()
		span, err = i.findSpan(ctx, start, after+object.Period)
		if err != nil {
			return err
		}
	}
	if object.Period > 0 && object.Code == "" {
		note(fmt.Sprintf("it has no code, because a code stands for an object in open space, "+
			"and these cells repeat this way only in their world (%v)", w.Topology()))
	}
	if object.Kind == census.Unsettled && after < limit {
		note(fmt.Sprintf("the pattern was too large to follow for all %d generations", limit))
	}
	i.noteOtherRule(object)
	if i.asJSON {
		return printJSON(struct {
			census.Object
			catalog.Mark
			After int64 `json:"after"`
			ruleUsed
			*ruleSpan
		}{object, mark, after, i.ruleUsed(), span})
	}
	text := identityText(object, mark, after) + "under " + ruleAndDimension(i.config) + "\n" + span.text(object)
	_, err = fmt.Print(printable(text))
	return err
}

func identityText(object census.Object, mark catalog.Mark, after int64) string {
	switch object.Kind {
	case census.Unsettled:
		return fmt.Sprintf("unsettled: it does not repeat within %d generations. "+
			"If it has come apart, -n and --census list the pieces.\n", after)
	case census.Dies:
		return "dies after " + english.Plural(int(after), "generation", "") + "\n"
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
	if object.Code != "" && (object.Kind == census.Spaceship || mark.Known) {
		text += mark.Line() + "\n"
	}
	return text
}

// markedObject says an object in one cell of a table, and of a ship whether it is known.
func markedObject(object census.Object, mark catalog.Mark) string {
	if object.Kind != census.Spaceship {
		return printable(object.String())
	}
	return printable(object.String()) + "; " + mark.Word()
}

// noteOtherRule speaks when the source is a code, and under this rule its cells are not the kind of object it names.
func (i identification) noteOtherRule(object census.Object) {
	prefix, _, _ := strings.Cut(i.source, "_")
	if !patterns.IsCode(i.source) || strings.HasPrefix(object.Code, prefix+"_") {
		return
	}
	advice := "add --rule with the rule that it was found in"
	for _, entry := range patterns.Library() {
		if entry.Code == i.source {
			advice = fmt.Sprintf("for the library's %s, add --rule %s", entry.Key, entry.Rule)
		}
	}
	note(fmt.Sprintf("a code holds no rule, and under %s these cells are no %s; %s",
		ruleAndDimension(i.config), prefix, advice))
}

func (i identification) printCensus(ctx context.Context, w *world.World) error {
	type counted struct {
		census.Object
		catalog.Mark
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
		mark := i.known.Mark(&entry.Object, i.config.Rule)
		result.Objects = append(result.Objects, counted{entry.Object, mark, entry.Count})
		fmt.Fprintf(&text, "%d\t%s\t%s\n", entry.Count, shortCode(entry.Code), markedObject(entry.Object, mark))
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
	const columns = 44
	if len(code) > columns {
		return code[:columns-1] + "…" // dots are part of a code
	}
	return cmp.Or(code, "-")
}

// printTable lines up columns that are separated by tabs.
func printTable(text string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(text)) // Flush reports any error
	return table.Flush()
}
