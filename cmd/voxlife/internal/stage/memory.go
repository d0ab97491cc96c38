package stage

import (
	"slices"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Scenes live in the room that a world leaves of its memory limit:
//
//	| the world | a history's layers | last frame | next frame | mesh |
//
// What does not fit is shown with less detail, and [Stage.Notes] says so.
const (
	// allowance comes out of the program's fixed overhead, so that a world at its limit can still be seen.
	allowance = 48 << 20
	// frameCopies counts the last frame, the next, and the renderer's copy.
	frameCopies = 3
	// A history's layers get one part in historyShare of the room. The rest is for its frames,
	// whose chunks are many layers thick and so less full, and for their mesh.
	historyShare = 8
	// maxHistoryBytes bounds the layers, however much room there is.
	maxHistoryBytes = 256 << 20
)

const (
	noteBlocks = "there is too little memory for the picture's full detail, so cells are drawn as larger blocks; " +
		"--max-memory sets the limit"
	noteShortHistory = "the history leaves out generations that its share of memory cannot hold; " +
		"that is at most 256 MiB, and less under a low --max-memory"
)

// Notes says what the scenes so far have left out, and why.
func (s *Stage) Notes() []string { return s.notes }

// Note adds to [Stage.Notes], unless the text is there already.
func (s *Stage) Note(text string) {
	if !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// MeshMemory returns the bytes that the last scene leaves for a renderer's faces or texture.
func (s *Stage) MeshMemory() int64 { return s.meshMemory }

// roomBeside returns the bytes that scenes of w may take.
func roomBeside(w *world.World) int64 {
	spare := max(0, w.Setup().MaxMemory-w.Memory())
	return min(spare, space.NoLimit-allowance) + allowance
}

// FrameBytes returns the memory that a frame takes.
func FrameBytes(frame *space.Frame) int64 {
	total := int64(0)
	for _, chunk := range frame.Chunks {
		total += chunk.Cells.Bytes()
		if chunk.Heat != nil {
			total += chunk.Heat.Bytes()
		}
	}
	return total
}
