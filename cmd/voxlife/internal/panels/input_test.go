//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"testing"

	"github.com/voxlife/voxlife/render3d/display"
)

// A countingClipboard knows how often it has been opened.
type countingClipboard struct {
	text   string
	opened int
}

func (c *countingClipboard) Clipboard() string {
	c.opened++
	return c.text
}

func (c *countingClipboard) SetClipboard(text string) {
	c.opened++
	c.text = text
}

// press holds modifiers, and strikes a key that types a text, which may be "".
func (h *hand) press(held display.Modifiers, key, text string) {
	h.Feed(display.Event{Kind: display.Pressed, Key: key, Down: true, Modifiers: held})
	h.Feed(display.Event{Kind: display.Typed, Text: text})
	h.feed(display.Event{Kind: display.Pressed, Key: key})
}

// startSearching clicks in the search field of a new Patterns panel, and returns its text.
func (h *hand) startSearching() *string {
	panel := new(patternsPanel)
	h.tabs = []tab{{"Patterns", "", panel.draw, nil}}
	h.feed()
	h.click("tab Patterns", "##search")
	return &panel.search
}

var (
	ctrl = display.Modifiers{Ctrl: true}
	// altGr is as Windows reports it.
	altGr = display.Modifiers{Ctrl: true, Alt: true}
)

func TestTheClipboardIsOpenedOnlyToCopyOrPaste(t *testing.T) {
	h := newHand(t, "conway", 1)
	board := &countingClipboard{text: "glider"}
	linkClipboard(board)
	search := h.startSearching()
	h.press(ctrl, "C", "")
	same(h, "the count of openings, after copying nothing,", board.opened, 0)

	h.press(ctrl, "V", "")
	same(h, "the pasted text", *search, "glider")
	board.text = "from another program"
	h.press(ctrl, "A", "")
	h.press(ctrl, "C", "")
	same(h, "the copied text", board.text, "glider")
	same(h, "the count of openings", board.opened, 2)
}

func TestAltGrTypesAndFiresNoCtrlCommand(t *testing.T) {
	h := newHand(t, "conway", 1)
	linkClipboard(&countingClipboard{text: "pasted"})
	search := h.startSearching()
	h.press(altGr, "8", "\\")
	h.press(altGr, "V", "@")
	h.press(altGr, "A", "ą")
	same(h, "the text", *search, "\\@ą")
}

func TestThePanelsFollowTheScreensScale(t *testing.T) {
	places := func(h *hand) [2]image.Rectangle {
		return [2]image.Rectangle{h.ui.places["Step"], h.ui.places["tab View"]}
	}
	want := map[float64][2]image.Rectangle{}
	for _, scale := range []float64{1, 1.5} {
		t.Run("opened", func(t *testing.T) { want[scale] = places(newHand(t, "conway", scale)) })
	}
	h := newHand(t, "conway", 1)
	for _, scale := range []float64{1.5, 1} {
		h.host.Scale = func() float64 { return scale }
		h.window = image.Pt(int(800*scale), int(600*scale))
		h.feed()
		same(h, "the layout after a move", places(h), want[scale])
	}
}

func TestAPasteCountsEvenIfCtrlIsReleasedWithinTheFrame(t *testing.T) {
	h := newHand(t, "conway", 1)
	linkClipboard(&countingClipboard{text: "glider"})
	search := h.startSearching()
	h.feed(display.Event{Kind: display.Pressed, Down: true, Modifiers: ctrl})
	h.Feed(display.Event{Kind: display.Pressed, Key: "V", Down: true, Modifiers: ctrl})
	h.Feed(display.Event{Kind: display.Pressed})
	h.feed(display.Event{Kind: display.Pressed, Key: "V"})
	same(h, "the pasted text", *search, "glider")
}
