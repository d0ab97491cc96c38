package display

import (
	"image"
	"testing"
)

func TestFit(t *testing.T) {
	left := image.Rect(0, 0, 1920, 1008) // 1080p, less a task bar
	right := image.Rect(1920, 0, 5760, 2160)
	both := []image.Rectangle{left, right}
	for _, c := range []struct {
		name         string
		window, want image.Rectangle
		screens      []image.Rectangle
	}{
		{"inside", image.Rect(50, 50, 1330, 770), image.Rect(50, 50, 1330, 770), both},
		{"1280x720 at 150%", image.Rect(40, 40, 1962, 1166), left, both},
		{"only out of place", image.Rect(-30, 500, 770, 1100), image.Rect(0, 408, 800, 1008), both},
		{"mostly on the larger screen", image.Rect(1900, 0, 3820, 1080), image.Rect(1920, 0, 3840, 1080), both},
		{"on no screen", image.Rect(-900, 0, -100, 600), image.Rect(0, 0, 800, 600), both},
		{"screens of unknown size", image.Rect(0, 0, 800, 600), image.Rect(0, 0, 800, 600), []image.Rectangle{{}}},
	} {
		if got := fit(c.window, c.screens); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
