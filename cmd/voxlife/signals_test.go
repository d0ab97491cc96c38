//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// endless is a run that never ends by itself, and whose checkpoint shows that it is under way.
const endless = "run " + boiling + " -n 1e12 --checkpoint 20ms -o w.voxlife"

// signalOnce sends one signal, and returns the exit status. A process that ignores it is killed, which gives -1.
func (p *process) signalOnce(signal os.Signal) int {
	defer time.AfterFunc(time.Minute, func() { _ = p.Process.Kill() }).Stop()
	return p.stop(signal)
}

func (p *process) wantComplaint(t *testing.T, want string) {
	t.Helper()
	if !strings.Contains(p.complaints.String(), want) {
		t.Errorf("it said %q, without %q", &p.complaints, want)
	}
}

func wantStatus(t *testing.T, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("status %d, want %d", got, want)
	}
}

// runUnread runs voxlife with a standard output whose reader has left.
func runUnread(args string) *process {
	reader, writer, err := os.Pipe()
	must(0, err)
	must(0, reader.Close())
	p := &process{Cmd: exec.Command("voxlife", strings.Fields(args)...)}
	p.Stdout = writer
	p.Stderr = &p.complaints
	must(0, p.Start())
	must(0, writer.Close())
	p.signalOnce(syscall.Signal(0))
	return p
}

func TestAClosedStandardOutputLosesNoOtherOutput(t *testing.T) {
	for _, flag := range []string{"-o -", "--stats -"} {
		t.Chdir(t.TempDir())
		p := runUnread("run glider -n 5000 " + flag + " -o keep.voxlife")
		wantStatus(t, p.ProcessState.ExitCode(), 1)
		p.wantComplaint(t, "cannot write standard output: broken pipe")
		if got := summarize(t, "keep.voxlife").Generation; got != 5000 {
			t.Errorf("with %s the file holds generation %d", flag, got)
		}
	}
}

func TestARunEndsWithItsOnlyOutput(t *testing.T) {
	p := runUnread("run glider -n 1e15 --stats -")
	wantStatus(t, p.ProcessState.ExitCode(), 1)
	p.wantComplaint(t, "stopped at generation")
}

func TestUnreadTextNeedsNoMessage(t *testing.T) {
	for _, args := range []string{"list", "run glider", "run glider --json"} {
		if p := runUnread(args); p.complaints.Len() > 0 {
			t.Errorf("%s said %s", args, &p.complaints)
		}
	}
}

func TestAHangupWritesTheOutputs(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the tests are running under nohup")
	}
	t.Chdir(t.TempDir())
	p := start(t, endless+" -o w.rle --stats s.csv")
	waitFor(t, "a checkpoint", exists("w.voxlife"))
	must(0, p.Process.Signal(syscall.SIGHUP)) // a closing terminal sends two
	wantStatus(t, p.signalOnce(syscall.SIGHUP), 130)
	generation := summarize(t, "w.rle").Generation
	rows := int64(strings.Count(string(must(os.ReadFile("s.csv"))), "\n"))
	if generation == 0 || rows != generation+2 {
		t.Errorf("generation %d, and %d lines in the log", generation, rows)
	}
}

func TestNohupIsRespected(t *testing.T) {
	needs(t, "nohup")
	t.Chdir(t.TempDir())
	p := &process{Cmd: exec.Command("nohup", strings.Fields("voxlife "+endless)...)}
	must(0, p.Start())
	t.Cleanup(func() { p.stop(os.Kill) })
	waitFor(t, "a checkpoint", exists("w.voxlife"))
	must(0, p.Process.Signal(syscall.SIGHUP))
	for range 4 { // a run that had stopped would write two more at most
		must(0, os.Remove("w.voxlife"))
		waitFor(t, "a checkpoint after the hangup", exists("w.voxlife"))
	}
}

func TestOneInterruptEndsAWaitForAPipe(t *testing.T) {
	for _, name := range []string{"never opened", "never read"} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			must(0, syscall.Mkfifo("pipe.csv", 0o600))
			if name == "never read" {
				idle := must(os.OpenFile("pipe.csv", os.O_RDWR, 0))
				defer func() { must(0, idle.Close()) }()
			}
			p := start(t, "run "+boiling+" -o pipe.csv -o w.voxlife")
			waitFor(t, "the file, which comes before the pipe", exists("w.voxlife"))
			wantStatus(t, p.signalOnce(os.Interrupt), 130)
			p.wantComplaint(t, "cannot write pipe.csv: interrupted while waiting for its reader")
		})
	}
}

func TestAPipeThatIsReadGetsTheLastGeneration(t *testing.T) {
	t.Chdir(t.TempDir())
	p := start(t, endless+" -o - -o w.rle")
	waitFor(t, "a checkpoint", exists("w.voxlife"))
	wantStatus(t, p.signalOnce(os.Interrupt), 130)
	if p.printed.String() != string(must(os.ReadFile("w.rle"))) {
		t.Error("standard output differs from the file")
	}
}

func TestOneInterruptEndsAWaitForInput(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, syscall.Mkfifo("pipe", 0o600))
	for _, command := range []string{"run pipe", "check pipe", "identify pipe", "convert pipe a.rle"} {
		p := start(t, command)
		writer := must(os.OpenFile("pipe", os.O_WRONLY, 0)) // returns once the program is reading
		must(io.WriteString(writer, "x = 3"))
		wantStatus(t, p.signalOnce(os.Interrupt), 130)
		must(0, writer.Close())
	}
}

func TestAnInterruptedConversionLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "wide.csv", "x,y\n0,0\n130000,130000\n")
	p := start(t, "convert wide.csv a.npy.gz")
	waitFor(t, "a temporary file with something in it", func() bool {
		for _, name := range must(filepath.Glob(".voxlife-*")) {
			if info, err := os.Stat(name); err == nil && info.Size() > 0 {
				return true
			}
		}
		return false
	})
	wantStatus(t, p.signalOnce(os.Interrupt), 130)
	if entries := must(os.ReadDir(".")); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
