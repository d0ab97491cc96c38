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
		b.Key("Esc", false)
		log.report(b, c.err)
		messages := b.Messages()
		if shown := len(messages) > 0 && messages[0].IsError; shown != c.shown {
			t.Errorf("after error %d, %v, the messages are %v", i, c.err, messages)
		}
	}
	if want := "voxlife: out of memory\nvoxlife: reset\n"; terminal.String() != want {
		t.Errorf("the terminal has %q, want %q", terminal.String(), want)
	}
}
