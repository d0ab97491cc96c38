package cli

// This file lays out --help, with what most people need first.

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// helpColumns is where the help wraps its lines.
const helpColumns = 100

// sharedFlags are those that several commands have, in the order of the help. A command's own flags come before them.
var sharedFlags = []struct{ title, names string }{
	{"The world", "rule size boundary pattern soup seed set"},
	{"Camera", "yaw pitch zoom center span orthographic fly y-up"},
	{"Slices and layouts", "slice cutaway slab layout axes depth"},
	{"Cells", "style color palette colors hide glow opacity gap continuous print-size"},
	{"Motion", "speed follow spin morph keyframes"},
	{"Soups", "soup-size soup-shape soup-thickness soup-states symmetry"},
	{"Golly's rules", "rules marks"},
	{"The picture", "background grid outline trails icons shadows occlusion antialias renderer"},
	{"Light", "sun-yaw sun-pitch sunlight skylight glow-strength"},
	{"Photos", "look samples bounces softness sky floor gloss aperture focus bloom exposure filmic denoise"},
	{"Engine and limits", "engine threads max-memory"},
}

// A flagGroup is one section of a command's help.
type flagGroup struct {
	title string
	flags *pflag.FlagSet
}

func newFlagGroup(title string) flagGroup {
	flags := pflag.NewFlagSet(title, pflag.ContinueOnError)
	flags.SortFlags = false
	return flagGroup{title, flags}
}

// groupFlags returns the flags that a command shows: its own, and then each group of shared ones that it has.
func groupFlags(command *cobra.Command) []flagGroup {
	own := newFlagGroup("Flags")
	groups := []flagGroup{own}
	isShared := map[string]bool{}
	for _, shared := range sharedFlags {
		group := newFlagGroup(shared.title)
		for name := range strings.FieldsSeq(shared.names) {
			isShared[name] = true
			if flag := command.Flags().Lookup(name); flag != nil {
				group.flags.AddFlag(flag)
			}
		}
		groups = append(groups, group)
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !isShared[flag.Name] {
			own.flags.AddFlag(flag)
		}
	})
	return slices.DeleteFunc(groups, func(group flagGroup) bool { return !group.flags.HasAvailableFlags() })
}

// viewNote ends the help of a command that has the view's switches.
const viewNote = `The flags of the camera, slices, cells, motion, picture, light and photos are also keys of a
config's [view] table, with _ for -. To turn a switch off, add =false, as in --shadows=false.`

func printUsage(command *cobra.Command) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage:\n  %s\n", command.UseLine())
	if command.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "  %s COMMAND ...\n", command.CommandPath())
	}
	if command.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", command.Example)
	}
	writeCommands(&text, command)
	for _, group := range groupFlags(command) {
		fmt.Fprintf(&text, "\n%s:\n%s", group.title, group.flags.FlagUsagesWrapped(helpColumns))
	}
	if command.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "\n`%s COMMAND --help` gives a command's flags.\n", command.CommandPath())
	} else if command.Flags().Lookup("shadows") != nil {
		fmt.Fprintf(&text, "\n%s\n", viewNote)
	}
	_, err := io.WriteString(command.OutOrStderr(), text.String())
	return err
}

// writeCommands lists the commands below one, under the titles of their groups.
func writeCommands(text *strings.Builder, parent *cobra.Command) {
	titles := map[string]string{"": "Commands"}
	for _, group := range parent.Groups() {
		titles[group.ID] = group.Title
	}
	lastTitle := ""
	for _, command := range parent.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		if title := titles[command.GroupID]; title != lastTitle {
			fmt.Fprintf(text, "\n%s:\n", title)
			lastTitle = title
		}
		fmt.Fprintf(text, "  %-*s %s\n", command.NamePadding(), command.Name(), command.Short)
	}
}

// addCommands adds a group of commands under a title.
func addCommands(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

// hideFlags leaves flags out of a command's help. They still work.
func hideFlags(command *cobra.Command, names ...string) {
	for _, name := range names {
		command.Flags().Lookup(name).Hidden = true
	}
}
