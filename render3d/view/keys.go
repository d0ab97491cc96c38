package view

import (
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

const (
	maxDegrees = 1e6
	maxSlab    = 1 << 30
	maxDepth   = 10_000
	maxGap     = 0.9
	maxSamples = 1 << 16
	maxBounces = 64
	// maxStrength bounds each light, as a multiple of its usual strength.
	maxStrength = 100
	// maxStops bounds the exposure, in doublings.
	maxStops = 10
	// maxPrintSize is in millimeters.
	maxPrintSize = 100_000
)

// bindings lists the keys in the order in which they are read. A look comes first, so that other keys can alter it.
func (v *View) bindings() []binding {
	return slices.Concat(
		[]binding{v.lookKey()},
		v.placeKeys(),
		v.lensKeys(),
		v.cellKeys(),
		v.drawingKeys(),
		v.Light.keys(),
		v.Photo.keys(),
		v.motionKeys(),
	)
}

// placeKeys are those that a keyframe has too.
func (c *Camera) placeKeys() []binding {
	zoom := numberKey("zoom", &c.Zoom, 0.001, 1e6, "magnification `factor`, where 1 fits the world")
	readZoom := zoom.read
	zoom.read = func(keys *settings.Table) {
		c.Span = 0 // a zoom counts only while the span is open
		readZoom(keys)
	}
	span := numberKey("span", &c.Span, minSpan, maxSpan, "`cells` from the center to the top of the picture")
	span.spell = func(int) settings.Value {
		if c.Span == 0 {
			return nil
		}
		return rounded(c.Span)
	}
	return []binding{
		numberKey("yaw", &c.Yaw, -maxDegrees, maxDegrees, "`degrees` around the vertical axis"),
		numberKey("pitch", &c.Pitch, -90, 90, "`degrees` above the horizon, from -90 to 90"),
		zoom,
		listKey("center", c.readCenter, c.spellCenter, "the `point` to look at, such as 0,0,0"),
		span,
	}
}

func (v *View) lensKeys() []binding {
	return []binding{
		switchKey("orthographic", &v.Orthographic, "draw with no perspective"),
		switchKey("fly", &v.Fly, "stand at the center, with a wide lens and a light"),
		switchKey("y_up", &v.YUp, "draw y upward, as Golly's 3D mode does"),
		wordKey("layout", &v.Layout, []Layout{Natural, Flat, Split, SpaceTime},
			"`auto`, flat (a slice), split (both) or spacetime (a 2D run, stacked)"),
		listKey("axes", v.readAxes, v.spellAxes, "the three `letters` of the axes to show in 4D and up, such as xyw"),
		listKey("slice", v.readSlices, v.spellSlices, "`planes` at which to cut, such as z=0 or x=-4,z=0"),
		countKey("slab", &v.Slab, 0, maxSlab, "`layers` that a cut leaves; 0 leaves all behind it"),
		switchKey("cutaway", &v.Cutaway, "remove only the corner that the cuts share"),
		countKey("depth", &v.Depth, 1, maxDepth, "`generations` that a history shows"),
	}
}

func (v *View) cellKeys() []binding {
	return []binding{
		wordKey("color", &v.Color, Colorings(), spellChoices(Colorings())),
		listKey("palette", v.readPalette, asText(&v.Palette),
			"a `name` ("+strings.Join(PaletteNames(), ", ")+") or colors such as #ffcc00,#3355ff"),
		listKey("colors", v.readColors, v.spellColors, "the exact `colors` of the states from 1, such as #fc0,#35f"),
		statesKey("hide", &v.Hide, "the `states` that are not drawn, such as 1,4-9"),
		statesKey("glow", &v.Glow, "the `states` that give off light"),
		listKey("opacity", v.readOpacity, v.spellOpacity, "a `share` from 0 to 1, or one for each state from 1"),
		wordKey("style", &v.Style, Styles(), spellChoices(Styles())),
		switchKey("continuous", &v.Continuous, "draw a state as how full its cell is, and blend between cells"),
		numberKey("gap", &v.Gap, 0, maxGap, "the space between cubes or balls, as a `share` of a cell"),
		numberKey("print_size", &v.PrintSize, 0, maxPrintSize, "the longest side of an STL, in `millimeters`"),
	}
}

func (v *View) drawingKeys() []binding {
	return []binding{
		listKey("background", v.Background.read, asText(&v.Background), "dark, light or a `color` such as #101820"),
		switchKey("shadows", &v.Shadows, "let the sun cast shadows"),
		switchKey("occlusion", &v.Occlusion, "darken corners"),
		switchKey("antialias", &v.Antialias, "smooth edges"),
		switchKey("outline", &v.Outline, "draw the world's edges"),
		switchKey("grid", &v.Grid, "draw the grid and axes of a flat picture"),
		switchKey("trails", &v.Trails, "let dead cells fade in a flat picture"),
		switchKey("icons", &v.Icons, "draw the icons of a rule file, when a flat picture is zoomed in"),
		wordKey("renderer", &v.Renderer, Renderers(), spellChoices(Renderers())),
	}
}

func (l *Lighting) keys() []binding {
	return []binding{
		numberKey("sun_yaw", &l.SunYaw, -maxDegrees, maxDegrees, "the sun's place, in `degrees` as --yaw has them"),
		numberKey("sun_pitch", &l.SunPitch, -90, 90, "the sun's `degrees` above the horizon"),
		numberKey("sunlight", &l.Sunlight, 0, maxStrength, "the sun's `strength`, where 1 is usual"),
		numberKey("skylight", &l.Skylight, 0, maxStrength, "the sky's `strength`, where 1 is usual"),
		numberKey("glow_strength", &l.Glow, 0, maxStrength, "the `strength` of glowing states, where 1 is usual"),
	}
}

func (p *Photo) keys() []binding {
	return []binding{
		countKey("samples", &p.Samples, 0, maxSamples, "path-trace a photo, with `N` samples a pixel"),
		countKey("bounces", &p.Bounces, 1, maxBounces, "how many `times` light may bounce in a photo"),
		numberKey("softness", &p.Softness, 0, 1, "how soft a photo's shadows are, as a `share` from 0 to 1"),
		listKey("sky", p.Sky.read, asText(&p.Sky), "a photo's sky: `none`, day, or a gradient such as #204070,#f0c090"),
		switchKey("floor", &p.Floor, "stand a photo on a floor"),
		numberKey("gloss", &p.Gloss, 0, 1, "how shiny a photo's cells are, as a `share` from 0 to 1"),
		numberKey("aperture", &p.Aperture, 0, 1, "the blur of what is out of focus, as a `share` from 0 to 1"),
		numberKey("focus", &p.Focus, -1, 1, "the `depth` that is sharp, from -1 (far) through the center to 1 (near)"),
		numberKey("bloom", &p.Bloom, 0, 1, "the halo round a photo's bright parts, as a `share` from 0 to 1"),
		numberKey("exposure", &p.Exposure, -maxStops, maxStops, "brighten a photo by so many `stops`"),
		switchKey("filmic", &p.Filmic, "roll a photo's highlights off as film does"),
		switchKey("denoise", &p.Denoise, "smooth a photo's noise"),
	}
}

func (v *View) motionKeys() []binding {
	speed := numberKey("speed", &v.Speed, 0, maxSpeed, "`generations` a second in the window; 0 is as fast as possible")
	speed.spell = func(int) settings.Value { return settings.Float(v.Speed) } // rounded, a crawl would be flat out
	return []binding{
		speed,
		switchKey("spin", &v.Spin, "turn slowly in the window"),
		switchKey("morph", &v.Morph, "let cells grow and shrink when the window runs slowly"),
		switchKey("follow", &v.Follow, "keep the camera on the pattern as it moves and grows"),
		v.keyframesKey(),
	}
}
