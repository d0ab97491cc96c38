package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
)

const (
	maxSurveyRules = 10_000
	maxSurveySeeds = 1000
	// namesShown is how many rules of each behavior are printed. The gallery has them all.
	namesShown = 12
)

type survey struct {
	*huntFlags
	random, seeds                count
	vary                         bool
	bays, birth, survive, states boundsFlag
}

func newSurveyCommand() *cobra.Command {
	s := &survey{seeds: 9, states: boundsFlag{Low: 2, High: 2}}
	command := &cobra.Command{
		Use:   "survey [SOURCE] --bays A-B | --random N | --vary",
		Short: "Try many rules, sort them by what they do, and make a gallery",
		Long: `Try many rules, sort them by what they do, and make a gallery.

--random and --vary take their neighborhood and dimension from SOURCE or --rule.`,
		Example: `  voxlife survey --bays 4-7 -o bays
  voxlife survey --random 200 --birth 4-9 --survive 2-10 --states 2-6
  voxlife survey --vary --rule B3/S23`,
		Args: atMostOneSource,
		RunE: func(_ *cobra.Command, args []string) error { return s.execute(args) },
	}
	flags := command.Flags()
	flags.Var(&s.bays, "bays", "try every rule of Bays's form with all four numbers in this `range`, such as 4-7")
	flags.Var(&s.random, "random", "try `N` random rules")
	flags.BoolVar(&s.vary, "vary", false, "try every change of one count to the rule")
	flags.Var(&s.birth, "birth", "the `range` of a random rule's birth counts (default: all from 1)")
	flags.Var(&s.survive, "survive", "the `range` of its survival counts (default: all)")
	flags.Var(&s.states, "states", "the `range` of its number of states")
	flags.Var(&s.seeds, "seeds", "the `number` of soups that judge a rule's behavior; the rest hunt for ships")
	s.huntFlags = addHuntFlags(command, 4000, census.Mirror)
	hideFlags(command, "soup-states")
	return command
}

type boundsFlag hunt.Bounds

func (b *boundsFlag) Set(text string) error {
	low, high, ranged := strings.Cut(text, "-")
	if !ranged {
		high = low
	}
	var lowErr, highErr error
	b.Low, lowErr = strconv.Atoi(strings.TrimSpace(low))
	b.High, highErr = strconv.Atoi(strings.TrimSpace(high))
	if lowErr != nil || highErr != nil || b.Low > b.High {
		return errors.New("expected a range such as 4-7")
	}
	return nil
}

func (b *boundsFlag) String() string {
	if b.High == 0 {
		return ""
	}
	return fmt.Sprintf("%d-%d", b.Low, b.High)
}

func (b *boundsFlag) Type() string { return "range" }

func (s *survey) execute(args []string) error {
	notGiven := func(flag string) bool { return !s.set.Changed(flag) }
	if ways := slices.DeleteFunc([]string{"bays", "random", "vary"}, notGiven); len(ways) != 1 {
		return errors.New("survey needs exactly one of --bays, --random and --vary; see `voxlife survey --help`")
	}
	if s.seeds < 1 || s.seeds > maxSurveySeeds || s.random > maxSurveyRules {
		return fmt.Errorf("--seeds is from 1 to %d, and --random at most %d", maxSurveySeeds, maxSurveyRules)
	}
	if s.set.Changed("soup-states") {
		return errors.New("--soup-states does not go with survey, whose rules need not share their states")
	}
	config, err := s.loadRule(args)
	if err != nil {
		return err
	}
	plan := hunt.Plan{Kind: hunt.KindSurvey, Soups: int64(s.soups), Seeds: int64(s.seeds)}
	plan.Series, err = s.series(config)
	if err != nil {
		return err
	}
	plan.Configs, err = s.rules(config)
	if err != nil {
		return err
	}
	if len(plan.Configs) < 1 || len(plan.Configs) > maxSurveyRules {
		return fmt.Errorf("that is %d rules, and a survey takes 1 to %d", len(plan.Configs), maxSurveyRules)
	}
	return s.huntFlags.execute(plan, "rules", (*hunt.Ledger).Survey)
}

func (s *survey) rules(base *configs.Config) ([]string, error) {
	const maxTotal = 1000
	rule, ok := rules.As[*rules.Count](base.Rule)
	switch {
	case s.set.Changed("bays") && base.Topology.Dims() != 3:
		return nil, errors.New("--bays is for 3D")
	case s.set.Changed("bays"):
		return hunt.BaysRules(hunt.Bounds(s.bays))
	case !ok || rule.Neighborhood().Total() > maxTotal:
		return nil, fmt.Errorf("--random and --vary need a count rule, with a neighborhood of at most %d", maxTotal)
	}
	dims, around := base.Topology.Dims(), rule.Neighborhood()
	number := int(s.random)
	if s.vary {
		number = 2*around.Total() + 1
	}
	if err := s.huntLimits().CheckRules(number, hunt.RuleConfig(rule, dims, "", "")); err != nil {
		return nil, err
	}
	if s.vary {
		return hunt.VariedRules(base, rule), nil
	}
	if !s.set.Changed("birth") {
		s.birth = boundsFlag{Low: 1, High: around.Total()}
	}
	if !s.set.Changed("survive") {
		s.survive = boundsFlag{High: around.Total()}
	}
	return hunt.RandomRules(number, s.seed, dims, around,
		hunt.Bounds(s.birth), hunt.Bounds(s.survive), hunt.Bounds(s.states))
}

func printSurvey(ledger *hunt.Ledger, asJSON bool) error {
	if asJSON {
		return printJSON(map[string][]hunt.Result{"rules": append([]hunt.Result{}, ledger.Rules...)})
	}
	text := ""
	for _, behavior := range slices.Backward(census.Behaviors()) {
		var names []string
		for _, result := range ledger.Rules {
			if result.Behavior == behavior {
				names = append(names, printable(result.Name))
			}
		}
		total := len(names)
		if total > namesShown {
			names = append(names[:namesShown], "...")
		}
		text += fmt.Sprintf("%s\t%d\t%s\n", behavior, total, strings.Join(names, "; "))
	}
	gallery := filepath.Join(ledger.Dir(), hunt.PageName)
	text += fmt.Sprintf("The rules ran in %dD. The gallery is %s\n", len(ledger.Plan.Series.Size), gallery)
	return printTable(text)
}
