package autosave

import "time"

const (
	// interval is the least time between two autosaves.
	interval = 2 * time.Second
	// restFactor keeps a world that is slow to write from spending over a twentieth of its time on that.
	restFactor = 20
	// longestRetry bounds the wait after a failure, which doubles with each one in a row.
	longestRetry = 30 * time.Second
)

// A Schedule says when a document's autosave is to be written. Its zero value has nothing to write.
type Schedule struct {
	changed bool // there are edits that no write, finished or under way, includes
	writing bool
	began   time.Time
	due     time.Time
	retry   time.Duration
	failure error
}

// Edited notes a change to the document.
func (s *Schedule) Edited() { s.changed = true }

// Hurry makes the next write due at once.
func (s *Schedule) Hurry() { s.due = time.Time{} }

// Behind reports whether there are edits that are not known to be in the autosave.
func (s *Schedule) Behind() bool { return s.changed || s.writing }

// Wait returns how long it is until a write is due, if one is to come.
func (s *Schedule) Wait(now time.Time) (wait time.Duration, pending bool) {
	return max(s.due.Sub(now), 0), s.changed && !s.writing
}

// Begin notes the start of a write, which includes every edit so far.
func (s *Schedule) Begin(now time.Time) {
	s.changed = false
	s.writing = true
	s.began = now
}

// Finish notes the end of the write. If it failed, it will be due again.
func (s *Schedule) Finish(now time.Time, failure error) {
	s.writing = false
	s.failure = failure
	if failure == nil {
		s.retry = 0
	} else {
		s.changed = true
		s.retry = min(max(2*s.retry, interval), longestRetry)
	}
	s.due = now.Add(max(interval, s.retry, restFactor*now.Sub(s.began)))
}

// Failure says why the last write failed, or is nil.
func (s *Schedule) Failure() error { return s.failure }
