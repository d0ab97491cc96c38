package viewer

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilLogout returns a context that also ends when the terminal or the session does.
//
// Until stop is called, neither signal kills the program, however often it comes. A closing terminal hangs up twice,
// and systemd sends one straight after the other, so the second would otherwise cut off the last autosave.
func untilLogout(parent context.Context) (ctx context.Context, stop context.CancelFunc) {
	signals := []os.Signal{syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(parent, signals...)
}
