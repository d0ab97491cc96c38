//go:build !cgo || nopanels || !(darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/render3d/display"
)

// Panels stands in for the panels where there are none.
type Panels struct{ b *workbench.Workbench }

// New returns the stand-in.
func New(b *workbench.Workbench, _ Host) *Panels { return &Panels{b} }

// Close does nothing.
func (p *Panels) Close() {}

// Feed takes no event.
func (p *Panels) Feed(display.Event) (taken bool) { return false }

// Blocking is always false.
func (p *Panels) Blocking() bool { return false }

// Busy is always false.
func (p *Panels) Busy() bool { return false }

// Layout gives the world the whole window. With no dialog to ask in, a file is saved under the name that it would suggest.
func (p *Panels) Layout(size image.Point, _ time.Duration) image.Rectangle {
	if browser := p.b.Browser; browser != nil && p.b.Question == nil {
		if p.b.AcceptBrowser(); !browser.Saving {
			p.b.Tell("Drop a file on the window to open it.")
		}
		p.b.Browser = nil
	}
	return image.Rectangle{Max: size}
}

// Render draws nothing.
func (p *Panels) Render() {}

// Caption returns the status line, and whatever else needs saying.
func (p *Panels) Caption() []string {
	b := p.b
	lines := []string{strings.Join(append(b.StatusLine(), "F1: keys"), "   ")}
	for _, message := range b.Messages() {
		lines = append(lines, strings.Split(message.Text, "\n")...)
	}
	if b.Question != nil {
		lines = append(lines, b.Question.Text)
		for i, choice := range b.Question.Choices {
			lines = append(lines, fmt.Sprintf("%d: %s", i+1, choice.Label))
		}
		lines = append(lines, "Esc: Cancel")
	}
	for _, group := range workbench.Actions() {
		for i, action := range group.Actions {
			if b.ShowHelp && i%4 == 0 {
				lines = append(lines, "")
			}
			if b.ShowHelp {
				lines[len(lines)-1] += fmt.Sprintf("%s: %s     ", strings.Fields(action.Keys)[0], action.Label)
			}
		}
	}
	return lines
}
