//go:build unix

package workbench

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

// A named pipe stands for a slow disk: whoever opens it waits until the test opens the other end.
func newPipe(t *testing.T, name string) {
	t.Chdir(t.TempDir())
	must(0, syscall.Mkfifo(name, 0o600))
}

// expectToGoOn steps the world, and waits for its picture.
func (u *user) expectToGoOn() {
	u.Helper()
	frame, generation := u.Pictures()[0].Scene.Frame, u.doc().Generation
	u.rush("N")
	u.waitFor("the next picture", func() bool {
		return u.doc().Generation == generation+1 && u.Pictures()[0].Scene.Frame != frame
	})
}

func TestTheWorldGoesOnDuringALoadAndEscStopsThat(t *testing.T) {
	newPipe(t, "slow.rle")
	u := newUser(t, "glider", noFlags)
	u.Send(Open("slow.rle"))
	pipe := must(os.OpenFile("slow.rle", os.O_WRONLY, 0)) // which returns once the load has begun
	u.expectToGoOn()
	u.waitFor("the load to be announced", func() bool { return u.isTold("Opening slow.rle... Esc stops it.") })
	u.keys("Esc")
	must(pipe.WriteString("x = 1, y = 1\no!"))
	must(0, pipe.Close())
	u.Sync()
	if u.doc().Population.Int64() != 5 || u.notice().IsError {
		t.Errorf("the population is %v, and the notice %q", u.doc().Population, u.notice().Text)
	}
}

func TestTheWorldGoesOnDuringASave(t *testing.T) {
	newPipe(t, "slow.rle")
	u := newUser(t, "blinker", noFlags)
	u.saveAs("slow.rle")
	u.rush("Enter") // replace it
	u.expectToGoOn()
	pipe := must(os.Open("slow.rle"))
	saved := string(must(io.ReadAll(pipe)))
	must(0, pipe.Close())
	if !strings.HasSuffix(saved, "\n3o!\n") {
		t.Errorf("it saved %q", saved)
	}
}
