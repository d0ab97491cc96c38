package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules/settings"
)

//go:embed blank.toml
var blankConfig string

func newNewCommand() *cobra.Command {
	var from string
	var force bool
	command := &cobra.Command{
		Use:     "new FILE.toml",
		Short:   "Write a commented config to start from",
		Example: "  voxlife new my.toml\n  voxlife new my-clouds.toml --from clouds",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("new takes the name of the file to write, as in `voxlife new my.toml`")
			}
			return writeNewConfig(args[0], from, force)
		},
	}
	command.Flags().StringVar(&from, "from", "", "copy this `preset`")
	command.Flags().BoolVar(&force, "force", false, "replace the file if it exists")
	return command
}

func writeNewConfig(path, from string, force bool) error {
	text := blankConfig
	if from != "" {
		presets := configs.Presets()
		var keys []string
		for _, preset := range presets {
			keys = append(keys, preset.Key)
		}
		i, err := settings.Choose(from, keys)
		if err != nil {
			return fmt.Errorf("--from: the preset %w", err)
		}
		text = presets[i].Text
	}
	if _, err := os.Lstat(path); err == nil && !force {
		return fmt.Errorf("%s exists; choose another name, or give --force to replace it", path)
	}
	if err := output.WriteText(path, text); err != nil || path == output.Stdout {
		return err
	}
	fmt.Printf("Wrote %s. Open it with `voxlife %[1]s`, and edit it while it runs.\n", path)
	return nil
}
