package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// echoTime is how soon a second signal counts as a copy of the first. Programs such as timeout send one both to
// the process and to its group, far quicker than a person can press a key twice.
const echoTime = 100 * time.Millisecond

// slowFinish is how long a command may take to stop before a person is told why it has not.
const slowFinish = 2 * time.Second

var (
	interrupted, interrupt = context.WithCancel(context.Background())
	// stopsItself is set while the command watches for an interruption, because it has work to keep.
	stopsItself atomic.Bool
)

// interruptible returns a context that ends at the first Ctrl-C, SIGTERM or SIGHUP, after which the caller is to
// keep what it can and return. Until it is called, such a signal ends the program at once, as a second one always does.
func interruptible() context.Context {
	stopsItself.Store(true)
	return interrupted
}

// exitOnInterrupt suspends [interruptible] for work that cannot be cancelled and has nothing to keep.
func exitOnInterrupt() (restore func()) {
	was := stopsItself.Swap(false)
	return func() { stopsItself.Store(was) }
}

// watchSignals takes over, for the whole program, the signals that would end it.
func watchSignals() {
	// With a handler, a write to a closed pipe fails like any other, and the other outputs are still written.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		if stopsItself.Load() {
			interrupt()
			output.StopWaiting()
			awaitSecondSignal(signals)
		}
		// Standard error may be a full pipe, and must not hold up the exit.
		time.AfterFunc(echoTime, func() { output.Exit(statusInterrupted) })
		fmt.Fprintln(os.Stderr, "voxlife: interrupted")
		output.Exit(statusInterrupted)
	}()
}

// awaitSecondSignal passes over SIGHUP, which both the shell and the kernel send when a terminal closes.
func awaitSecondSignal(signals <-chan os.Signal) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		time.AfterFunc(slowFinish, func() { note("still finishing; Ctrl-C again drops what is not yet written") })
	}
	first := time.Now()
	for received := range signals {
		if received != syscall.SIGHUP && time.Since(first) > echoTime {
			return
		}
	}
}
