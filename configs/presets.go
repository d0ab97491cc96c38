package configs

import (
	"embed"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

//go:embed presets/*.toml
var presetFiles embed.FS

// DefaultPreset is what opens when nothing else is asked for.
const DefaultPreset = "nebula"

// defaultPresetDims is the dimension of that preset.
const defaultPresetDims = 3

// embeddedDir stands for the folder of a preset, which has no files.
const embeddedDir = "(embedded)"

// A Preset is an embedded config.
type Preset struct {
	// Key is the name that opens it.
	Key               string
	Name, Description string
	Dims              int
	// Text is the TOML, with its comments.
	Text string
}

func presetKeys() []string {
	files, _ := presetFiles.ReadDir("presets")
	keys := make([]string, len(files))
	for i, file := range files {
		keys[i] = strings.TrimSuffix(file.Name(), ".toml")
	}
	return keys
}

// presetDocument returns the preset of that name, or nil.
func presetDocument(name string) *document {
	for _, key := range presetKeys() {
		if settings.Fold(key) == settings.Fold(name) {
			text, _ := presetFiles.ReadFile("presets/" + key + ".toml")
			d, err := parseDocument(string(text), "preset "+key)
			if err != nil {
				panic("configs: the embedded " + err.Error())
			}
			d.dir = embeddedDir
			return d
		}
	}
	return nil
}

// Presets lists the presets by key.
func Presets() []Preset {
	var presets []Preset
	for _, key := range presetKeys() {
		d := presetDocument(key)
		presets = append(presets, Preset{
			Key:         key,
			Name:        d.root.Text("name", key),
			Description: d.root.Text("description", ""),
			Dims:        d.worldDims(),
			Text:        d.text,
		})
	}
	return presets
}
