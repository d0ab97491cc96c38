package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this test program on the PATH as voxlife.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"voxlife": main}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var root = must(filepath.Abs("../.."))

// needs skips a test whose programs are missing, except where all are required.
func needs(t *testing.T, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("VOXLIFE_REQUIRE_TOOLS") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}

// skipIfShort leaves a slow test to .ci/run.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("this is slow, and runs without -short")
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

// expectStatus is the scripts' `status N ARGS...`, which runs voxlife and expects that exit status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec("voxlife", args[1:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want status %s", err, args[0])
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// execute runs a program that must succeed, and returns its standard output.
func execute(t *testing.T, program string, args ...string) string {
	t.Helper()
	command, complaints := exec.Command(program, args...), new(bytes.Buffer)
	command.Stderr = complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, complaints)
	}
	return string(out)
}

func voxlife(t *testing.T, args string) string {
	t.Helper()
	return execute(t, "voxlife", strings.Fields(args)...)
}

type summary struct {
	Generation, Population int64
	Dimensions             int
	Rule                   string
	Min, Max               []int64
}

func summarize(t *testing.T, args string) (s summary) {
	t.Helper()
	must(0, json.Unmarshal([]byte(voxlife(t, "run --json "+args)), &s))
	return s
}

// A process is voxlife running in the background.
type process struct {
	*exec.Cmd
	printed, complaints bytes.Buffer
}

func start(t *testing.T, args string, env ...string) *process {
	p := &process{Cmd: exec.Command("voxlife", strings.Fields(args)...)}
	p.Stdout, p.Stderr, p.Env = &p.printed, &p.complaints, append(os.Environ(), env...)
	must(0, p.Start())
	t.Cleanup(func() { p.stop(os.Kill) })
	return p
}

// stop sends a signal, and returns the exit status.
func (p *process) stop(signal os.Signal) int {
	_ = p.Process.Signal(signal) // it may have ended
	_ = p.Wait()
	return p.ProcessState.ExitCode()
}

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func exists(path string) func() bool {
	return func() bool {
		_, err := os.Stat(path)
		return err == nil
	}
}

const boiling = "--rule B4/S4 --size 96x96x96 --soup 0.25"

func TestInterruptWritesAWholeGeneration(t *testing.T) {
	t.Chdir(t.TempDir())
	p := start(t, "run "+boiling+" -n 1e12 --checkpoint 50ms -o w.voxlife -o w.npy")
	waitFor(t, "a checkpoint", exists("w.voxlife"))
	status := p.stop(os.Interrupt)
	generation := summarize(t, "w.voxlife").Generation
	if status != 130 || !strings.Contains(p.complaints.String(), fmt.Sprint("holds generation ", generation)) {
		t.Errorf("status %d at generation %d: %s", status, generation, &p.complaints)
	}
	voxlife(t, fmt.Sprint("run "+boiling+" -o want.npy -n ", generation))
	execute(t, "cmp", "w.npy", "want.npy")
}

// sameFolders compares two folders with diff.
func sameFolders(t *testing.T, a, b string) {
	t.Helper()
	execute(t, "diff", "-r", "-x", ".voxlife-*", a, b)
}

func TestHuntsResumeAfterAKillOrAnInterrupt(t *testing.T) {
	skipIfShort(t)
	t.Chdir(t.TempDir())
	for name, command := range map[string]string{
		"search": "search --rule Life --soups 4000",
		"survey": "survey --bays 5-7 --soups 900",
		"sweep":  "sweep clouds --over soup=0.45:0.55:0.01 -n 200",
	} {
		voxlife(t, command+" -o whole-"+name)
		for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
			p := start(t, command+" --threads 1 -o "+name)
			waitFor(t, "the ledger", exists(name+"/ledger.json"))
			time.Sleep(map[os.Signal]time.Duration{os.Interrupt: 300, os.Kill: 1200}[signal] * time.Millisecond)
			p.stop(signal)
		}
		voxlife(t, command+" -o "+name)
		sameFolders(t, name, "whole-"+name)
	}
}

func TestShardsUnderGNUParallelMergeToTheWhole(t *testing.T) {
	skipIfShort(t)
	needs(t, "parallel")
	t.Chdir(t.TempDir())
	for name, command := range map[string]string{
		"search": "search --rule 4555 --soups 500 --symmetry mirror",
		"spread": "search --rule 4/4/5/M --soups 90 --symmetry all --sides 2-5 --densities 0.15-0.7 " +
			"--max-generations 240",
		"survey": "survey --bays 5-6 --soups 100",
		"sweep":  "sweep ising --size 16x16 --over temperature=1:4:1 --over size=8,16 --seeds 2",
	} {
		shard := "voxlife " + command + " --threads 1 --shard {}/3 -o " + name + "-{}"
		execute(t, "parallel", "--will-cite", shard, ":::", "1", "2", "3")
		voxlife(t, fmt.Sprintf("merge %s-3 %[1]s-1 %[1]s-2 -o merged-%[1]s", name))
		voxlife(t, command+" -o whole-"+name)
		sameFolders(t, "merged-"+name, "whole-"+name)
	}
}
