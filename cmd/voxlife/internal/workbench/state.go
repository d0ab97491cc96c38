package workbench

import (
	"fmt"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A State is a copy of all that the panels show. Changing it changes nothing; only a [Command] does.
type State struct {
	// Document has the focus. Lens, SliceRange and Following are those of its main viewport.
	Document   document.State
	Lens       view.Lens
	SliceRange space.Box
	Following  bool

	Tool        tools.Tool
	Brush       tools.Brush
	Exploration Exploration

	// StatusLine says the generation, the population, the rule, the rate and the cell under the pointer.
	StatusLine []string
	Messages   []message.Notice
	Dialog     Dialog
	Question   message.Question
	Browser    files.Listing

	Recent     []string
	Film       files.FilmForm
	ShowPanels bool
}

// State returns the workbench as it now is.
func (b *Workbench) State() State {
	pane := b.grid.Focused()
	focused := pane.Document().State()
	film, _ := b.recorder.Form()
	return State{
		Exploration: b.explorer.state(focused),
		Film:        film,
		Document:    focused,
		Lens:        pane.Main().Lens(),
		SliceRange:  pane.SliceRange(),
		Following:   pane.IsFollowing(),
		Tool:        b.hand.Tool(),
		Brush:       b.hand.Brush(focused.Rule),
		StatusLine:  b.statusLine(focused),
		Messages:    b.Messages(),
		Dialog:      b.Dialog(),
		Question:    b.services.Board.Question(),
		Browser:     b.documents.browser.Listing(),
		Recent:      b.documents.recent.Paths(),
		ShowPanels:  !b.hidePanels,
	}
}

// A Dialog is something that stands in front of the worlds.
type Dialog int

// The dialogs. Each hides those before it.
const (
	NoDialog Dialog = iota
	HelpDialog
	AboutDialog
	FileDialog
	RecordDialog
	QuestionDialog
)

// NeedsAnswer reports whether the dialog takes all keys until it is closed.
func (d Dialog) NeedsAnswer() bool { return d >= FileDialog }

// Dialog returns the one that is in front.
func (b *Workbench) Dialog() Dialog {
	_, asksAboutFilm := b.recorder.Form()
	switch {
	case b.services.Board.IsAsking():
		return QuestionDialog
	case asksAboutFilm:
		return RecordDialog
	case b.documents.browser.IsOpen():
		return FileDialog
	}
	return b.sheet
}

// Title names the window.
func (b *Workbench) Title() string { return b.focused().State().Title() + " - Voxlife" }

// Messages returns what should be on show over the world now.
func (b *Workbench) Messages() []message.Notice {
	var messages []message.Notice
	if err := b.documents.autosaver.Failure(); err != nil {
		const warning = "The autosave failed, and will be tried again. Save your work with Ctrl+S.\n"
		messages = append(messages, message.Notice{Text: warning + err.Error(), IsError: true})
	}
	focused := b.focused().State()
	for _, d := range b.documents.list { // the person who is editing a config may be looking at another world
		if text := d.State().ConfigError; text != "" {
			messages = append(messages, message.Notice{Text: text, IsError: true})
		}
	}
	if focused.Explanation != nil {
		messages = append(messages, message.Notice{Text: focused.Explanation.Text})
	} else if b.hand.Tool() == tools.Why {
		messages = append(messages, message.Notice{Text: "Click a cell to see what decides its next state."})
	}
	if b.recorder.IsRecording() {
		messages = append(messages, message.Notice{Text: b.recorder.Progress()})
	}
	for _, label := range b.services.Tasks.Announced() {
		messages = append(messages, message.Notice{Text: label + "... Esc stops it."})
	}
	if notice := b.services.Board.Notice(); time.Now().Before(notice.Until) {
		messages = append(messages, notice)
	}
	return messages
}

func (b *Workbench) statusLine(focused document.State) []string {
	population := "Population " + message.Grouped(focused.Population)
	if focused.Mass != nil {
		population += ", mass " + spellMass(*focused.Mass)
	}
	line := []string{"Generation " + message.Grouped(focused.Generation), population, focused.RuleName()}
	if focused.Running {
		line = append(line, spellRate(focused.Rate))
	}
	status := b.photoStatus(focused)
	if status != "" {
		line = append(line, status)
	}
	if cell, state, ok := b.hand.Hovered(); ok {
		dims := b.grid.Focused().Main().Lens().Topology.Dims()
		line = append(line, fmt.Sprintf("(%s) is %d", cell.Join(dims, ", "), state))
	}
	return line
}

func spellMass(mass float64) string {
	whole, tenth, _ := strings.Cut(fmt.Sprintf("%.1f", mass), ".")
	return message.Grouped(whole) + "." + tenth
}

// spellRate gives a decimal to a rate that would otherwise have one digit.
func spellRate(rate float64) string {
	if rate < 9.5 {
		return fmt.Sprintf("%.1f gen/s", rate)
	}
	return message.Grouped(fmt.Sprintf("%.0f", rate)) + " gen/s"
}
