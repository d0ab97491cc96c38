// Package documenttest opens documents for the tests of the packages that work on them.
package documenttest

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Clipboard stands in for the system's.
type Clipboard struct{ Text string }

// Clipboard returns the text.
func (c *Clipboard) Clipboard() string { return c.Text }

// SetClipboard replaces the text.
func (c *Clipboard) SetClipboard(text string) { c.Text = text }

// A Desk is the services of a window, and the documents that a test has opened on them.
type Desk struct {
	document.Services
	System    *Clipboard
	Documents []*document.Document

	t testing.TB
}

// NewDesk returns a desk that is cleared when the test ends.
func NewDesk(t testing.TB) *Desk {
	desk := &Desk{System: new(Clipboard), t: t}
	desk.Services = document.NewServices(world.DefaultMaxMemory(), desk.System, func() {})
	t.Cleanup(func() {
		desk.Tasks.Finish()
		for _, d := range desk.Documents {
			d.Close()
			d.Wait()
		}
	})
	return desk
}

// Open opens any SOURCE, which is then free to run.
func (desk *Desk) Open(source string, overrides configs.Overrides) *document.Document {
	desk.t.Helper()
	config, err := configs.Load(source, overrides)
	if err != nil {
		desk.t.Fatal(err)
	}
	contents, err := document.Prepare(config, world.Options{})
	if err != nil {
		desk.t.Fatal(err)
	}
	d := document.Open(desk.Services, contents)
	d.Show(nil, false)
	desk.Documents = append(desk.Documents, d)
	return d
}

// Sync waits until all the work so far is done, and the documents' states show it.
func (desk *Desk) Sync() {
	desk.Inbox.Await(desk.Inbox.Deliver)
	for _, d := range desk.Documents {
		d.Flush()
	}
	desk.Inbox.Await(desk.Inbox.Deliver)
}

// ExpectCells fails the test unless a document comes to have these [Cells].
func (desk *Desk) ExpectCells(d *document.Document, want string) {
	desk.t.Helper()
	desk.Sync()
	if got := Cells(desk.t, d); got != want {
		desk.t.Fatalf("the cells are %q, want %q; notice: %s", got, want, desk.Board.Notice().Text)
	}
}

// Cells spells the cells that a document has after all that has been asked of it: "x,y" for each, in the order of rows.
func Cells(t testing.TB, d *document.Document) string {
	t.Helper()
	snapshot, err := d.Snapshot(context.Background()).Wait(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	cells, err := space.Collect(snapshot.Present.Cells, snapshot.Present.Topology.Dims(), space.NoLimit)
	if err != nil {
		t.Fatal(err)
	}
	var spelt []string
	for run := range cells.Runs() {
		for p := range space.BoxOfSize(run.Start, run.Length).Points() {
			spelt = append(spelt, p.Join(cells.Dims(), ","))
		}
	}
	return strings.Join(spelt, " ")
}

// giveUpTime only ends a test that would otherwise hang.
const giveUpTime = 2 * time.Minute

// WaitFor calls update until something is so.
func WaitFor(t testing.TB, what string, update func() bool, isSo func() bool) {
	t.Helper()
	deadline := time.Now().Add(giveUpTime)
	for update(); !isSo(); update() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(time.Millisecond)
	}
}
