//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/render3d/display"
)

// stressWorlds has a small world of each family that has controls, colors or states of its own.
var stressWorlds = []struct{ file, size, rule string }{
	{file: "volume.toml", size: "8, 8, 8", rule: `next = "neighbors(1) in 4..5"`},
	{file: "formula.toml", size: "24, 24", rule: `states = ["soil", "árbol ###", "fire"]
		params = { p = 0.1, n = 2 }
		next = "neighbors(1) == n or chance(p) ? (self + 1) % 3 : self"`},
	{file: "history.toml", size: "24, 24", rule: `notation = "LifeHistory"`},
	{file: "lenia.toml", size: "24, 24", rule: `notation = "Lenia(R=3,T=10,b=[1,0.5],m=0.2,s=0.05)"`},
	{file: "block.toml", size: "24, 24", rule: `notation = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"`},
	{file: "file.toml", size: "24, 24", rule: `notation = "Drift"`},
}

// stressCompanies give a world its mutants, a twin, or neither. The worlds take them in turn.
var stressCompanies = []workbench.ActionID{"explore.mutate", "compare.edges", "compare.end"}

const driftRule = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n0101\n2000\n"

var (
	// stressTexts are good for some fields and bad for the others. None asks for a world that is slow to step.
	stressTexts = []string{
		"", " ", "0", "1", "2", "3", "7", "-1", "0.5", "1,5", "1e999", "NaN", "99999999999999999999",
		"%s%n", "###", "é火\t", "p = 1", "= 2", "q = -1e300", "self + ", "x % 2", "at(1, 0)",
		"B3/S23", "B0/S8", "B2/S/C256", "B3/S23:K8*,8", "W30", "LifeHistory", "Drift", "glider",
	}
	// stressFileNames are all that is typed in a dialog, so that nothing is written outside the test's folder.
	stressFileNames = []string{"", "a", "a.rle", "a.toml", "a.stl", "a.gif", "%s.cells", "a.unknown", "lenia.toml"}
	editingStrokes  = []string{"Backspace", "Delete", "Home", "Left", "Tab", "Enter", "Esc"}
	stressWindows   = []image.Point{{1, 1}, {90, 60}, {400, 300}, {2000, 40}}
)

// avoided reports whether a control leaves the test's folder, or takes seconds: a search, or a large preset.
func avoided(label string, inGallery bool) bool {
	isPreset := inGallery && strings.HasPrefix(label, "tile ") && !strings.HasSuffix(label, ".toml")
	return isPreset || slices.Contains([]string{"Up", "Home", "Golly", "Surprise me"}, label)
}

// A monkey is a hand that acts at random. Its seed picks what it does, but not the mutants or the pace of a run.
type monkey struct {
	*hand
	random *rand.Rand
	// done lists what it has done in the present world, for the log of a failure.
	done []string
}

// TestStressPanelsWithRandomInput fails by a panic, which is also how the library reports a failed assertion.
func TestStressPanelsWithRandomInput(t *testing.T) {
	seeds := 1
	if os.Getenv("VOXLIFE_STRESS") != "" {
		seeds = 100
	}
	installed := gollyPatterns
	gollyPatterns = func() string { return "" }
	defer func() { gollyPatterns = installed }()
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Chdir(t.TempDir())
			m := &monkey{hand: newHand(t, "block", 1), random: rand.New(rand.NewPCG(uint64(seed), 0))}
			m.ui.thumbnails.stop() // each would run a world
			m.window.Y = 1100      // the whole of a tab is in sight
			defer func() {
				if m.done != nil {
					t.Log(strings.Join(m.done, "\n"))
				}
			}()
			m.write("Drift.rule", driftRule)
			for i, w := range stressWorlds {
				m.write(w.file, fmt.Sprintf("[world]\nsize = [%s]\n[seed]\nsoup = 0.3\n[rule]\n%s\n", w.size, w.rule))
				m.open(w.file, stressCompanies[(seed+i)%len(stressCompanies)])
				m.visitEveryTab()
				m.done = nil
			}
		})
	}
}

func (m *monkey) write(name, text string) {
	same(m.hand, "the error", os.WriteFile(name, []byte(text), 0o600), nil)
}

func pickOne[T any](m *monkey, choices []T) T { return choices[m.random.IntN(len(choices))] }

func (m *monkey) note(what ...any) { m.done = append(m.done, fmt.Sprint(what...)) }

func (m *monkey) act(id workbench.ActionID) {
	m.note("do ", id)
	m.bench.Send(workbench.Act(m.doc().ID, id))
	m.settle()
}

// settle waits for all work, and lays out what that has led to.
func (m *monkey) settle() {
	m.bench.Sync()
	m.frame()
}

// frame does what the window's loop does, but for drawing.
func (m *monkey) frame() {
	m.bench.Resize(m.Layout(m.window, time.Second/10))
	m.bench.Update()
	m.bench.Animate(time.Second / 10)
	m.bench.Pictures()
	same(m.hand, "the id that two controls share", imgui.CurrentContext().DebugDrawIdConflictsId(), 0)
}

// send gives the panels some events, and frames until they have taken them.
func (m *monkey) send(events ...display.Event) {
	for _, e := range events {
		m.Feed(e)
	}
	m.frame()
	for imgui.CurrentContext().InputEventsQueue().Size > 0 {
		m.frame()
	}
}

// open discards what is open, and shows a world with its company: none, its mutants, or a twin.
func (m *monkey) open(file string, company workbench.ActionID) {
	const discard = 1
	m.done = []string{"open " + file}
	m.closeMenusAndDialogs()
	for _, command := range []workbench.Command{workbench.Act(m.doc().ID, "compare.end"), workbench.Open(file)} {
		m.bench.Send(command)
		m.settle()
		m.bench.Send(workbench.Answer(discard))
		m.settle()
	}
	m.closeMenusAndDialogs()
	same(m.hand, "the open file", m.doc().File, file)
	m.act(company)
	exploration := m.bench.State().Exploration
	same(m.hand, "comparing", exploration.Comparing, company == "compare.edges")
	canMutate := file != "file.toml" && file != "history.toml"
	if canMutate {
		same(m.hand, "showing mutants", len(exploration.Labels) > 2, company == "explore.mutate")
	}
}

func (m *monkey) closeMenusAndDialogs() {
	for m.bench.Dialog() != workbench.NoDialog {
		m.act("edit.cancel")
	}
	for isPopupOpen() {
		m.strike("Esc")
	}
}

func (m *monkey) visitEveryTab() {
	const movesPerTab = 6
	for _, i := range m.random.Perm(len(m.tabs)) {
		name := m.tabs[i].name
		m.closeMenusAndDialogs()
		if !m.bench.State().ShowPanels {
			m.act("window.panels")
		}
		m.frame()
		m.note("tab ", name)
		middle := m.pointIn(m.ui.places["tab "+name])
		m.send(moveTo(middle), buttonDown, buttonUp)
		m.frame()
		for range movesPerTab {
			m.move()
			m.settle()
		}
	}
	m.Render()
}

func (m *monkey) move() {
	switch m.random.IntN(12) {
	case 0:
		m.doAnyAction()
	case 1:
		m.dragInTheWorld()
	case 2:
		m.resize()
	default:
		m.useAnyControl()
	}
}

func (m *monkey) doAnyAction() {
	action := pickOne(m, pickOne(m, workbench.Actions()).Actions)
	if !avoided(action.Label, false) && !m.bench.Dialog().NeedsAnswer() {
		m.act(action.ID)
	}
}

func (m *monkey) dragInTheWorld() {
	from, to := m.pointIn(m.ui.world), m.pointIn(m.ui.world)
	m.note("drag from ", from, " to ", to)
	m.bench.PointerMoved(float64(from.X), float64(from.Y), !m.Blocking())
	m.bench.Press(tools.UseTool)
	if m.random.IntN(2) == 0 {
		m.bench.PointerMoved(float64(to.X), float64(to.Y), !m.Blocking())
	}
	m.frame()
	m.bench.Release()
	m.frame()
}

// resize makes the window an odd size for a frame.
func (m *monkey) resize() {
	usual := m.window
	m.window = pickOne(m, stressWindows)
	m.note("resize to ", m.window)
	m.frame()
	m.window = usual
	m.frame()
	m.frame() // a scroll bar goes a frame later
}

func (m *monkey) pointIn(place image.Rectangle) image.Point {
	return place.Min.Add(image.Pt(m.random.IntN(max(place.Dx(), 1)), place.Dy()/2))
}

func moveTo(at image.Point) display.Event {
	return display.Event{Kind: display.Moved, X: float64(at.X), Y: float64(at.Y)}
}

// useAnyControl clicks or drags one, and goes on to what that offers: a list, a menu, a dialog or a place to type.
func (m *monkey) useAnyControl() {
	labels := slices.Sorted(maps.Keys(m.ui.places))
	if m.random.IntN(4) > 0 { // the bars are the same in every tab
		labels = slices.DeleteFunc(labels, func(label string) bool { return !m.isInTab(label) })
	}
	for range 3 {
		before := maps.Clone(m.ui.places)
		if len(labels) == 0 || !m.use(pickOne(m, labels)) {
			return
		}
		if imgui.CurrentIO().WantTextInput() {
			m.typeAnything()
		}
		if !isPopupOpen() {
			return
		}
		labels = slices.DeleteFunc(slices.Sorted(maps.Keys(m.ui.places)), func(label string) bool {
			return before[label] == m.ui.places[label]
		})
	}
}

func (m *monkey) isInTab(label string) bool {
	corner := m.ui.places[label].Min
	return corner.X > m.ui.world.Max.X && corner.Y >= m.ui.world.Min.Y && corner.Y < m.ui.world.Max.Y
}

// use reports false if the control is one to avoid, or has such a one in front of it.
func (m *monkey) use(label string) bool {
	from := m.pointIn(m.ui.places[label])
	_, inGallery := m.ui.places["##preset"]
	for other, place := range m.ui.places {
		if avoided(other, inGallery) && from.In(place.Inset(-1)) {
			return false
		}
	}
	to := from
	if m.random.IntN(4) == 0 {
		to = m.pointIn(pickOne(m, []image.Rectangle{m.ui.places[label], m.ui.world}))
	}
	m.note("press ", label, " at ", from, ", and release at ", to)
	m.send(moveTo(from), buttonDown, moveTo(to), buttonUp)
	m.frame()
	return true
}

func (m *monkey) typeAnything() {
	inDialog := m.bench.Dialog() != workbench.NoDialog
	text := pickOne(m, stressTexts)
	if inDialog {
		text = pickOne(m, stressFileNames)
	}
	m.note("type ", text)
	m.send(display.Event{Kind: display.Typed, Text: text})
	if !inDialog && m.random.IntN(3) == 0 {
		m.strike(pickOne(m, editingStrokes))
	}
	m.strike("Enter")
}

func (m *monkey) strike(key string) {
	m.note("strike ", key)
	m.send(display.Event{Kind: display.Pressed, Key: key, Down: true}, display.Event{Kind: display.Pressed, Key: key})
}
