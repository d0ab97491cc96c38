package world

import (
	"os"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/pbnjay/memory"
)

// DefaultMaxMemory returns half of the memory that the machine, or the container that this process is in, has.
func DefaultMaxMemory() int64 { return availableMemory() / 2 }

var availableMemory = sync.OnceValue(func() int64 {
	total := int64(memory.TotalMemory())
	if total <= 0 {
		total = 4 << 30
	}
	for _, file := range cgroupLimitFiles() {
		text, _ := os.ReadFile(file)
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil && limit > 0 {
			total = min(total, limit)
		}
	}
	return total
})

// cgroupLimitFiles lists where Linux may state a limit for this process's control group, or for one above it.
func cgroupLimitFiles() []string {
	var files []string
	groups, _ := os.ReadFile("/proc/self/cgroup")
	for line := range strings.FieldsSeq(string(groups)) {
		for group := path.Clean("/" + line[strings.LastIndex(line, ":")+1:]); ; group = path.Dir(group) {
			files = append(files, path.Join("/sys/fs/cgroup", group, "memory.max"),
				path.Join("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"))
			if group == "/" {
				break
			}
		}
	}
	return files
}
