package view_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

func read(pairs ...string) (view.View, error) {
	keys := new(settings.Table)
	for pair := range slices.Chunk(pairs, 2) {
		keys.Set(pair[0], settings.Text(pair[1]))
	}
	v := view.Default()
	v.Read(keys)
	return v, keys.Err()
}

func TestALookIsReadFirstAndWrittenAsItsKeys(t *testing.T) {
	for _, look := range view.Looks() {
		v, err := read("gloss", "0.9", "look", look, "hide", "1,4-9", "glow", "2", "opacity", "0.5,1",
			"colors", "#f00,#00f", "style", "balls", "keyframes", "at=0 yaw=10; at=2 yaw=50 zoom=2")
		if err != nil || v.Photo.Gloss != 0.9 || v.Photo.Samples != view.UsualSamples {
			t.Fatalf("%s gives %+v: %v", look, v.Photo, err)
		}
		again, keys := view.Default(), v.Settings(3)
		again.Read(keys)
		if keys.Err() != nil || !reflect.DeepEqual(again, v) {
			t.Errorf("%s is read again as %+v: %v", keys.TOML(), again, keys.Err())
		}
	}
}

func TestBadValuesAreRefusedByTheirKeys(t *testing.T) {
	for _, pair := range [][2]string{
		{"hide", "0"}, {"hide", "9-4"}, {"glow", "256"}, {"opacity", "1.5"}, {"opacity", "NaN"}, {"colors", "reddish"},
		{"style", "hairy"}, {"gap", "1"}, {"samples", "-1"}, {"sky", "#111,#222,#333"}, {"look", "noon"},
		{"keyframes", "at=2; at=1"}, {"keyframes", "at=0 roll=3"}, {"keyframes", "at=0 yaw=0, at=1 yaw=9"},
	} {
		if _, err := read(pair[0], pair[1]); err == nil || !strings.Contains(err.Error(), pair[0]) {
			t.Errorf("%s = %q: got %v", pair[0], pair[1], err)
		}
	}
}

func TestTheCameraPassesThroughItsKeyframesAndNoFurther(t *testing.T) {
	v, err := read("keyframes", "at=1 yaw=0 span=10; at=2 yaw=90 span=40; at=5 yaw=100 span=40")
	if err != nil {
		t.Fatal(err)
	}
	at := func(seconds float64) view.Camera {
		lens := view.Lens{View: v, Topology: space.Infinite(3), Width: 100, Height: 100}
		lens.Travel(seconds, space.Box{})
		return lens.Camera
	}
	for seconds, yaw := range map[float64]float64{0: 0, 1: 0, 2: 90, 5: 100, 9: 100} {
		if got := at(seconds).Yaw; math.Abs(got-yaw) > 1e-9 {
			t.Errorf("after %v seconds the yaw is %v, want %v", seconds, got, yaw)
		}
	}
	if between := at(3); between.Yaw <= 90 || between.Yaw >= 100 || math.Abs(between.Span-40) > 1e-9 {
		t.Errorf("between two keyframes the camera is %+v", between)
	}
}
