package view

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/interp"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// A Keyframe is where the camera is at one moment of a film.
type Keyframe struct {
	// At is in seconds from the start.
	At float64
	// Camera gives the angles, the center and the span. The rest of it is not used.
	Camera Camera
}

const (
	maxKeyframes = 1000
	// maxKeyframeTime is a day.
	maxKeyframeTime = 86_400
)

func (k *Keyframe) bindings() []binding {
	return append([]binding{numberKey("at", &k.At, 0, maxKeyframeTime, "")}, k.Camera.placeKeys()...)
}

func (v *View) keyframesKey() binding {
	const help = "the camera's `path` through a film, by seconds, such as 'at=0 yaw=0; at=4 yaw=90 zoom=2'"
	return binding{Key: Key{Name: "keyframes", Help: help}, read: v.readKeyframes, spell: v.spellKeyframes}
}

// readKeyframes gives each keyframe what it does not name from the one before, and the first from the view.
func (v *View) readKeyframes(keys *settings.Table) {
	if text, isText := keys.Get("keyframes").(settings.Text); isText {
		tables, err := keyframeTables(string(text))
		if err != nil {
			keys.Fail("keyframes", "%v", err)
			return
		}
		keys.Set("keyframes", tables)
	}
	tables := keys.Tables("keyframes")
	if len(tables) > maxKeyframes {
		keys.Fail("keyframes", "there are %d, and the limit is %d", len(tables), maxKeyframes)
		return
	}
	v.Keyframes = nil
	next := Keyframe{Camera: v.Camera}
	for i, table := range tables {
		before := next.At
		readAll(next.bindings(), table)
		switch {
		case !table.Has("at"):
			table.Fail("at", "each keyframe needs its time in seconds, such as at = 2.5")
		case i > 0 && rounded(next.At) <= rounded(before):
			table.Fail("at", "must be later than the keyframe before, which is at %g", before)
		}
		v.Keyframes = append(v.Keyframes, next)
	}
}

// keyframeTables reads the form that a flag has: semicolons between the keyframes, and spaces between their keys.
func keyframeTables(text string) (settings.List, error) {
	var tables settings.List
	for keyframe := range strings.SplitSeq(text, ";") {
		table := new(settings.Table)
		for _, assignment := range strings.Fields(keyframe) {
			key, value, _ := strings.Cut(assignment, "=")
			if table.Has(key) {
				return nil, fmt.Errorf("%q has %s twice; put a semicolon between keyframes", keyframe, key)
			}
			table.Set(key, settings.Text(value))
		}
		if len(table.Keys()) > 0 {
			tables = append(tables, table)
		}
	}
	return tables, nil
}

func (v *View) spellKeyframes(dims int) settings.Value {
	var tables settings.List
	for _, keyframe := range v.Keyframes {
		table := new(settings.Table)
		for _, b := range keyframe.bindings() {
			value := b.spell(dims)
			if value != nil {
				table.Set(b.Name, value)
			}
		}
		tables = append(tables, table)
	}
	return tables
}

// Travel puts the camera where the keyframes have it after so many seconds. It passes smoothly through each, and
// never overshoots. bounds is for settling those that leave their center or their span open.
func (l *Lens) Travel(seconds float64, bounds space.Box) {
	var times []float64
	var cameras []Camera
	for _, keyframe := range l.Keyframes {
		settled := *l
		settled.Camera = keyframe.Camera
		settled.Settle(bounds)
		times = append(times, keyframe.At)
		cameras = append(cameras, settled.Camera)
	}
	if len(cameras) == 0 {
		return
	}
	now := func(quantity func(Camera) float64) float64 {
		var values []float64
		for _, camera := range cameras {
			values = append(values, quantity(camera))
		}
		return interpolate(times, values, seconds)
	}
	l.Yaw = now(func(c Camera) float64 { return c.Yaw })
	l.Pitch = now(func(c Camera) float64 { return c.Pitch })
	l.Span = math.Exp(now(func(c Camera) float64 { return math.Log(c.Span) })) // so that a zoom looks steady
	l.Center = cameras[0].Center
	l.Fraction = [space.MaxDims]float64{}
	l.Aimed = true
	for axis, start := range cameras[0].Center {
		l.Move(axis, now(func(c Camera) float64 { return float64(c.Center[axis]-start) + c.Fraction[axis] }))
	}
}

// interpolate holds the first value before the first time, and the last after the last. The times must ascend.
func interpolate(times, values []float64, now float64) float64 {
	if len(times) == 1 {
		return values[0]
	}
	var curve interp.FritschButland
	_ = curve.Fit(times, values) // it returns no error
	return curve.Predict(now)
}
