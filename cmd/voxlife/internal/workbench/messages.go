package workbench

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"
)

// A Notice is a line for the user.
type Notice struct {
	Text    string
	IsError bool
	Until   time.Time
}

// A Question must be answered before something goes ahead.
type Question struct {
	Text string
	// Choices does not list "Cancel", which is always possible.
	Choices []Choice
}

// A Choice is one answer.
type Choice struct {
	Label string
	Do    func()
}

// Tell shows a line for a few seconds.
func (b *Workbench) Tell(format string, args ...any) {
	b.Notice = Notice{fmt.Sprintf(format, args...), false, time.Now().Add(6 * time.Second)}
}

// Fail shows an error, if there is one.
func (b *Workbench) Fail(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		b.Notice = Notice{err.Error(), true, time.Now().Add(15 * time.Second)}
	}
}

// Answer picks a choice of the open question. Any other number cancels it.
func (b *Workbench) Answer(choice int) {
	question := b.Question
	if b.Question = nil; question != nil && choice >= 0 && choice < len(question.Choices) {
		question.Choices[choice].Do()
	}
}

// Title names the window.
func (b *Workbench) Title() string {
	title := b.Config.Name
	if title == "" {
		title = b.RuleName()
	}
	if b.Edited {
		title += " *"
	}
	return title + " - Voxlife"
}

// StatusLine says the generation, the population, the rule, the rate and the cell under the pointer.
func (b *Workbench) StatusLine() []string {
	line := []string{"Generation " + Grouped(b.Status.Generation), "Population " + Grouped(b.Status.Population), b.RuleName()}
	if b.Running {
		line = append(line, fmt.Sprintf("%s gen/s", Grouped(fmt.Sprintf("%.0f", b.Status.Rate))))
		if b.Status.Rate < 9.5 {
			line[3] = fmt.Sprintf("%.1f gen/s", b.Status.Rate)
		}
	}
	if cell, state, ok := b.hovered(); ok {
		line = append(line, fmt.Sprintf("(%s) is %d", cell.Join(b.lens(0).Topology.Dims(), ", "), state))
	}
	return line
}

// Grouped spells a whole number with commas.
func Grouped[N int | int64 | *big.Int | string](n N) string {
	text := fmt.Sprint(n)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Messages returns what should be on show over the world now.
func (b *Workbench) Messages() []Notice {
	messages := b.autosaver.warnings()
	if b.ConfigError != "" {
		messages = append(messages, Notice{Text: b.ConfigError, IsError: true})
	}
	if b.why != nil && b.Status.Why != nil {
		messages = append(messages, Notice{Text: b.Status.Why.Text})
	} else if b.Tool == Why {
		messages = append(messages, Notice{Text: "Click a cell to see what decides its next state."})
	}
	if time.Now().Before(b.Notice.Until) {
		messages = append(messages, b.Notice)
	}
	return messages
}
