package explore

import (
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
)

// A find gets a name of two words, which is easier to tell in a gallery than its rule's spelling.
var (
	firstWords = strings.Fields(`Amber Bright Brisk Drifting Early Frosted Gentle Gilded Hidden Hollow Idle Little
		Lucky Midnight Northern Patient Quiet Restless Secret Silver Sleepy Velvet Wandering Wild`)
	secondWords = strings.Fields(`atoll bramble canyon cinder comet delta dune ember fern fjord garden geode
		harbor hive lantern lichen meadow orchard reef ripple spire thicket tide willow`)
)

var colorfulPalettes = []string{"viridis", "magma", "inferno", "plasma", "lagoon", "coral", "moss", "ice"}

// nameAndColor gives a find its name, its description, its colors and its speed.
func nameAndColor(found *configs.Config, description string, random dice) {
	found.Name = pick(random, firstWords) + " " + pick(random, secondWords)
	found.Description = description
	found.View.Palette = view.Palette{Name: pick(random, colorfulPalettes)}
	found.View.Speed = 10
	if found.Topology.Dims() > 2 {
		return
	}
	found.View.Speed = 20
	found.View.Grid = false
	if found.Rule.States() == 2 {
		found.View.Color = view.ByAge
	}
}

// lastChange matches what [Variant] adds to a name.
var lastChange = regexp.MustCompile(` \([^()]*\)$`)

// Variant returns a config whose rule has been changed, named for that, and without what was said of the old rule.
func Variant(config *configs.Config, change string) *configs.Config {
	variant := *config
	if config.Name != "" {
		variant.Name = lastChange.ReplaceAllString(config.Name, "") + " (" + change + ")"
	}
	variant.Description = ""
	variant.Credit = ""
	variant.Comments = nil
	variant.Expect = nil
	return &variant
}

// Changed is [Variant] for a rule that the user has changed in any way.
func Changed(config *configs.Config) *configs.Config {
	const longestSpelling = 24
	spelling := rules.Notation(config.Rule)
	if spelling == "" || len(spelling) > longestSpelling {
		spelling = "changed"
	}
	return Variant(config, spelling)
}
