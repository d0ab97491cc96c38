package settings_test

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules/settings"
)

func TestNearestTellsSlipsFromOtherWords(t *testing.T) {
	choices := []string{"yaw", "zoom", "spin", "slice", "color", "wrap", "neighborhood", "x"}
	for word, want := range map[string]string{
		"zom": "zoom", "zomo": "zoom", "warp": "wrap", "Colours": "color", "nieghbourhod": "neighborhood",
		"zööm": "", "zoöm": "zoom", "glow": "", "size": "", "sun": "", "y": "", "": "",
		strings.Repeat("é", 1<<17): "",
	} {
		got, near := settings.Nearest(word, choices)
		if near != (want != "") || near && got != want {
			t.Errorf("%.20q: got %q, %v; want %q", word, got, near, want)
		}
	}
}

func TestTheLikeliestCauseIsReported(t *testing.T) {
	// read gives up at a fault, as a plug-in may, and so never asks for "width".
	read := func(keys *settings.Table) error {
		if !keys.Has("count") {
			keys.Fail("count", "is missing")
		}
		keys.Int("count", 0, 0, 9)
		if !keys.Failed() {
			keys.Int("width", 0, 0, 9)
		}
		return keys.Err()
	}
	for _, c := range []struct {
		keys map[string]int
		want string
	}{
		{nil, "count: is missing"},
		{map[string]int{"cuont": 1}, `cuont: unknown key; did you mean "count"?`},
		{map[string]int{"blob": 1}, `blob: unknown key, and "count" is missing; the keys here are count`},
		{map[string]int{"count": 1, "blob": 1}, "blob: unknown key; the keys here are count, width"},
		{map[string]int{"count": 1, "cuont": 1}, "cuont: unknown key; the keys here are count, width"},
		{map[string]int{"count": 10, "width": 1}, "count: must be a whole number from 0 to 9, not 10"},
	} {
		keys := new(settings.Table)
		for key, n := range c.keys {
			keys.Set(key, settings.Int(n))
		}
		if err := read(keys); err == nil || err.Error() != c.want {
			t.Errorf("%v:\ngot  %v\nwant %s", c.keys, err, c.want)
		}
	}
}
