package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// showProgress draws a bar on a terminal once the work has proved long.
// It calls done from another goroutine, until stop.
func showProgress(label string, total int64, done func() int64) (stop func()) {
	if total < 1 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	bar := progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionShowCount(), progressbar.OptionFullWidth())
	finished := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := 500 * time.Millisecond; ; wait = 100 * time.Millisecond {
			select {
			case <-time.After(wait):
				_ = bar.Set64(min(done(), total-1))
			case <-finished:
				_ = bar.Clear()
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(finished)
		drawing.Wait()
	})
}
