package display

// An EventKind says what happened, and so which fields of an [Event] matter.
type EventKind int

// The kinds of event.
const (
	Moved    EventKind = iota // the pointer is at X, Y, in pixels
	Clicked                   // Button went Down or up: 0 is left, 1 right, 2 middle
	Scrolled                  // by X, Y
	Pressed                   // Key went Down or up
	Typed                     // Text
	Dropped                   // the file at the path in Text
	Exposed                   // the window needs drawing
	Closed                    // the user asked to close the window
)

// Modifiers are the keys held with an event. Ctrl includes the Command key, and Alt includes AltGr.
type Modifiers struct{ Shift, Ctrl, Alt bool }

// An Event is one piece of input.
type Event struct {
	Kind   EventKind
	X, Y   float64
	Button int
	// Key is a character such as "A" or "[", a name such as "Space" or "F1", or "" for any other key.
	// The character is the one on the key in the user's layout. Keys of the number row are always digits,
	// and a layout with no Latin letters has those of a US keyboard.
	Key          string
	Down, Repeat bool
	Text         string
	Modifiers
}
