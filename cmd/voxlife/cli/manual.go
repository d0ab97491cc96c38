package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// newManualCommand prints the man page that a release carries, from the same text as the help.
func newManualCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "manual",
		Hidden: true,
		Args:   cobra.NoArgs,
		Run:    func(command *cobra.Command, _ []string) { printManual(command.Root()) },
	}
}

// roff escapes a text for a man page.
var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n.", "\n\\&.").Replace

func printManual(root *cobra.Command) {
	fmt.Printf(".TH VOXLIFE 1 \"\" %q\n", "voxlife "+root.Version)
	fmt.Printf(".SH NAME\nvoxlife \\- %s\n", root.Short)
	fmt.Println(".SH SYNOPSIS\n.B voxlife\n[COMMAND] [SOURCE] [FLAGS]")
	fmt.Printf(".SH DESCRIPTION\n%s\n.PP\n.nf\n%s\n.fi\n", roff(root.Long), roff(root.Example))
	fmt.Println(".SH COMMANDS")
	for _, sub := range root.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Printf(".SS %s\n%s.\n", roff("voxlife "+sub.Use), roff(sub.Short))
			fmt.Printf(".PP\n.nf\n%s\n.fi\n", roff(sub.Example))
			for _, group := range groupFlags(sub) {
				fmt.Printf(".PP\n.I %s\n", roff(group.title))
				group.flags.VisitAll(printManualFlag)
			}
		}
	}
	fmt.Printf(".SH THE VIEW\n%s\n", roff(viewNote))
	fmt.Println(".SH EXIT STATUS\n0 done; 2 a wrong call or bad input; 1 any other failure; 130 interrupted.")
}

func printManualFlag(flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	value, usage := pflag.UnquoteUsage(flag)
	name := "--" + flag.Name
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	fmt.Printf(".TP\n\\fB%s\\fR %s\n\\&%s\n", roff(name), roff(value), roff(usage))
}
