package viewer

import (
	"errors"
	"fmt"
	"io"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/world/space"
)

// A faultLog tells the user when drawing fails. The window stays open, so the world can still be saved.
type faultLog struct {
	// terminal gets the driver's errors too, since the window may be past showing them.
	terminal io.Writer
	seen     map[string]bool
}

func newFaultLog(terminal io.Writer) faultLog {
	return faultLog{terminal: terminal, seen: map[string]bool{}}
}

// report shows an error, if there is one, and says whether it is one of the driver's that has not come before.
// Those tend to come again in every frame, and would hide all other notices, so each is shown once.
func (f faultLog) report(b *workbench.Workbench, err error) (isNew bool) {
	if err == nil || f.seen[err.Error()] {
		return false
	}
	if errors.Is(err, space.ErrTooLarge) {
		b.Send(workbench.Fail(fmt.Errorf("the world is not drawn: %w", err)))
		return false
	}
	f.seen[err.Error()] = true
	const comfort = "The picture may be wrong, but the world is unharmed, and Ctrl+S saves it"
	b.Send(workbench.Fail(fmt.Errorf("%w. %s", err, comfort)))
	b.Send(workbench.AutosaveSoon())
	_, _ = fmt.Fprintln(f.terminal, "voxlife:", err)
	return true
}
