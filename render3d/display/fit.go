package display

import "image"

// fit returns a window's rectangle, shrunk and moved as little as puts it inside the screen that holds most of it.
func fit(window image.Rectangle, screens []image.Rectangle) image.Rectangle {
	var screen image.Rectangle
	most := -1
	for _, candidate := range screens {
		shared := candidate.Intersect(window)
		if area := shared.Dx() * shared.Dy(); area > most && !candidate.Empty() {
			screen = candidate
			most = area
		}
	}
	if screen.Empty() {
		return window
	}
	width := min(window.Dx(), screen.Dx())
	height := min(window.Dy(), screen.Dy())
	x := min(max(window.Min.X, screen.Min.X), screen.Max.X-width)
	y := min(max(window.Min.Y, screen.Min.Y), screen.Max.Y-height)
	return image.Rect(x, y, x+width, y+height)
}
