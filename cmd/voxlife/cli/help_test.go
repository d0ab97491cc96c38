package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func flagNames(flags *pflag.FlagSet) (names []string) {
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return names
}

// A new key of the view, or a new flag of the world, would otherwise crowd the everyday flags of every command.
func TestEverySharedFlagIsInOneGroup(t *testing.T) {
	view := newViewCommand("view")
	groups := groupFlags(view)
	if own := flagNames(groups[0].flags); !slices.Equal(own, []string{"width", "height", "paused", "json", "catalog"}) {
		t.Errorf("view's own flags are %v; add the others to sharedFlags", own)
	}
	var listed []string
	for _, shared := range sharedFlags {
		listed = append(listed, strings.Fields(shared.names)...)
	}
	for i, name := range listed {
		if view.Flags().Lookup(name) == nil || slices.Contains(listed[:i], name) {
			t.Errorf("--%s is no flag, or is in two groups", name)
		}
	}
}

func TestHelpShowsEveryFlagThatIsNotHidden(t *testing.T) {
	for _, command := range newRootCommand().Commands() {
		help := command.UsageString()
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			isShown := strings.Contains(help, "  --"+flag.Name+" ") || strings.Contains(help, ", --"+flag.Name+" ")
			if isShown == flag.Hidden {
				t.Errorf("%s: --%s is hidden: %v, and shown: %v", command.Name(), flag.Name, flag.Hidden, isShown)
			}
		})
	}
}
