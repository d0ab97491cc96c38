// Package budget shares one memory limit between any number of worlds. Any goroutine may use it.
//
// Nothing is set aside: a world may take all that the others leave. Each says what it uses after every piece of work,
// so worlds that grow at the same moment can together pass the limit by that one piece, and no further.
package budget

import "sync"

// A Budget is the limit, and what each world uses of it.
type Budget struct {
	limit int64

	mutex sync.Mutex
	used  map[*Account]int64
}

// New returns a budget of so many bytes.
func New(limit int64) *Budget {
	return &Budget{limit: limit, used: map[*Account]int64{}}
}

// Limit returns the whole budget.
func (b *Budget) Limit() int64 { return b.limit }

// Spare returns the bytes that one more world could take.
func (b *Budget) Spare() int64 { return b.roomFor(nil) }

// roomFor is never 0, which a world would take for no limit of its own.
func (b *Budget) roomFor(account *Account) int64 {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	room := b.limit
	for other, used := range b.used {
		if other != account {
			room -= used
		}
	}
	return max(room, 1)
}

// An Account is one world's part of a budget.
type Account struct{ budget *Budget }

// Open adds a world that uses so many bytes.
func (b *Budget) Open(used int64) *Account {
	account := &Account{budget: b}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.used[account] = used
	return account
}

// Room returns the bytes that the world may take in all.
func (a *Account) Room() int64 { return a.budget.roomFor(a) }

// Use says how many bytes the world now takes. After Close it does nothing.
func (a *Account) Use(bytes int64) {
	a.budget.mutex.Lock()
	defer a.budget.mutex.Unlock()
	if _, isOpen := a.budget.used[a]; isOpen {
		a.budget.used[a] = bytes
	}
}

// Close gives the world's part back.
func (a *Account) Close() {
	a.budget.mutex.Lock()
	defer a.budget.mutex.Unlock()
	delete(a.budget.used, a)
}
