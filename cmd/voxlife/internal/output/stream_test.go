//go:build unix

package output

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

// newPipe makes a named pipe in a new working folder.
func newPipe(t *testing.T, name string) {
	t.Helper()
	t.Chdir(t.TempDir())
	check(t, syscall.Mkfifo(name, 0o600))
}

// openReader opens a pipe without waiting for a writer.
func openReader(t *testing.T, name string) *os.File {
	t.Helper()
	reader, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	check(t, err)
	t.Cleanup(func() { _ = reader.Close() })
	return reader
}

// stopWaiting is [StopWaiting] for one test.
func stopWaiting(t *testing.T) {
	StopWaiting()
	t.Cleanup(func() { interrupted, interrupt = context.WithCancel(context.Background()) })
}

func TestAPipeIsWrittenAndNotReplaced(t *testing.T) {
	newPipe(t, "pipe")
	check(t, Writable("pipe")) // which must not wait for a reader
	received := make(chan []byte)
	go func() {
		data, _ := os.ReadFile("pipe")
		received <- data
	}()
	want := strings.Repeat("0123456", pieceBytes)
	p, err := Create("pipe")
	check(t, err)
	_, err = p.ReadFrom(strings.NewReader(want))
	check(t, err)
	_, err = p.WriteString(want)
	check(t, p.Commit(err))
	if got := <-received; !bytes.Equal(got, []byte(want+want)) {
		t.Errorf("the reader got %d bytes of %d, or the wrong ones", len(got), 2*len(want))
	}
	if !isStream("pipe") {
		t.Error("the pipe was replaced by a file")
	}
}

func TestAReaderThatLeavesIsAnError(t *testing.T) {
	newPipe(t, "pipe")
	reader := openReader(t, "pipe")
	err := Write("pipe", func(w io.Writer) error {
		check(t, reader.Close())
		_, err := io.WriteString(w, "cells")
		return err
	})
	if !errors.Is(err, syscall.EPIPE) || !strings.HasPrefix(err.Error(), "cannot write pipe: ") {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptionGivesUpAPipeThatNobodyOpens(t *testing.T) {
	newPipe(t, "pipe")
	stopWaiting(t)
	if err := WriteText("pipe", "cells"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	check(t, WriteText("file", "cells")) // a file waits for nobody, and is still written
	openReader(t, "pipe")                // which ends the call that was given up
}

func TestAnInterruptionGivesUpAPipeThatNobodyReads(t *testing.T) {
	newPipe(t, "pipe")
	openReader(t, "pipe")
	p, err := Create("pipe")
	check(t, err)
	stopWaiting(t)
	if _, err := p.Write(make([]byte, 100*pieceBytes)); !errors.Is(err, context.Canceled) {
		t.Errorf("the write gave %v", err)
	}
	if n, err := p.Write([]byte("more")); n != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("a later write gave %d and %v", n, err)
	}
	if err := p.Commit(nil); !errors.Is(err, context.Canceled) {
		t.Errorf("the commit gave %v", err)
	}
}

func TestStreamsAreWrittenAfterFiles(t *testing.T) {
	newPipe(t, "pipe.voxlife")
	order := []string{"a.voxlife.gz", "a.stl", "a.rle", "pipe.voxlife"}
	for i := 1; i < len(order); i++ {
		if Rank(order[i-1]) >= Rank(order[i]) {
			t.Errorf("%s does not come before %s", order[i-1], order[i])
		}
	}
}

func TestStandardOutputIsAppendedToAndLeftOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	check(t, err)
	defer func(was *os.File) { os.Stdout = was }(os.Stdout)
	os.Stdout = log
	for _, name := range []string{Stdout, "/dev/stdout", "/dev/fd/1"} {
		check(t, WriteText(name, name+" "))
	}
	wantText(t, "log", "- /dev/stdout /dev/fd/1 ")
	if !Overwrites(Stdout, "log") {
		t.Error("standard output is not seen to be the input")
	}
	check(t, log.Close())
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("private", nil, 0o600))
	check(t, WriteText("private", "new"))
	info, err := os.Stat("private")
	check(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}
