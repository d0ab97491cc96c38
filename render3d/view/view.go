// Package view is how to look at a world, as data and maths: the [view] table of
// a config, the orbit camera, slices, palettes and picking. It has no OpenGL.
package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// A View is every choice that shapes a picture. [Default] gives a usable one.
type View struct {
	Camera
	Layout Layout
	// Axes lists, in ascending order, the three axes that a world of four or more shows.
	Axes [3]int
	// Slices says where each axis is cut. On an axis that is not shown, At says where the picture lies.
	Slices [space.MaxDims]Slice
	// Plane is the axis across which the flat slice of a volume is taken.
	Plane int
	// Slab is how many layers a cut leaves. 0 leaves all that lie behind it.
	Slab int64
	// Depth is how many generations a history shows.
	Depth int64

	Color      Coloring
	Palette    Palette
	Background Color

	Shadows, Occlusion, Antialias bool
	Outline, Grid, Trails         bool
	Renderer                      Renderer

	// Speed is in generations a second. 0 is as fast as possible.
	Speed float64
	Spin  bool
}

// A Slice is a position on one axis, and whether the volume is cut open there.
type Slice struct {
	Cut bool
	At  int64
}

// A Layout says what kind of picture is drawn.
type Layout string

// The layouts.
const (
	Natural   Layout = "auto"      // flat in 2D, a history in 1D, a volume otherwise
	Flat      Layout = "flat"      // one slice of a volume
	Split     Layout = "split"     // the volume, with that slice beside it
	SpaceTime Layout = "spacetime" // a 2D run, stacked
)

// maxSpeed bounds [View.Speed]. Past what stepping each generation can do, it needs HashLife.
const maxSpeed = 1 << 50

// Default returns the view of a config that has no [view] table.
func Default() View {
	return View{
		Camera: Camera{Yaw: 32, Pitch: 24, Zoom: 1}, Layout: Natural, Axes: [3]int{0, 1, 2}, Plane: 2, Depth: 200,
		Color: AutoColor, Palette: Palette{Name: "lagoon"}, Background: Dark,
		Shadows: true, Occlusion: true, Antialias: true, Outline: true, Grid: true, Renderer: AutoRenderer, Speed: 15,
	}
}

// A Key is one key of the [view] table.
type Key struct {
	Name, Help string
	// Switch says that the key is true or false.
	Switch bool
}

// Keys lists the keys of the [view] table.
func Keys() []Key {
	return []Key{
		{"yaw", "`degrees` around the vertical axis", false},
		{"pitch", "`degrees` above the horizon, from -90 to 90", false},
		{"zoom", "magnification `factor`, where 1 fits the world", false},
		{"center", "the `point` to look at, such as 0,0,0", false},
		{"span", "`cells` from the center to the top of the picture", false},
		{"orthographic", "draw with no perspective", true},
		{"y_up", "draw y upward, as Golly's 3D mode does", true},
		{"layout", "`auto`, flat (a slice), split (both) or spacetime (a 2D run, stacked)", false},
		{"axes", "the three `letters` of the axes to show in 4D and up, such as xyw", false},
		{"slice", "`planes` at which to cut, such as z=0 or x=-4,z=0", false},
		{"slab", "`layers` that a cut leaves; 0 leaves all behind it", false},
		{"depth", "`generations` that a history shows", false},
		{"color", spellChoices(Colorings()), false},
		{"palette", "a `name` (" + strings.Join(PaletteNames(), ", ") + ") or colors such as #ffcc00,#3355ff", false},
		{"background", "dark, light or a `color` such as #101820", false},
		{"shadows", "let the sun cast shadows", true},
		{"occlusion", "darken corners", true},
		{"antialias", "smooth edges", true},
		{"outline", "draw the world's edges", true},
		{"grid", "draw the grid and axes of a flat picture", true},
		{"trails", "let dead cells fade in a flat picture", true},
		{"renderer", spellChoices(Renderers()), false},
		{"speed", "`generations` a second in the window; 0 is as fast as possible", false},
		{"spin", "turn slowly in the window", true},
	}
}

// spellChoices lists the words that a key takes, for its help. The first stands for the value in a flag's usage.
func spellChoices[W ~string](choices []W) string {
	text := "`" + string(choices[0]) + "`"
	last := len(choices) - 1
	for _, choice := range choices[1:last] {
		text += ", " + string(choice)
	}
	return text + " or " + string(choices[last])
}

func readWord[W ~string](keys *settings.Table, key string, word *W, choices ...W) {
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	*word = W(keys.Word(key, string(*word), names...))
}

// readItems reads a key that is a list, or text with commas.
func readItems(keys *settings.Table, key string) []string {
	text := ""
	if list, ok := keys.Get(key).(settings.List); ok {
		for _, item := range list {
			text += strings.Trim(item.TOML(), `"`) + ","
		}
	} else if f, ok := keys.Get(key).(settings.Float); ok {
		text = f.TOML()
	} else {
		text = keys.Text(key, "")
	}
	return strings.FieldsFunc(strings.ReplaceAll(text, " ", ""), func(r rune) bool { return r == ',' })
}

func (v *View) switches() map[string]*bool {
	return map[string]*bool{
		"orthographic": &v.Orthographic, "y_up": &v.YUp, "shadows": &v.Shadows, "occlusion": &v.Occlusion,
		"antialias": &v.Antialias, "outline": &v.Outline, "grid": &v.Grid, "trails": &v.Trails, "spin": &v.Spin,
	}
}

// Read changes what the keys name, and records any fault in them.
func (v *View) Read(keys *settings.Table) {
	v.Yaw, v.Pitch = keys.Float("yaw", v.Yaw, -1e6, 1e6), keys.Float("pitch", v.Pitch, -90, 90)
	if keys.Has("zoom") {
		v.Span = 0
	}
	v.Zoom, v.Span = keys.Float("zoom", v.Zoom, 0.001, 1e6), keys.Float("span", v.Span, minSpan, maxSpan)
	v.Slab, v.Depth = keys.Int("slab", v.Slab, 0, 1<<30), keys.Int("depth", v.Depth, 1, 10_000)
	v.Speed = keys.Float("speed", v.Speed, 0, maxSpeed)
	readWord(keys, "layout", &v.Layout, Natural, Flat, Split, SpaceTime)
	readWord(keys, "color", &v.Color, Colorings()...)
	readWord(keys, "renderer", &v.Renderer, Renderers()...)
	switches := v.switches()
	for _, key := range Keys() {
		if key.Switch {
			*switches[key.Name] = keys.Bool(key.Name, *switches[key.Name])
		}
	}
	for _, field := range []struct {
		key  string
		read func([]string) error
	}{{"center", v.readCenter}, {"axes", v.readAxes}, {"slice", v.readSlices}, {"palette", v.Palette.read}, {"background", v.Background.read}} {
		if keys.Has(field.key) {
			if err := field.read(readItems(keys, field.key)); err != nil {
				keys.Fail(field.key, "%v", err)
			}
		}
	}
}

// readCenter splits each number at its point itself, since a float would lose the place of a far pattern.
func (v *View) readCenter(items []string) error {
	v.Center, v.Fraction, v.Aimed = space.Point{}, [space.MaxDims]float64{}, true
	for axis, item := range items {
		whole, digits, _ := strings.Cut(item, ".")
		n, wholeErr := strconv.ParseInt(whole, 10, 64)
		fraction, fractionErr := strconv.ParseFloat("0."+digits+"0", 64)
		if wholeErr != nil || fractionErr != nil || fraction > 1 || axis >= space.MaxDims || max(n, -n) > space.MaxCoordinate {
			return fmt.Errorf("must be a number for each axis, such as [0, 0, 0]; %q is not one", item)
		}
		if strings.HasPrefix(whole, "-") {
			fraction = -fraction
		}
		v.Center[axis] = n
		v.Move(axis, fraction)
	}
	return nil
}

func (v *View) spellCenter(dims int) settings.Text {
	var items []string
	for axis := range dims {
		sign, whole, thousandths := "", v.Center[axis], min(999, int(math.Round(v.Fraction[axis]*1000)))
		if whole < 0 && thousandths > 0 {
			sign, whole, thousandths = "-", -whole-1, 1000-thousandths
		}
		items = append(items, fmt.Sprintf("%s%d.%03d", sign, whole, thousandths))
	}
	return settings.Text(strings.Join(items, ", "))
}

func (v *View) readAxes(items []string) error {
	var axes []int
	for _, letter := range strings.ToLower(strings.Join(items, "")) {
		axes = append(axes, strings.IndexRune(space.AxisNames, letter))
	}
	if slices.Sort(axes); len(slices.Compact(axes)) != 3 || axes[0] < 0 {
		return fmt.Errorf("must be three different letters of %s", space.AxisNames)
	}
	v.Axes = [3]int(axes)
	return nil
}

// readSlices reads "z=0" as a cut, and "z@0" as a position with no cut.
func (v *View) readSlices(items []string) error {
	v.Slices = [space.MaxDims]Slice{}
	for _, item := range items {
		axis := strings.Index(space.AxisNames, strings.ToLower(item[:1]))
		at, err := strconv.ParseInt(item[min(2, len(item)):], 10, 64)
		if axis < 0 || err != nil || item[1] != '=' && item[1] != '@' || max(at, -at) > space.MaxCoordinate {
			return fmt.Errorf("%q is not an axis and a position, such as z=0", item)
		}
		v.Slices[axis], v.Plane = Slice{item[1] == '=', at}, axis
	}
	return nil
}

func (v *View) spellSlices() settings.Text {
	var items []string
	for i := range v.Slices {
		axis := (v.Plane + 1 + i) % space.MaxDims // Plane comes last
		if slice := v.Slices[axis]; slice != (Slice{}) || axis == v.Plane && (axis != 2 || items != nil) {
			mark := "@"
			if slice.Cut {
				mark = "="
			}
			items = append(items, fmt.Sprintf("%c%s%d", space.AxisNames[axis], mark, slice.At))
		}
	}
	return settings.Text(strings.Join(items, ","))
}

// Settings returns the keys in which the view differs from [Default], for a world of dims dimensions.
func (v View) Settings(dims int) *settings.Table {
	standard, all, changed := Default().allSettings(dims), v.allSettings(dims), new(settings.Table)
	for _, key := range Keys() {
		if value := all.Get(key.Name); value != standard.Get(key.Name) {
			changed.Set(key.Name, value)
		}
	}
	return changed
}

func (v View) allSettings(dims int) *settings.Table {
	rounded := func(f float64) settings.Float { return settings.Float(math.Round(f*1000) / 1000) }
	keys := new(settings.Table).Set("yaw", rounded(v.Yaw)).Set("pitch", rounded(v.Pitch)).Set("zoom", rounded(v.Zoom)).
		Set("layout", settings.Text(v.Layout)).Set("color", settings.Text(v.Color)).Set("renderer", settings.Text(v.Renderer)).
		Set("axes", settings.Text([]byte{space.AxisNames[v.Axes[0]], space.AxisNames[v.Axes[1]], space.AxisNames[v.Axes[2]]})).
		Set("slice", v.spellSlices()).Set("slab", settings.Int(v.Slab)).Set("depth", settings.Int(v.Depth)).
		Set("palette", settings.Text(v.Palette.String())).Set("background", settings.Text(v.Background.String())).
		Set("speed", settings.Float(v.Speed))
	if v.Aimed {
		keys.Set("center", v.spellCenter(dims))
	}
	if v.Span > 0 {
		keys.Set("span", rounded(v.Span))
	}
	for name, on := range v.switches() {
		keys.Set(name, settings.Bool(*on))
	}
	return keys
}
