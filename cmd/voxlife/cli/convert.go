package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func newConvertCommand() *cobra.Command {
	r := &run{noted: map[string]bool{}}
	command := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Turn one file format into another",
		Long:  "Turn one file format into another. IN is any SOURCE, and is read by its content. OUT is written by its extension.",
		Example: `  voxlife convert gosper-gun gun.mc
  voxlife convert 4555-glider glider.vox
  voxlife convert cells.csv cells.rle --rule B36/S23`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("convert takes the file to read and the file to write, as in `voxlife convert in.rle out.mc`")
			}
			r.outputs, r.overrides.AnyStates = args[1:], true
			if err := r.prepare(args[:1]); err != nil {
				return err
			}
			if err := r.write(func(string) bool { return true }); err != nil || !r.json {
				return failed(err)
			}
			return printJSON(summarize(r.config, r.world, 0))
		},
	}
	r.worldFlags = addWorldFlags(command)
	return command
}
