//go:build unix

package film

import "syscall"

// ownProcessGroup keeps the terminal's Ctrl-C from reaching ffmpeg, so that a recording can still be finished.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
