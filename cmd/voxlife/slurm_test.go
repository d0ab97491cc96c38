//go:build linux && cgo && !nopanels && amd64

package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// slurmConfig is a cluster of this one machine, with all of its files in one folder. A requeued task waits until
// its credential has expired, which by default takes two minutes.
const slurmConfig = `ClusterName=voxlife
SlurmctldHost=%[1]s(127.0.0.1)
SlurmUser=%[2]s
SlurmdUser=%[2]s
SlurmctldPort=%[4]d
SlurmdPort=%[5]d
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=%[3]s/munge.socket,cred_expire=10
StateSaveLocation=%[3]s
SlurmdSpoolDir=%[3]s
SlurmctldPidFile=%[3]s/slurmctld.pid
SlurmdPidFile=%[3]s/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
JobFileAppend=1
MailProg=/bin/true
NodeName=%[1]s NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES
`

func freePort() int {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().(*net.TCPAddr).Port
}

// startDaemon runs a program until the test ends, and shows what it said if the test fails.
func startDaemon(t *testing.T, program string, args ...string) {
	t.Helper()
	var said strings.Builder
	daemon := exec.Command(program, args...)
	daemon.Stdout, daemon.Stderr = &said, &said
	daemon.WaitDelay = 10 * time.Second
	must(0, daemon.Start())
	t.Cleanup(func() {
		_ = daemon.Process.Signal(syscall.SIGTERM)
		_ = daemon.Wait()
		if t.Failed() {
			t.Logf("%s said:\n%s", program, &said)
		}
	})
}

// startSlurm starts a cluster of the test's own, which Slurm's commands then use.
func startSlurm(t *testing.T) {
	t.Helper()
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	needs(t, "munged", "slurmctld", "slurmd", "sbatch")
	dir := must(os.MkdirTemp("", "slurm")) // a socket's path must be short
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	host, _, _ := strings.Cut(must(os.Hostname()), ".")
	config := fmt.Sprintf(slurmConfig, host, must(user.Current()).Username, dir, freePort(), freePort())
	writeFile(t, dir+"/slurm.conf", config)
	writeFile(t, dir+"/munge.key", rand.Text()+rand.Text())
	must(0, os.Chmod(dir, 0o755)) // munged wants its socket within everyone's reach
	t.Setenv("SLURM_CONF", dir+"/slurm.conf")

	startDaemon(t, "munged", "--foreground", "--socket", dir+"/munge.socket", "--key-file", dir+"/munge.key",
		"--pid-file", dir+"/munge.pid", "--seed-file", dir+"/munge.seed")
	waitFor(t, "munged", exists(dir+"/munge.socket"))
	startDaemon(t, "slurmctld", "-D")
	startDaemon(t, "slurmd", "-D")
	waitFor(t, "an idle node", func() bool {
		state, _ := exec.Command("sinfo", "--noheader", "--format=%T").Output()
		return strings.TrimSpace(string(state)) == "idle"
	})
}

// soupsDone returns how many soups the ledger in a folder has, or 0 if there is none yet.
func soupsDone(dir string) int {
	var ledger struct{ Census struct{ Soups int } }
	text, _ := os.ReadFile(dir + "/ledger.json")
	_ = json.Unmarshal(text, &ledger)
	return ledger.Census.Soups
}

func TestStressSlurmArrayWithARequeuedTask(t *testing.T) {
	stress(t)
	manual := must(os.ReadFile(root + "/docs/discovery.md"))
	script := regexp.MustCompile("(?s)#!/bin/sh\n#SBATCH.*?\n```").Find(manual)
	must(0, os.WriteFile("hunt.sh", script[:len(script)-len("```")], 0o600))
	startSlurm(t)

	job := strings.TrimSpace(execute(t, "sbatch", "--parsable", "hunt.sh"))
	t.Cleanup(func() { _ = exec.Command("scancel", job).Run() })
	waitFor(t, "the first task's progress", func() bool { return soupsDone("part-1") > 0 })
	execute(t, "scontrol", "requeue", job+"_1")
	for most := 0; strings.TrimSpace(execute(t, "squeue", "--noheader")) != ""; time.Sleep(200 * time.Millisecond) {
		done := soupsDone("part-1")
		if done < most {
			t.Fatalf("the requeued task went back from %d soups to %d", most, done)
		}
		most = done
	}

	said := string(must(os.ReadFile("slurm-" + job + "_1.out")))
	stopped := regexp.MustCompile(`stopped after (\d+) of (\d+) soups`).FindStringSubmatch(said)
	if stopped == nil || must(strconv.Atoi(stopped[1])) == 0 {
		t.Fatalf("the task was not stopped part way; it said %s", said)
	}
	record := execute(t, "scontrol", "show", "job", job+"_1")
	if !strings.Contains(record, "Restarts=1") || !strings.Contains(record, "JobState=COMPLETED") {
		t.Errorf("the task did not run again to its end: %s", record)
	}
	t.Log("the first task was", stopped[0])
	execute(t, "sh", "-c", "voxlife merge part-* -o all")
	voxlife(t, regexp.MustCompile(`voxlife (search .*) --shard`).FindStringSubmatch(string(script))[1]+" -o whole")
	sameFolders(t, "all", "whole")
}
