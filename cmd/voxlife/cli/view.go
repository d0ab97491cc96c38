package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/render3d/view"
)

type window struct {
	source        string
	width, height int
	paused        bool
}

func newViewCommand(use string) *cobra.Command {
	var w window
	command := &cobra.Command{
		Use:   use,
		Short: "Open the window",
		Example: `  voxlife view clouds --slice z=0
  voxlife view --rule B36/S23 --soup 0.3
  voxlife view my.toml --paused`,
		Args: atMostOneSource,
	}
	command.Flags().IntVar(&w.width, "width", 1280, "the window's width in `pixels`")
	command.Flags().IntVar(&w.height, "height", 720, "the window's height in `pixels`")
	command.Flags().BoolVar(&w.paused, "paused", false, "open with the world paused")
	flags := addWorldFlags(command)
	flags.addCatalogFlag()
	flags.addViewFlags(view.Keys())
	hideFlags(command, "marks") // the window always keeps them
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := checkPictureSize(w.width, w.height); err != nil {
			return err
		}
		flags.overrides.Marks = true
		config, err := flags.load(args)
		if err != nil {
			return err
		}
		if len(flags.catalogs) > 0 { // a wrong one is better found now than at the first census
			if _, err := flags.loadCatalog(); err != nil {
				return err
			}
		}
		hasOnlyARule := config.Cells == nil && len(config.RulePaths) > 0
		w.paused = w.paused || hasOnlyARule // it is there to be drawn in
		w.source = strings.Join(args, "")
		return openWindow(config, flags, w)
	}
	return command
}
