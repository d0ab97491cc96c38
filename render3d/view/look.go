package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A look is a named choice of the background, the lighting and the photo.
type look struct {
	name       string
	background Color
	light      Lighting
	// adjust changes the default photo.
	adjust func(*Photo)
}

var looks = []look{
	{
		name:       "studio",
		background: 0xd8d3cb,
		light:      Lighting{SunYaw: -35, SunPitch: 50, Sunlight: 0.9, Skylight: 1.1, Glow: 1},
		adjust: func(p *Photo) {
			p.Softness = 0.45
			p.Bloom = 0.1
		},
	},
	{
		name:       "daylight",
		background: 0xd9d2c3,
		light:      Lighting{SunYaw: -40, SunPitch: 42, Sunlight: 1.3, Skylight: 0.9, Glow: 1},
		adjust: func(p *Photo) {
			p.Softness = 0.06
			p.Sky = Sky{Kind: Day}
		},
	},
	{
		name:       "sunset",
		background: 0xe4d2c4,
		light:      Lighting{SunYaw: -48, SunPitch: 15, Sunlight: 1.8, Skylight: 0.75, Glow: 1},
		adjust: func(p *Photo) {
			p.Softness = 0.08
			p.Sky = Sky{Kind: Day}
			p.Bloom = 0.45
		},
	},
	{
		name:       "night",
		background: 0x0b0e16,
		light:      Lighting{SunYaw: -70, SunPitch: 35, Sunlight: 0.35, Skylight: 0.5, Glow: 1.5},
		adjust: func(p *Photo) {
			p.Sky = Sky{Kind: Gradient, Top: 0x0a1020, Bottom: 0x121a2e}
			p.Gloss = 0.5
			p.Bloom = 0.6
		},
	},
	{
		name:       "miniature",
		background: 0x39465c,
		light:      Lighting{SunYaw: -30, SunPitch: 45, Sunlight: 1.2, Skylight: 1, Glow: 1},
		adjust: func(p *Photo) {
			p.Softness = 0.3
			p.Gloss = 0.6
			p.Aperture = 0.45
		},
	},
}

// Looks lists the names that [View.SetLook] takes.
func Looks() []string {
	var names []string
	for _, l := range looks {
		names = append(names, l.name)
	}
	return names
}

// SetLook sets the background, the lighting and the photo at once, if the name is one of [Looks].
// A photo keeps its samples, and any other view becomes a photo of [UsualSamples].
func (v *View) SetLook(name string) {
	i := slices.Index(Looks(), name)
	if i < 0 {
		return
	}
	samples := cmp.Or(v.Photo.Samples, UsualSamples)
	v.Background = looks[i].background
	v.Light = looks[i].light
	v.Photo = defaultPhoto
	v.Photo.Samples = samples
	looks[i].adjust(&v.Photo)
}

// lookKey is never written, since the keys that it sets are.
func (v *View) lookKey() binding {
	return binding{
		Key:   Key{Name: "look", Help: "a photo's whole look, by `name`: " + strings.Join(Looks(), ", ")},
		read:  func(keys *settings.Table) { v.SetLook(keys.Word("look", "", Looks()...)) },
		spell: func(int) settings.Value { return nil },
	}
}
