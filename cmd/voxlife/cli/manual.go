package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// newManualCommand prints the man page that a release carries, from the same text as the help.
func newManualCommand() *cobra.Command {
	return &cobra.Command{Use: "manual", Hidden: true, Args: cobra.NoArgs, Run: func(command *cobra.Command, _ []string) {
		root := command.Root()
		roff := strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n.", "\n\\&.").Replace
		fmt.Printf(".TH VOXLIFE 1 \"\" %q\n.SH NAME\nvoxlife \\- %s\n.SH SYNOPSIS\n.B voxlife\n[COMMAND] [SOURCE] [FLAGS]\n", "voxlife "+root.Version, root.Short)
		fmt.Printf(".SH DESCRIPTION\n%s\n.PP\n.nf\n%s\n.fi\n.SH COMMANDS\n", roff(root.Long), roff(root.Example))
		for _, sub := range root.Commands() {
			if !sub.IsAvailableCommand() {
				continue
			}
			fmt.Printf(".SS %s\n%s.\n.PP\n.nf\n%s\n.fi\n", roff("voxlife "+sub.Use), roff(sub.Short), roff(sub.Example))
			sub.Flags().VisitAll(func(flag *pflag.Flag) {
				value, usage := pflag.UnquoteUsage(flag)
				name := "--" + flag.Name
				if flag.Shorthand != "" {
					name = "-" + flag.Shorthand + ", " + name
				}
				fmt.Printf(".TP\n\\fB%s\\fR %s\n\\&%s\n", roff(name), roff(value), roff(usage))
			})
		}
		fmt.Println(".SH EXIT STATUS\n0 done; 2 a wrong call or bad input; 1 any other failure; 130 interrupted.")
	}}
}
