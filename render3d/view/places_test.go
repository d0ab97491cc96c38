package view_test

import (
	"reflect"
	"testing"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func TestACenterIsReadExactlyInEverySpelling(t *testing.T) {
	for _, test := range []struct {
		text     string
		whole    int64
		fraction float64
	}{
		{text: "7", whole: 7},
		{text: "+7.", whole: 7},
		{text: "010", whole: 10},
		{text: ".5", fraction: 0.5},
		{text: "-.25", whole: -1, fraction: 0.75},
		{text: "-2.75", whole: -3, fraction: 0.25},
		{text: "1e3", whole: 1000},
		{text: "1.0e3", whole: 1000},
		{text: "2.5E-1", fraction: 0.25},
		{text: "1152921504606846977.5", whole: 1<<60 + 1, fraction: 0.5},
	} {
		v, err := read("center", test.text)
		if err != nil || v.Center[0] != test.whole || v.Fraction[0] != test.fraction {
			t.Errorf("%s: got %d + %g (%v), want %d + %g",
				test.text, v.Center[0], v.Fraction[0], err, test.whole, test.fraction)
		}
	}
}

func TestWhatIsNoPlaceIsRefused(t *testing.T) {
	for key, texts := range map[string][]string{
		"center": {".", "1/2", "0x10", "1.2.3", "nan", "1e19", "1e999", "-9223372036854775808", "1,2,3,4,5,6,7"},
		"hide":   {"1,,3", ",1"},
		"slice":  {"z", "=0", "xy=0", "q=0", "z=", "z@=0", "z=0.5", "z=-9223372036854775808"},
		"axes":   {"xy", "xxy", "xyq", "xyzw"},
	} {
		for _, text := range texts {
			if _, err := read(key, text); err == nil {
				t.Errorf("%s = %q is taken", key, text)
			}
		}
	}
}

func TestPlacesAreReadBackAsTheyWereWritten(t *testing.T) {
	for _, slices := range []string{"z=0", "x@0", "X=-4,z@0", "z=3,w@-1"} {
		want, err := read("slice", slices, "center", "-0.25,-3,2.5", "axes", "wxy")
		if err != nil {
			t.Fatal(err)
		}
		got := view.Default()
		got.Read(want.Settings(4))
		if got.Camera != want.Camera || got.Slices != want.Slices || got.Plane != want.Plane || got.Axes != want.Axes {
			t.Errorf("%s: got %+v, want %+v", slices, got, want)
		}
	}
}

func TestNoStatesAreNoneInAnyLetterCase(t *testing.T) {
	v, err := read("hide", "None", "glow", "NONE")
	if err != nil || v.Hide != (space.StateSet{}) || v.Glow != (space.StateSet{}) {
		t.Errorf("got %v and %v (%v)", v.Hide, v.Glow, err)
	}
}

func TestAListReadsTheSameHoweverItIsSpaced(t *testing.T) {
	for _, test := range []struct{ key, typed, clean string }{
		{"center", "1 -2 3", "1,-2,3"},
		{"center", " 1 ,\t2, ", "1,2"},
		{"hide", "1 2", "1,2"},
		{"hide", "1, 4 - 9", "1,4-9"},
		{"opacity", "0.5 1", "0.5,1"},
		{"slice", "x = -4 z= 0", "x=-4,z=0"},
		{"axes", "x y w", "xyw"},
		{"colors", "#fc0 #35f", "#fc0,#35f"},
	} {
		got, err := read(test.key, test.typed)
		want, cleanErr := read(test.key, test.clean)
		if err != nil || cleanErr != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %q differs from %q (%v, %v)", test.key, test.typed, test.clean, err, cleanErr)
		}
	}
}
