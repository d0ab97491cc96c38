package output

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// endedProcess returns the ID of a process that has come and gone.
func endedProcess(t *testing.T) int {
	t.Helper()
	command := exec.Command(os.Args[0], "-test.run=^$")
	check(t, command.Run())
	return command.Process.Pid
}

func TestAWriteRemovesOnlyThePartsThatAKilledWriteOfItsFileLeft(t *testing.T) {
	folder := t.TempDir()
	target := filepath.Join(folder, "out.rle")
	ended := endedProcess(t)
	parts := []struct {
		what, path string
		stays      bool
	}{
		{what: "of an ended process", path: newPartPath(target, ended)},
		{what: "of this process", path: newPartPath(target, os.Getpid()), stays: true},
		{what: "of another live process", path: newPartPath(target, os.Getppid()), stays: true},
		{what: "of another file", path: newPartPath(filepath.Join(folder, "other.rle"), ended), stays: true},
		{what: "that names no writer", path: filepath.Join(folder, ".voxlife-0123abcd.part"), stays: true},
		{what: "that the user has renamed", path: newPartPath(target, ended) + ".rle", stays: true},
	}
	for _, part := range parts {
		check(t, os.WriteFile(part.path, []byte("half"), 0o666))
	}
	check(t, WriteText(target, "whole"))
	wantText(t, target, "whole")
	for _, part := range parts {
		_, err := os.Stat(part.path)
		if stayed := err == nil; stayed != part.stays {
			t.Errorf("a part %s: stayed is %v, want %v", part.what, stayed, part.stays)
		}
	}
}

func TestAPartOfAnotherMachineStays(t *testing.T) {
	target := filepath.Join(t.TempDir(), "out.rle")
	here := machine
	machine = func() string { return "elsewhere" }
	part := newPartPath(target, endedProcess(t))
	machine = here
	check(t, os.WriteFile(part, []byte("half"), 0o666))
	check(t, WriteText(target, "whole"))
	wantText(t, part, "half")
}
