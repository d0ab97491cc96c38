// Package cli is the voxlife command line. A program that has registered its own
// rule family calls [Main], and the family then works in every command.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// version is set by the linker in a release.
var version string

// The exit statuses.
const (
	statusFailed      = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

// A failure is an error that is not the caller's fault. Every other error is taken as a wrong call or bad input.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// Main runs the command in os.Args, and exits. It must be called from the main goroutine.
func Main() {
	watchSignals()
	err := newRootCommand().Execute()
	if err != nil && !isUnreadText(err) {
		message := strings.ReplaceAll(printable(err.Error()), context.Canceled.Error(), "interrupted")
		fmt.Fprintln(os.Stderr, "voxlife:", message)
	}
	output.Exit(exitStatus(err))
}

func exitStatus(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	case errors.As(err, new(failure)), isUnreadText(err):
		return statusFailed
	}
	return statusBadInput
}

// isUnreadText reports whether err says only that the reader of what a command prints has left,
// as in `voxlife list | head`. That needs no message. A lost -o - or --stats - has its own error, and gets one.
func isUnreadText(err error) bool {
	if f, ok := err.(failure); ok { //nolint:errorlint // an error that wraps it has more to say
		err = f.error
	}
	onPath, ok := err.(*fs.PathError) //nolint:errorlint // likewise
	return ok && onPath.Path == os.Stdout.Name() && errors.Is(onPath.Err, syscall.EPIPE)
}

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // on Windows, a double click is to open the window, and cobra would refuse it
	root := newViewCommand("voxlife [SOURCE]")
	root.Short = "A Game of Life simulator for 2D, 3D and beyond"
	root.Long = root.Short + `.

With no command it opens the window. SOURCE is a config (.toml), a pattern file,
a saved world (.voxlife), - for standard input, or a name from "voxlife list".`
	root.Example = `  voxlife                            orbit a living cube world
  voxlife conway                     classic 2D Life
  voxlife new my.toml                start a rule of your own
  voxlife run acorn -n 5206          step with no window
  voxlife render clouds -n 40 -o clouds.png`
	root.Version = buildVersion()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.SetUsageFunc(printUsage)
	addCommands(root, "Watch and run",
		newViewCommand("view [SOURCE]"), newRunCommand(), newRenderCommand(), newConvertCommand(), newListCommand())
	addCommands(root, "Write a rule", newNewCommand(), newCheckCommand())
	addCommands(root, "Discover",
		newIdentifyCommand(), newSearchCommand(), newSurveyCommand(), newSweepCommand(), newMergeCommand())
	addCommands(root, "Set up", newManualCommand())
	root.SetCompletionCommandGroupID("Set up")
	root.SetGlobalNormalizationFunc(usualSpelling)
	checkSeparators(root)
	// The window's flags are listed under view, which keeps the first page of help short.
	root.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

// atMostOneSource explains the commonest wrong call, a misspelt command.
func atMostOneSource(command *cobra.Command, args []string) error {
	if len(args) < 2 {
		return nil
	}
	command.SuggestionsMinimumDistance = 2
	if meant := command.SuggestionsFor(args[0]); len(meant) > 0 {
		return fmt.Errorf("%q is not a command; did you mean %q?", args[0], meant[0])
	}
	return fmt.Errorf("expected one SOURCE, and got %d: %s; see `%s --help`",
		len(args), strings.Join(args, " "), command.CommandPath())
}

// printable keeps text from a file from sending commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return '?'
		}
		return r
	}, text)
}

func note(notes ...string) {
	for _, text := range notes {
		fmt.Fprintln(os.Stderr, "note:", printable(text))
	}
}

func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return failed(encoder.Encode(value))
}
