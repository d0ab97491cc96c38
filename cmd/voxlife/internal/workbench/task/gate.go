package task

// A Gate puts calls off until some work has ended, without blocking. The zero Gate is open.
type Gate struct {
	holds   int
	waiting []func()
}

// Hold shuts the gate until release is called.
func (g *Gate) Hold() (release func()) {
	g.holds++
	return func() {
		g.holds--
		for g.IsOpen() && len(g.waiting) > 0 { // a call may shut the gate again
			call := g.waiting[0]
			g.waiting = g.waiting[1:]
			call()
		}
	}
}

// IsOpen reports whether nothing holds the gate.
func (g *Gate) IsOpen() bool { return g.holds == 0 }

// WhenOpen makes a call as soon as nothing holds the gate, which may be now.
func (g *Gate) WhenOpen(call func()) {
	if !g.IsOpen() {
		g.waiting = append(g.waiting, call)
		return
	}
	call()
}
