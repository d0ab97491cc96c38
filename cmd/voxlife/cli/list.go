package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world"
)

type listing struct {
	Presets  []listed `json:"presets"`
	Patterns []listed `json:"patterns"`
}

type listed struct {
	Name        string `json:"name"`
	Dimensions  int    `json:"dimensions"`
	Description string `json:"description"`
	Category    string `json:"category,omitempty"`
	Rule        string `json:"rule,omitempty"`
	Finder      string `json:"finder,omitempty"`
}

func newListCommand() *cobra.Command {
	var asJSON, whole bool
	command := &cobra.Command{
		Use:     "list [FILE]",
		Short:   "Show the presets and the library's patterns, or those of a file that holds several",
		Example: "  voxlife list\n  voxlife list --all\n  voxlife list animals.json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return listFile(args[0], asJSON)
			}
			var all listing
			for _, p := range configs.Presets() {
				all.Presets = append(all.Presets, listed{Name: p.Key, Dimensions: p.Dims, Description: p.Description})
			}
			for _, p := range patterns.Library() {
				all.Patterns = append(all.Patterns, listed{p.Key, p.Dims, p.Comments[0], p.Category, p.Rule, p.Author})
			}
			if asJSON {
				return printJSON(all)
			}
			return failed(all.print(whole))
		},
	}
	command.Flags().BoolVar(&whole, "all", false, "show every pattern of the library, as --json does")
	addJSONFlag(command.Flags(), &asJSON)
	return command
}

func listFile(path string, asJSON bool) error {
	file := os.Stdin
	if path != "-" {
		var err error
		file, err = os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
	}
	first, err := patterns.Decode(file, world.DefaultMaxMemory())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if first.List == nil {
		return fmt.Errorf("%s is one pattern, and no list of them", path)
	}
	note(first.Notes...)
	all := listing{Presets: []listed{}}
	text := fmt.Sprintf("Patterns (open one with `voxlife '%s#CODE'`)\n", printable(path))
	for _, p := range first.List {
		all.Patterns = append(all.Patterns, listed{p.Key, p.Dims, p.Name, p.Category, p.Rule, p.Author})
		text += fmt.Sprintf("  %s\t%dD\t%s\t%s\n", printable(p.Key), p.Dims, printable(p.Name), p.Rule)
	}
	if asJSON {
		return printJSON(all)
	}
	return failed(printTable(text))
}

// shownPerCategory is how many of the library's patterns of one category are listed, the best known being first.
// It takes in all the famous ones, and leaves out the long catalog of 3D ships.
const shownPerCategory = 16

func (l listing) print(whole bool) error {
	text := "Presets (open one with `voxlife NAME`)\n"
	for _, p := range l.Presets {
		text += fmt.Sprintf("  %s\t%dD\t%s\n", p.Name, p.Dimensions, p.Description)
	}
	text += "\nPatterns\n"
	seen := map[string]int{}
	leftOut := 0
	for _, p := range l.Patterns {
		seen[p.Category]++
		if seen[p.Category] > shownPerCategory && !whole {
			leftOut++
			continue
		}
		text += fmt.Sprintf("  %s\t%dD %s\t%s\t%s\n", p.Name, p.Dimensions, p.Category, p.Rule, p.Description)
	}
	if leftOut > 0 {
		text += fmt.Sprintf("`voxlife list --all` shows %d more.\n", leftOut)
	}
	return printTable(text)
}
