package output

// This file names the temporary files, and removes those that a killed process has left.
//
// A part is named .voxlife-OUTPUT-PROCESS-RANDOM.part. OUTPUT is a hash of the output's own name and of the
// machine, so a process looks only at the parts whose writers it can ask after. No name is ever used again.

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"
)

var partName = regexp.MustCompile(`^\.voxlife-([0-9a-f]{8})-(\d{1,9})-[0-9a-f]{8}\.part$`)

// machine names the place in which a process ID has its meaning: the host, and on Linux its container.
var machine = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	return host + "/" + namespace
})

func outputHash(name string) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(machine()+"/"+name)))
}

// newPartPath returns a path beside target, for a process to write it under.
func newPartPath(target string, process int) string {
	folder, name := filepath.Split(target)
	return folder + fmt.Sprintf(".voxlife-%s-%d-%08x.part", outputHash(name), process, rand.Uint32())
}

// A foundPart is one that was in its folder before this process first wrote there.
type foundPart struct {
	path    string
	output  string // its hash
	process int
}

// foundParts has those of each folder. A folder is listed only once, since it may be given a million frames.
var foundParts = struct {
	sync.Mutex
	byFolder map[string][]foundPart
}{byFolder: map[string][]foundPart{}}

func partsIn(folder string) []foundPart {
	foundParts.Lock()
	defer foundParts.Unlock()
	if parts, isListed := foundParts.byFolder[folder]; isListed {
		return parts
	}
	var parts []foundPart
	entries, _ := os.ReadDir(cmp.Or(folder, ".")) // a folder may allow writing and not listing
	for _, entry := range entries {
		if match := partName.FindStringSubmatch(entry.Name()); match != nil {
			process, _ := strconv.Atoi(match[2])
			parts = append(parts, foundPart{path: folder + entry.Name(), output: match[1], process: process})
		}
	}
	foundParts.byFolder[folder] = parts
	return parts
}

// removeStaleParts removes the parts of target whose writers ran on this machine, and have ended.
func removeStaleParts(target string) {
	folder, name := filepath.Split(target)
	for _, part := range partsIn(folder) {
		if part.output == outputHash(name) && hasEnded(part.process) {
			_ = os.Remove(part.path) // left there, it only takes up room
		}
	}
}

// hasEnded reports whether there is certainly no process with an ID.
func hasEnded(id int) bool {
	process, err := os.FindProcess(id)
	if err != nil { // only Windows looks for the process here
		const invalidParameter = syscall.Errno(87) // its answer for an ID that is not in use
		return errors.Is(err, invalidParameter)
	}
	defer func() { _ = process.Release() }()
	const onlyAsk = syscall.Signal(0) // nothing is sent
	return errors.Is(process.Signal(onlyAsk), os.ErrProcessDone)
}
