package autosave

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writing(text string) func(path string) error {
	return func(path string) error { return os.WriteFile(path, []byte(text), 0o600) }
}

func expectOrphans(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	for _, orphan := range Orphans(dir) {
		text, err := os.ReadFile(orphan.Path)
		check(t, err)
		got = append(got, string(text))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the orphans hold %q, want %q", got, want)
	}
}

func TestAFileIsAnOrphanOnlyOnceItsLockIsFree(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder")
	first := NewFile(dir)
	check(t, first.Write(writing("early")))
	check(t, first.Write(writing("late")))
	expectOrphans(t, dir)

	check(t, first.lock.Unlock()) // a crash frees the lock, and leaves its file
	expectOrphans(t, dir, "late")

	second := NewFile(dir)
	check(t, second.Adopt(Orphans(dir)[0]))
	expectOrphans(t, dir)
	second.Release()
	expectOrphans(t, dir, "late")

	check(t, Orphans(dir)[0].Discard())
	check(t, second.Write(writing("again")))
	second.Remove()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the folder still holds %v", left)
	}
}

func TestNamesWithAProcessNumberAreOrphansEvenIfItIsInUse(t *testing.T) {
	dir := t.TempDir()
	for age, text := range []string{"newer", "older"} {
		path := filepath.Join(dir, fmt.Sprintf("autosave-%d-%d.voxlife", os.Getpid(), 1-age))
		check(t, writing(text)(path))
		check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)))
	}
	check(t, writing("not an autosave")(filepath.Join(dir, "recent.txt")))
	expectOrphans(t, dir, "newer", "older")
}

func TestSchedule(t *testing.T) {
	var s Schedule
	now := time.Unix(1e9, 0)
	expect := func(when string, want time.Duration) {
		t.Helper()
		if wait, pending := s.Wait(now); !pending || wait != want {
			t.Fatalf("%s, the wait is %v (pending: %v), want %v", when, wait, pending, want)
		}
	}
	write := func(took time.Duration, failure error) {
		s.Begin(now)
		if _, pending := s.Wait(now); pending || !s.Behind() {
			t.Fatal("a write that is under way must be neither repeated nor relied on")
		}
		now = now.Add(took)
		s.Finish(now, failure)
	}

	s.Edited()
	expect("after the first edit", 0)
	for _, seconds := range []time.Duration{2, 4, 8, 16, 30, 30} {
		write(0, errors.New("the disk is full"))
		expect("after a failure", seconds*time.Second)
	}
	write(0, nil)
	if s.Behind() || s.Failure() != nil {
		t.Fatalf("after a success, behind is %v and the failure is %v", s.Behind(), s.Failure())
	}
	s.Edited()
	expect("after a quick write", 2*time.Second)
	write(time.Second, nil)
	s.Edited()
	expect("after a slow write", 20*time.Second)
	s.Hurry()
	expect("in a hurry", 0)
}
