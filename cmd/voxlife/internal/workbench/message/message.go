// Package message holds what the window has to tell the user, and to ask.
package message

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"
)

// How long a notice stays on show.
const (
	noticeTime = 6 * time.Second
	errorTime  = 15 * time.Second
)

// A Notice is a few lines for the user.
type Notice struct {
	Text    string
	IsError bool
	Until   time.Time
}

// A Question must be answered before something goes ahead.
type Question struct {
	Text string
	// Choices does not list "Cancel", which is always possible.
	Choices []string
}

// A Choice is one answer to a question, and what follows from it.
type Choice struct {
	Label string
	Do    func()
}

// A Board has the newest notice, and the open question. It belongs to the window's goroutine.
// The zero Board is ready for use.
type Board struct {
	notice   Notice
	question string
	choices  []Choice
}

// Tell shows lines for a few seconds.
func (b *Board) Tell(lines ...string) {
	b.notice = Notice{Text: strings.Join(lines, "\n"), Until: time.Now().Add(noticeTime)}
}

// Fail shows an error, if there is one. Work that was stopped has not failed.
func (b *Board) Fail(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		b.notice = Notice{Text: err.Error(), IsError: true, Until: time.Now().Add(errorTime)}
	}
}

// Dismiss takes the notice away.
func (b *Board) Dismiss() { b.notice = Notice{} }

// Notice returns the newest notice, whose time may be up.
func (b *Board) Notice() Notice { return b.notice }

// Ask opens a question, which cancels any that was open.
func (b *Board) Ask(text string, choices ...Choice) {
	b.question = text
	b.choices = choices
}

// IsAsking reports whether a question is open.
func (b *Board) IsAsking() bool { return b.question != "" }

// Question returns the open question, or the zero Question.
func (b *Board) Question() Question {
	question := Question{Text: b.question}
	for _, choice := range b.choices {
		question.Choices = append(question.Choices, choice.Label)
	}
	return question
}

// Cancel is the answer that picks no choice.
const Cancel = -1

// Answer closes the question, and does what the choice with this index says, if there is one.
func (b *Board) Answer(index int) {
	choices := b.choices
	b.question = ""
	b.choices = nil
	if index >= 0 && index < len(choices) {
		choices[index].Do()
	}
}

// Grouped spells a whole number with commas.
func Grouped[N int | int64 | *big.Int | string](n N) string {
	text := fmt.Sprint(n)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
