package viewer

import (
	"errors"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world/space"
)

func TestADriversErrorIsShownOnceAndARefusalWhileItLasts(t *testing.T) {
	config, err := configs.LoadEmbedded("glider")
	if err != nil {
		t.Fatal(err)
	}
	b, err := workbench.New(config, "", workbench.Options{Wake: func() {}})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	var terminal strings.Builder
	log := newFaultLog(&terminal)
	for i, c := range []struct {
		err   error
		shown bool
	}{
		{nil, false},
		{errors.New("out of memory"), true},
		{errors.New("out of memory"), false},
		{errors.New("reset"), true},
		{space.ErrTooLarge, true},
		{space.ErrTooLarge, true},
	} {
		b.Notice = workbench.Notice{}
		log.report(b, c.err)
		if b.Notice.IsError != c.shown {
			t.Errorf("after error %d, %v, the notice is %q", i, c.err, b.Notice.Text)
		}
	}
	if want := "voxlife: out of memory\nvoxlife: reset\n"; terminal.String() != want {
		t.Errorf("the terminal has %q, want %q", terminal.String(), want)
	}
}
