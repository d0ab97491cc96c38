//go:build !cgo || nopanels || !(darwin || (amd64 && (linux || windows)))

package panels

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/render3d/display"
)

// Panels stands in for the panels where there are none.
type Panels struct{ bench Bench }

// New returns the stand-in.
func New(bench Bench, _ Host) *Panels { return &Panels{bench: bench} }

// Close does nothing.
func (p *Panels) Close() {}

// Feed takes no event.
func (p *Panels) Feed(display.Event) (taken bool) { return false }

// Blocking is always false.
func (p *Panels) Blocking() bool { return false }

// Busy is always false.
func (p *Panels) Busy() bool { return false }

// Layout gives the world the whole window. With no dialog to ask in, a file or a film gets the suggested name.
func (p *Panels) Layout(size image.Point, _ time.Duration) image.Rectangle {
	if p.bench.Dialog() == workbench.RecordDialog {
		p.bench.Send(workbench.AcceptFilm())
		if problem := p.bench.State().Film.Error; problem != "" {
			p.bench.Send(workbench.Fail(errors.New(problem)))
			p.bench.Send(workbench.Act(p.bench.State().Document.ID, "edit.cancel"))
		}
	}
	if p.bench.Dialog() == workbench.FileDialog {
		if p.bench.State().Browser.Saving {
			p.bench.Send(workbench.AcceptBrowser())
		} else {
			p.bench.Send(workbench.Tell("Drop a file on the window to open it."))
		}
		p.bench.Send(workbench.CloseBrowser())
	}
	return image.Rectangle{Max: size}
}

// Render draws nothing.
func (p *Panels) Render() {}

// Caption returns the status line, and whatever else needs saying.
func (p *Panels) Caption() []string {
	state := p.bench.State()
	lines := []string{strings.Join(append(state.StatusLine, "F1: keys"), "   ")}
	for _, notice := range state.Messages {
		lines = append(lines, strings.Split(notice.Text, "\n")...)
	}
	switch state.Dialog {
	case workbench.QuestionDialog:
		lines = append(lines, state.Question.Text)
		for i, label := range state.Question.Choices {
			lines = append(lines, fmt.Sprintf("%d: %s", i+1, label))
		}
		lines = append(lines, "Esc: Cancel")
	case workbench.AboutDialog:
		lines = append(lines, state.Document.About()...)
	case workbench.HelpDialog:
		lines = append(lines, helpLines()...)
	}
	return lines
}

func helpLines() []string {
	const actionsPerLine = 4
	var lines []string
	for _, group := range workbench.Actions() {
		for actions := range slices.Chunk(group.Actions, actionsPerLine) {
			var line strings.Builder
			for _, action := range actions {
				line.WriteString(action.Keys[0] + ": " + action.Label + "     ")
			}
			lines = append(lines, line.String())
		}
	}
	return lines
}
