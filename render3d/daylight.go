//go:build cgo

package render3d

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/view"
)

// daylight is the light of a scene's sun and sky, and the backdrop that stands for the sky in the picture.
type daylight struct {
	// sun is the light of a white surface that faces it. above and below are the sky overhead and at its lowest.
	sun, above, below mgl64.Vec3
	// top and bottom are the ends of the backdrop, in sRGB.
	top, bottom mgl64.Vec3
}

// skyBrightness is that of a photo's sky at the usual strength.
const skyBrightness = 0.42

// shareBesideLamp dims the daylight for a camera that flies, so that its own light shows how far off things are.
const shareBesideLamp = 0.6

func daylightOf(scene *view.Scene) daylight {
	background := srgb(scene.Background)
	light := daylight{sun: mgl64.Vec3{1, 0.94, 0.85}, top: background, bottom: background}
	switch sky := scene.Photo.Sky; sky.Kind {
	case view.Day:
		light = clearDay(scene.Light.SunPitch)
	case view.Gradient:
		light.top = srgb(sky.Top)
		light.bottom = srgb(sky.Bottom)
		light.above = hueOf(light.top)
		light.below = hueOf(light.bottom)
	case view.NoSky:
		light.above = hueOf(mgl64.Vec3{1, 1, 1})
		light.below = light.above
	}
	if !scene.IsPhoto() {
		// With no bounced light to shape the cells, the sky is much darker from below.
		light.sun = mgl64.Vec3{0.88, 0.80, 0.68}
		light.above = mgl64.Vec3{0.40, 0.44, 0.52}
		light.below = mgl64.Vec3{0.17, 0.16, 0.19}
	}
	isSunBelowFloor := scene.IsPhoto() && scene.Photo.Floor && scene.Light.SunPitch < 0
	if isSunBelowFloor {
		light.sun = mgl64.Vec3{}
	}
	share := 1.0
	if scene.Flies() {
		share = shareBesideLamp
	}
	light.sun = light.sun.Mul(share * scene.Light.Sunlight)
	light.above = light.above.Mul(share * scene.Light.Skylight)
	light.below = light.below.Mul(share * scene.Light.Skylight)
	return light
}

// clearDay returns a blue sky. The air takes the blue out of a low sun, and the horizon takes the sun's color.
func clearDay(sunPitch float64) daylight {
	const horizonDip = 3 // degrees, which keep the path through the air finite
	height := math.Sin(mgl64.DegToRad(max(sunPitch, 0) + horizonDip))
	// Dusk begins as the sun sinks past about 38 degrees, and is full by about 9.
	dusk := mgl64.Clamp(1.45-2.2*height, 0, 1)
	light := daylight{
		sun:    mgl64.Vec3{1, math.Exp(-0.10 / height), math.Exp(-0.25 / height)},
		top:    blend(srgb(0x7fb0ea), srgb(0x4a5596), dusk),
		bottom: blend(srgb(0xe6eef5), srgb(0xffb27a), dusk),
	}
	light.above = hueOf(light.top)
	light.below = hueOf(light.bottom)
	return light
}

// hueOf returns the light of a sky of some color. It is paler than the color, and as bright whatever that is,
// so that a dark backdrop does not leave the cells in the dark.
func hueOf(color mgl64.Vec3) mgl64.Vec3 {
	const paleness = 0.02
	pale := color.Add(mgl64.Vec3{paleness, paleness, paleness})
	return pale.Mul(skyBrightness * 3 / (pale[0] + pale[1] + pale[2]))
}

func srgb(color view.Color) mgl64.Vec3 {
	rgb := color.RGB()
	return mgl64.Vec3{float64(rgb[0]), float64(rgb[1]), float64(rgb[2])}
}

func blend(from, to mgl64.Vec3, share float64) mgl64.Vec3 { return from.Add(to.Sub(from).Mul(share)) }
