package workbench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// autosaveEvery is the least time between autosaves. A world that is slow to save waits longer.
const autosaveEvery = 2 * time.Second

const autosaveName = "autosave-%d-%d.voxlife"

type autosave struct{ due time.Time }

func (b *Workbench) autosavePath(slot int) string {
	return filepath.Join(b.options.StateDir, fmt.Sprintf(autosaveName, os.Getpid(), slot))
}

func (b *Workbench) autosaveIfDue() {
	if time.Now().After(b.autosave.due) && b.pointer.stroke == nil && !b.sim.interruptible() {
		b.autosaveNow()
	}
}

func (b *Workbench) autosaveNow() {
	slot := slices.Index(b.documents[:], b.Document)
	if !b.unsaved || b.options.StateDir == "" || slot < 0 {
		return
	}
	b.unsaved, b.autosave.due = false, time.Now().Add(autosaveEvery)
	config, path, began := b.current(), b.autosavePath(slot), time.Now()
	b.do(func(s *session) error {
		err := os.MkdirAll(b.options.StateDir, 0o700)
		if err == nil {
			_, err = output.World(path, config, s.world)
		}
		if err != nil {
			return fmt.Errorf("the autosave failed: %w", err)
		}
		return nil
	}, func() { b.autosave.due = time.Now().Add(max(autosaveEvery, 20*time.Since(began))) })
}

func (b *Workbench) removeAutosave(d *Document) {
	if b.options.StateDir != "" {
		_ = os.Remove(b.autosavePath(slices.Index(b.documents[:], d))) // there may be none
	}
}

// removeAutosaves keeps those with edits, unless the user was asked about them.
func (b *Workbench) removeAutosaves() {
	for _, d := range b.documents {
		if d != nil && (b.Quit || !d.Edited) {
			b.removeAutosave(d)
		}
	}
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && (runtime.GOOS == "windows" || !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone))
}

// offerRecovery asks about an autosave that a process which is gone has left behind.
func (b *Workbench) offerRecovery() {
	files, _ := os.ReadDir(b.options.StateDir)
	for _, file := range files {
		var pid, slot int
		info, infoErr := file.Info()
		if _, err := fmt.Sscanf(file.Name(), autosaveName, &pid, &slot); err != nil || infoErr != nil || isRunning(pid) {
			continue
		}
		path := filepath.Join(b.options.StateDir, file.Name())
		b.Question = &Question{"Voxlife closed with unsaved edits at " + info.ModTime().Format("15:04 on 2 January") + ".", []Choice{
			{"Recover", func() {
				b.load(path, false, func(d *Document) {
					d.Path, d.Edited = "", true
					b.install(d, "")
					if os.Rename(path, b.autosavePath(slotOf(d.Config.Topology))) == nil {
						b.offerRecovery()
					}
				})
			}},
			{"Discard", func() {
				if os.Remove(path) == nil {
					b.offerRecovery()
				}
			}},
		}}
		return
	}
}
