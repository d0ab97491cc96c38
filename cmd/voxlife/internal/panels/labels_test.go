//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/render3d/view"
)

// keysWithoutLabel are set by the pointer, or by a row of controls that are named for their values.
var keysWithoutLabel = strings.Fields(`look yaw pitch zoom center span y_up axes slice
	colors hide sky icons keyframes`)

func TestAControlOfTheViewIsNamedAsItsKey(t *testing.T) {
	var named []string
	for source, clicks := range map[string][]string{
		"rods":   {"tab View"},
		"orbium": {"tab View"},
		"cube":   {"tab View", "tab Photo", "sunset"},
	} {
		t.Run(source, func(t *testing.T) {
			h := newHand(t, source, 1)
			h.window.Y = 1400 // the whole tab is in sight
			for _, label := range clicks {
				h.click(label)
				for control := range h.ui.places {
					name, _, _ := strings.Cut(strings.TrimPrefix(control, "##"), "##")
					named = append(named, strings.ReplaceAll(strings.ToLower(name), " ", "_"))
				}
			}
		})
	}
	for _, key := range view.Keys() {
		if !slices.Contains(named, key.Name) && !slices.Contains(keysWithoutLabel, key.Name) {
			t.Errorf("no control is named for the key %s", key.Name)
		}
	}
}

func TestEveryLabelFitsBeforeItsControl(t *testing.T) {
	h := newHand(t, "block", 1)
	labels := matchesInSource(t, `(?:u\.field\(|u\.stepper\(|u\.numbers\(|dial\{)"([^"]+)"`)
	same(h, "finding labels", len(labels) > 0, true)
	measure := func(*ui) {
		for _, label := range labels {
			if width := imgui.CalcTextSize(label).X; width >= labelWidth {
				t.Errorf("%q is %v pixels wide", label, width)
			}
		}
		labels = nil
	}
	h.tabs = []tab{{name: "Labels", draw: measure}}
	h.feed()
	same(h, "the count of labels that were not measured", len(labels), 0)
}
