package film

import "syscall"

// ownProcessGroup keeps the console's Ctrl-C from reaching ffmpeg, so that a recording can still be finished.
func ownProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
