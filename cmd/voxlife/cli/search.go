package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
)

func newSearchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "search [SOURCE] --rule R --soups N",
		Short: "Run many soups, and count the objects that they leave",
		Example: `  voxlife search --rule B3/S23 --soups 10000
  voxlife search --rule 4555 --soups 5000 --symmetry mirror -o gliders
  voxlife search --rule 5766 --soups 1e6 --symmetry all --sides 3-8 --densities 0.2-0.6`,
		Args: atMostOneSource,
	}
	flags := addHuntFlags(command, 1000, census.NoSymmetry)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 && flags.overrides.Rule == "" {
			return errors.New("search needs a rule, as in `voxlife search --rule 4555 --soups 1000`, or a config")
		}
		config, err := flags.loadRule(args)
		if err != nil {
			return err
		}
		series, err := flags.series(config)
		if err == nil {
			_, err = census.NewSearcher(config.Rule, series, 1)
		}
		if err != nil {
			return err
		}
		plan := hunt.Plan{
			Kind:    hunt.KindSearch,
			Configs: []string{hunt.RuleConfig(config.Rule, len(series.Size), "", "")},
			Series:  series,
			Soups:   int64(flags.soups),
		}
		return flags.execute(plan, "soups", (*hunt.Ledger).Search)
	}
	return command
}

// searchRows is how many of the commonest objects are printed, beside every ship.
const searchRows = 20

func printSearch(ledger *hunt.Ledger, known *catalog.Catalog, asJSON bool) error {
	config, err := ledger.Config(0)
	if err != nil {
		return err
	}
	noteEmptySearch(ledger.Census, config)
	if asJSON {
		return output.Write(output.Stdout, func(w io.Writer) error { return ledger.WriteReport(w, known, false) })
	}
	var text strings.Builder
	text.WriteString("count\tcode\tobject\tfirst soup\n")
	findings := ledger.Findings(known, config.Rule)
	leftOut := 0
	for i, f := range findings {
		if i < searchRows || f.Kind == census.Spaceship {
			fmt.Fprintf(&text, "%d\t%s\t%s\t%d\n", f.Count, shortCode(f.Code), markedObject(f.Object, f.Mark), f.Soup)
		} else if f.Kind != census.Unsettled {
			leftOut++
		}
	}
	if leftOut > 0 {
		fmt.Fprintf(&text, "and %s\n", english.Plural(leftOut, "rarer kind", ""))
	}
	if len(ledger.Census.Growth) > 0 {
		text.WriteString("Of the soups that did not settle:\ncount\tgrowth\tfirst soup\n")
	}
	for _, growth := range ledger.Census.Growth {
		fmt.Fprintf(&text, "%d\t%v\t%d\n", growth.Count, growth, growth.Soups[0])
	}
	kinds := hunt.CountKinds(findings)
	fmt.Fprintf(&text, "%s left %s of object under %s. ",
		english.Plural(int(ledger.Census.Soups), "soup", ""),
		english.Plural(kinds.Objects, "kind", ""),
		ruleAndDimension(config))
	fmt.Fprintf(&text, "Ships: %s.\n", kinds.Ships())
	fmt.Fprintf(&text, "The census, and the ships and rare objects with their soups, are in %s; the page is %s\n",
		ledger.Dir(), filepath.Join(ledger.Dir(), hunt.PageName))
	return printTable(text.String())
}

// noteEmptySearch says what to try when no soup left an object.
func noteEmptySearch(tally census.Tally, config *configs.Config) {
	isObject := func(entry census.Entry) bool { return entry.Kind != census.Unsettled }
	if tally.Soups == 0 || slices.ContainsFunc(tally.Objects, isObject) {
		return
	}
	advice := "try another --soup density or --soup-size"
	if config.Topology.Dims() == 2 {
		advice = "if the rule is meant for 3D, add --size infxinfxinf"
	}
	note(fmt.Sprintf("every soup died or failed to settle under %s; %s", ruleAndDimension(config), advice))
}
