package workbench

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/linked"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// These are what the actions do, in the order of their table.
// Each reads what it needs, such as the selection, at once, and puts that in the command that it sends.

func send(command document.Command) func(subject) {
	return func(s subject) { s.document.Do(command) }
}

func startOrStop(s subject) {
	if s.state.Busy {
		s.document.Do(document.Stop{})
		return
	}
	s.document.Do(document.Run{On: !s.state.Running})
}

func newSoup(s subject) {
	s.document.Do(document.StartSoup{Soup: document.NextSoup(s.state.Config().Soup)})
}

func changeSpeed(steps int) func(subject) {
	return func(s subject) {
		speed := s.state.SpeedAt(s.state.SpeedIndex() + steps)
		s.document.Do(document.SetSpeed{Speed: speed})
		s.bench.services.Board.Tell("Speed: " + document.SpeedName(speed))
	}
}

func nextWorld(s subject) {
	s.bench.explorer.endComparing(func() { s.bench.documents.focusNext(s.document) })
}

func lift(s subject) {
	if s.state.Topology.Dims() != 2 {
		s.bench.services.Board.Fail(edit.ErrNotPlanar)
		return
	}
	if volume := s.bench.documents.ensureKind(false); volume != nil {
		volume.Do(document.Lift{From: s.document})
		s.bench.documents.focus(volume)
	}
}

func identify(s subject) { s.document.Do(document.Identify{Box: s.state.Selection}) }

func surprise(s subject) {
	dims := 3
	if s.state.IsFlat() {
		dims = 2
	}
	s.bench.explorer.surprise(dims, s.state.IsContinuous())
}

func toggleMutants(s subject) { s.bench.explorer.toggleMutants() }

func walk(places int) func(subject) {
	return func(s subject) { s.bench.explorer.walk(places) }
}

func toggleStar(s subject) { s.bench.explorer.toggleStar(s.document) }

func compareEdges(s subject) {
	s.bench.explorer.compare(linked.OtherEdgesTwin, func(*document.Document) {
		s.bench.services.Board.Tell("A dashed boundary wraps, and a solid one is a wall.")
	})
}

func compareRules(s subject) {
	s.bench.explorer.compare(linked.SameTwin, func(twin *document.Document) {
		s.bench.documents.focus(twin)
		s.bench.services.Board.Tell("Now give the right-hand world its rule, in the Rule tab or the Presets tab.")
	})
}

func showOneWorld(s subject) {
	s.bench.explorer.mutants.End()
	s.bench.explorer.endComparing(func() {})
}

func browseToOpen(s subject) {
	documents := s.bench.documents
	documents.browser.AskToOpen(s.state.File, func(path string) {
		documents.open(files.Source{Name: path})
	})
}

func save(s subject) { s.bench.documents.save(s.document, func() {}) }

func saveAs(title, suggestedSuffix string) func(subject) {
	return func(s subject) { s.bench.documents.saveAs(s.document, title, suggestedSuffix, func() {}) }
}

func screenshot(s subject) { s.bench.screenshots = append(s.bench.screenshots, s.document) }

func toggleRecording(s subject) {
	if s.bench.recorder.IsRecording() {
		s.bench.recorder.Stop()
		return
	}
	s.bench.recorder.Ask(s.state, s.pane.Main().Area().Size())
}

func togglePanels(s subject) { s.bench.hidePanels = !s.bench.hidePanels }

func toggleSheet(sheet Dialog) func(subject) {
	return func(s subject) {
		if s.bench.sheet == sheet {
			s.bench.sheet = NoDialog
		} else {
			s.bench.sheet = sheet
		}
	}
}

func quit(s subject) { s.bench.Send(Quit()) }

func setTool(tool tools.Tool) func(subject) {
	return func(s subject) { s.bench.hand.SetTool(tool) }
}

func cutSelection(s subject) { s.document.Do(document.Cut{Box: s.state.Selection}) }

func copySelection(s subject) { s.document.Do(document.Copy{Box: s.state.Selection}) }

// paste floats a pattern in any text format. A list of creatures, or one that could not live here, gets a new world.
func paste(s subject) {
	s.bench.services.Clipboard.Read(func(text string) {
		pattern, err := patterns.Decode(strings.NewReader(text), edit.MaxCopyBytes)
		if err != nil {
			s.bench.services.Board.Fail(fmt.Errorf("the clipboard holds no pattern: %w", err))
			return
		}
		isCreature := pattern.List != nil
		couldLiveHere := s.state.IsContinuous() && pattern.Dims == s.state.Topology.Dims()
		switch {
		case len(pattern.List) > 1, isCreature && !couldLiveHere:
			s.bench.explorer.openPattern(pattern)
		case s.bench.grid.IsShown(s.document): // a copy may have kept it waiting
			s.bench.hand.Pick(s.document, pattern, false)
		}
	})
}

func selectAll(s subject) { s.document.Do(document.Select{Box: s.state.Bounds}) }

func clearSelection(s subject) { s.document.Do(document.Clear{Box: s.state.Selection}) }

func fillSelection(s subject) {
	soup := space.Soup{Box: s.state.Selection, Density: s.state.Config().Soup.Density, Seed: rand.Int64()}
	soup.States = configs.Soup{}.Suited(s.state.Rule).States
	s.document.Do(document.Fill{Soup: soup})
}

func turn(how tools.Turn) func(subject) {
	return func(s subject) { s.bench.hand.Turn(s.document, how) }
}

func nudgeSelection(right, down float64) func(subject) {
	return func(s subject) { tools.NudgeSelection(s.pane, right, down) }
}

// cancel drops the first that there is of these: a dialog, what the pointer holds, slow work, mutants, the selection.
func cancel(s subject) {
	b := s.bench
	switch dialog := b.Dialog(); {
	case dialog == QuestionDialog:
		b.services.Board.Answer(message.Cancel)
	case dialog == RecordDialog:
		b.recorder.CloseForm()
	case dialog == FileDialog:
		b.documents.browser.Close()
	case dialog != NoDialog:
		b.sheet = NoDialog
	case b.hand.LetGo():
		b.services.Board.Dismiss()
	case len(b.services.Tasks.Announced()) > 0:
		b.services.Tasks.StopAnnounced()
		b.services.Board.Tell("Stopped.")
	case b.explorer.mutants.IsOn():
		b.explorer.mutants.End()
	default:
		s.document.Do(document.Select{Box: space.NoBox()})
		s.document.Do(document.StopExplaining{})
		b.services.Board.Dismiss()
	}
}

func fit(s subject) { s.pane.Fit() }

func nudge(right, down float64) func(subject) {
	return func(s subject) { s.pane.Nudge(right, down) }
}

func zoom(notches float64) func(subject) {
	return func(s subject) { s.bench.hand.Scroll(notches) }
}

func lookAlong(which int) func(subject) {
	return func(s subject) { s.pane.LookAlong(which) }
}

func adjust(change func(*view.Lens)) func(subject) {
	return func(s subject) { s.pane.Adjust(change) }
}

func toggleFollowing(s subject) { s.pane.Follow(!s.pane.IsFollowing()) }

func toggleFlight(s subject) {
	s.pane.Adjust(camera.ToggleFlight)
	lens := s.pane.Main().Lens()
	if lens.Flies() && !lens.IsFlat() {
		s.bench.services.Board.Tell("The wheel or Page Up flies forward, and a drag looks around. F comes back out.")
	}
}

// togglePhoto stops the world for a photo, since only a still picture can be refined.
func togglePhoto(s subject) {
	lens := s.pane.Main().Lens()
	switch {
	case lens.Photo.Samples > 0:
		s.pane.Adjust(func(lens *view.Lens) { lens.Photo.Samples = 0 })
	case lens.IsFlat():
		s.bench.services.Board.Tell("A photo is of a volume. V stacks a 2D run into one, in the spacetime layout.")
	default:
		s.pane.Adjust(func(lens *view.Lens) { lens.Photo.Samples = view.UsualSamples })
		s.document.Do(document.Run{On: false})
	}
}

func toggleCutaway(s subject) {
	sliceRange := s.pane.SliceRange()
	s.pane.Adjust(func(lens *view.Lens) { camera.ToggleCutaway(lens, sliceRange) })
}

func toggleCut(which int) func(subject) {
	return func(s subject) {
		sliceRange := s.pane.SliceRange()
		s.pane.Adjust(func(lens *view.Lens) { camera.ToggleCut(lens, which, sliceRange) })
	}
}

func moveSlice(by int64) func(subject) {
	return adjust(func(lens *view.Lens) { camera.MoveSlice(lens, by) })
}

func nextLayout(s subject) {
	s.pane.SetLayout(camera.NextLayout(s.state.Topology.Dims(), s.state.View.Layout))
}

func toggleSplit(s subject) {
	switch {
	case s.state.IsFlat():
	case s.state.View.Layout == view.Split:
		s.pane.SetLayout(view.Natural)
		s.pane.Adjust(func(lens *view.Lens) { lens.Slices[lens.PlaneAxis()].Cut = false })
	default:
		s.pane.SetLayout(view.Split)
	}
}
