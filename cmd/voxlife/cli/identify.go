package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func newIdentifyCommand() *cobra.Command {
	var split bool
	generations, limit := count(0), count(4096)
	command := &cobra.Command{
		Use:   "identify [SOURCE]",
		Short: "Name an object: its kind, period, speed and code",
		Example: `  voxlife identify 4555-glider
  voxlife identify xq4_6frc
  voxlife identify acorn -n 5206 --census`,
		Args: atMostOneSource,
	}
	command.Flags().VarP(&generations, "generations", "n", "step `N` generations first")
	command.Flags().BoolVar(&split, "census", false, "split a settled world into its separate objects, and count them")
	command.Flags().Var(&limit, "max-generations", "give the pattern `N` generations to repeat or die")
	flags := addWorldFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		config, err := flags.load(args)
		if err != nil {
			return err
		}
		w, err := config.NewWorld(flags.options)
		if err != nil {
			return err
		}
		ctx, id := interruptible(), census.NewIdentifier(config.Rule, config.Topology.Dims())
		if err := w.Step(ctx, int64(generations)); err != nil {
			return failed(err)
		}
		if split {
			return failed(printCensus(ctx, id, w, flags.json))
		}
		return failed(printIdentity(ctx, id, w, int64(limit), flags.json))
	}
	return command
}

func printIdentity(ctx context.Context, id *census.Identifier, w *world.World, limit int64, asJSON bool) error {
	object, after, err := id.Identify(ctx, w, limit)
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(struct {
			census.Object
			After int64 `json:"after"`
		}{object, after})
	case object.Kind == census.Unsettled:
		fmt.Printf("unsettled: it does not repeat within %d generations. If it has come apart, -n and --census list the pieces.\n", after)
	case object.Kind == census.Dies:
		fmt.Printf("dies after %d generations\n", after)
	default:
		if after > 0 {
			fmt.Printf("After %d generations, ", after)
		}
		if fmt.Println(object); object.Kind == census.Spaceship {
			var move space.Point
			dims := copy(move[:], object.Displacement)
			fmt.Printf("moves (%s) each period\n", move.Join(dims, ","))
		}
		fmt.Println("code", object.Code)
	}
	return nil
}

func printCensus(ctx context.Context, id *census.Identifier, w *world.World, asJSON bool) error {
	type counted struct {
		census.Object
		Count int64 `json:"count"`
	}
	result := struct {
		Generation int64     `json:"generation"`
		Settled    bool      `json:"settled"`
		Objects    []counted `json:"objects"`
	}{Generation: w.Generation(), Objects: []counted{}}
	found, settled, err := id.Census(ctx, w)
	if result.Settled = settled; err != nil {
		return err
	}
	text := "count\tcode\tobject\n"
	for _, entry := range census.Count(found) {
		result.Objects = append(result.Objects, counted{entry.Object, entry.Count})
		text += fmt.Sprintf("%d\t%s\t%v\n", entry.Count, shortCode(entry.Code), entry.Object)
	}
	if !settled {
		note("the world has not settled; step it further with -n")
	}
	if asJSON {
		return printJSON(result)
	}
	return printTable(text)
}

func shortCode(code string) string {
	if len(code) > 44 {
		return code[:41] + "..."
	}
	return cmp.Or(code, "-")
}

// printTable lines up columns that are separated by tabs.
func printTable(text string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = table.Write([]byte(text)) // Flush reports any error
	return table.Flush()
}
