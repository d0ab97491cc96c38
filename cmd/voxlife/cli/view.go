package cli

import "github.com/spf13/cobra"

func newViewCommand(use string) *cobra.Command {
	var width, height int
	var paused bool
	command := &cobra.Command{
		Use:     use,
		Short:   "Open the window",
		Example: "  voxlife view clouds --slice z=0\n  voxlife view --rule B36/S23 --soup 0.3\n  voxlife view my.toml --paused",
		Args:    atMostOneSource,
	}
	command.Flags().IntVar(&width, "width", 1280, "the window's width in `pixels`")
	command.Flags().IntVar(&height, "height", 720, "the window's height in `pixels`")
	command.Flags().BoolVar(&paused, "paused", false, "open stopped")
	flags := addWorldFlags(command)
	flags.addViewFlags()
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := checkPictureSize(width, height); err != nil {
			return err
		}
		config, err := flags.load(args)
		if err != nil {
			return err
		}
		return openWindow(config, flags, width, height, paused)
	}
	return command
}
