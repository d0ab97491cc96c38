package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
)

func newConvertCommand() *cobra.Command {
	r := &run{noted: map[string]bool{}}
	command := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Turn one file format into another",
		Long: "Turn one file format into another. Most may be gzipped, as in gun.rle.gz.\n\n" +
			"IN is any SOURCE, and is read by its content:\n  " + strings.Join(configs.ReadSuffixes(), " ") + "\n" +
			"OUT is written by its extension:\n  " + strings.Join(output.Suffixes(), " "),
		Example: `  voxlife convert gosper-gun gun.mc
  voxlife convert 4555-glider glider.vox
  voxlife convert cells.csv cells.rle --rule B36/S23`,
		RunE: func(_ *cobra.Command, args []string) error { return r.convert(args) },
	}
	r.worldFlags = addWorldFlags(command)
	r.addViewFlags(exportedViewKeys())
	return command
}

// convert is a run of no generations that prints nothing unless asked.
func (r *run) convert(args []string) error {
	if len(args) != 2 {
		return errors.New("convert takes the file to read and the file to write, as in `voxlife convert in.rle out.mc`")
	}
	r.outputs = args[1:]
	r.overrides.AnyStates = true
	if err := r.prepare(args[:1]); err != nil {
		return err
	}
	end := summarize(r.config, r.world, 0)
	if _, failures := r.writeLast(); len(failures) > 0 {
		return failed(failures)
	}
	if r.json {
		return r.print(end)
	}
	return nil
}
