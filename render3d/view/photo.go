package view

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Lighting is what lights a volume, in a photo and out of one.
type Lighting struct {
	// SunYaw and SunPitch are the angles of a camera that would have the sun right behind it.
	SunYaw, SunPitch float64
	// Sunlight, Skylight and Glow are the strengths of the sun, the sky and glowing states. 1 is usual.
	Sunlight, Skylight, Glow float64
}

// By default the sun is high, and to the right of the default viewer, so that the three faces in sight all differ.
var defaultLighting = Lighting{SunYaw: -27, SunPitch: 49, Sunlight: 1, Skylight: 1, Glow: 1}

// Sun returns the direction of the sun, along the shown axes.
func (v *View) Sun() mgl64.Vec3 {
	backToSun := Camera{Yaw: v.Light.SunYaw, Pitch: v.Light.SunPitch, YUp: v.YUp}
	return backToSun.Rotation().Row(2)
}

// Photo is how a volume is path-traced. With no Samples, only the sky's backdrop, the bloom, the exposure
// and the filmic curve count, and only for a cloud or for states that glow.
type Photo struct {
	// Samples is how many paths are traced for each pixel, and Bounces the most surfaces that one may meet.
	Samples, Bounces int64
	// Softness is the size of the sun, from 0 for a point to 1 for a quarter of the sky's width.
	Softness float64
	Sky      Sky
	// Floor puts a plane of the background's color under the cells.
	Floor bool
	// Gloss is how much the cells reflect, from 0 to 1.
	Gloss float64
	// Aperture is the size of the lens, from 0 for a pinhole to 1.
	// Focus is how far before the center the picture is sharp, in spans.
	Aperture, Focus float64
	// Bloom is the strength of the halo round bright parts, from 0 to 1. Exposure is in doublings.
	Bloom, Exposure float64
	Filmic, Denoise bool
}

// UsualSamples is enough for a clean photo, once it is denoised.
const UsualSamples = 32

var defaultPhoto = Photo{
	Bounces: 4, Softness: 0.2, Floor: true, Gloss: 0.3, Focus: 0.4, Bloom: 0.3, Filmic: true, Denoise: true,
}

// A Sky is what stands behind a photo, and tints its light.
type Sky struct {
	Kind SkyKind
	// Top and Bottom are the ends of a gradient.
	Top, Bottom Color
}

// A SkyKind is a kind of [Sky].
type SkyKind int

// The kinds of sky.
const (
	NoSky    SkyKind = iota // the background, and white light
	Day                     // blue, and red towards the horizon as the sun sinks
	Gradient                // from the top of the picture to the bottom
)

// String spells the sky as a config does.
func (s Sky) String() string {
	switch s.Kind {
	case Day:
		return "day"
	case Gradient:
		return s.Top.hex() + "," + s.Bottom.hex()
	case NoSky:
	}
	return "none"
}

func (s *Sky) read(items []string) error {
	for _, named := range []Sky{{Kind: NoSky}, {Kind: Day}} {
		if strings.EqualFold(strings.Join(items, ","), named.String()) {
			*s = named
			return nil
		}
	}
	colors, err := readColors(items)
	if err != nil || len(colors) < 1 || len(colors) > 2 {
		return fmt.Errorf("%q is not none, day, or one or two colors such as #204070,#f0c090", strings.Join(items, ","))
	}
	*s = Sky{Kind: Gradient, Top: colors[0], Bottom: colors[len(colors)-1]}
	return nil
}

// IsPhoto reports whether the picture is path-traced. A cloud has no surfaces for light to bounce off.
func (l *Lens) IsPhoto() bool { return l.Photo.Samples > 0 && !l.IsFlat() && l.Style != Cloud }
