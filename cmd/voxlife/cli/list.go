package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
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
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Short:   "Show the presets and the library's patterns",
		Example: "  voxlife list",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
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
			return failed(all.print())
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}

func (l listing) print() error {
	text := "Presets (open one with `voxlife NAME`)\n"
	for _, p := range l.Presets {
		text += fmt.Sprintf("  %s\t%dD\t%s\n", p.Name, p.Dimensions, p.Description)
	}
	text += "\nPatterns\n"
	for _, p := range l.Patterns {
		text += fmt.Sprintf("  %s\t%dD %s\t%s\t%s\n", p.Name, p.Dimensions, p.Category, p.Rule, p.Description)
	}
	return printTable(text)
}
