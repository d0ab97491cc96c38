package document

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A SystemClipboard is the one that all programs share.
type SystemClipboard interface {
	Clipboard() string
	SetClipboard(text string)
}

// A Clipboard keeps copies and pastes in the order in which they were asked for, though a copy takes time.
type Clipboard struct {
	system  SystemClipboard
	copying task.Gate
	// Copies are numbered from 1. Those of different documents may end in any order.
	asked, written int
}

// Read gives the clipboard's text to use, once every copy that is under way has ended.
func (c *Clipboard) Read(use func(text string)) {
	c.copying.WhenOpen(func() { use(c.system.Clipboard()) })
}

// beginCopy returns what to call with the text of a copy, or with its error.
func (c *Clipboard) beginCopy() (end func(text string, err error)) {
	c.asked++
	number := c.asked
	release := c.copying.Hold()
	return func(text string, err error) {
		if err == nil && number > c.written {
			c.written = number
			c.system.SetClipboard(text)
		}
		release()
	}
}

// Copy puts the cells in a box on the clipboard, as RLE.
type Copy struct{ Box space.Box }

func (c Copy) apply(d *Document) {
	box, ok := inWorld(d, c.Box)
	if !ok {
		return
	}
	copied := newCopy(d, box)
	d.submit(copied.take, copied.deliver)
}

// Cut is [Copy] and [Clear] in one job, so it clears exactly what it copied.
type Cut struct{ Box space.Box }

func (c Cut) apply(d *Document) {
	box, ok := inWorld(d, c.Box)
	if !ok {
		return
	}
	copied := newCopy(d, box)
	d.change(func(h *history.History) error {
		if err := copied.take(h); err != nil {
			return err
		}
		return h.Edit(func(w *world.World) error { return edit.Clear(w, box) })
	}, copied.deliver)
}

// A pendingCopy is taken on the runner's goroutine, and then delivered on the window's.
type pendingCopy struct {
	document *Document
	box      space.Box
	text     string
	end      func(text string, err error)
}

func newCopy(d *Document, box space.Box) *pendingCopy {
	return &pendingCopy{document: d, box: box, end: d.services.Clipboard.beginCopy()}
}

func (p *pendingCopy) take(h *history.History) (err error) {
	p.text, err = edit.CopyRLE(h.World(), p.box)
	return err
}

func (p *pendingCopy) deliver(err error) {
	if err == nil {
		p.document.services.Board.Tell("The cells are on the clipboard, as RLE.")
	}
	p.document.report(err)
	p.end(p.text, err)
}
