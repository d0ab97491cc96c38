package task

import "context"

// A Future is a result that one goroutine makes and others wait for.
type Future[T any] struct {
	ready chan struct{}
	value T
	err   error
}

// NewFuture returns a future with no result yet.
func NewFuture[T any]() *Future[T] { return &Future[T]{ready: make(chan struct{})} }

// Resolve gives the future its result. Any goroutine may call it, once.
func (f *Future[T]) Resolve(value T, err error) {
	f.value = value
	f.err = err
	close(f.ready)
}

// Wait returns the result, unless ctx ends first. Any goroutine may call it.
func (f *Future[T]) Wait(ctx context.Context) (T, error) {
	select {
	case <-f.ready:
		if ctx.Err() == nil {
			return f.value, f.err
		}
	case <-ctx.Done():
	}
	var none T
	return none, ctx.Err()
}

// Abandonable makes work that takes no context stoppable: if ctx ends first, the work runs on unheeded.
// It must therefore change nothing. Any goroutine may call it.
func Abandonable[T any](ctx context.Context, work func() (T, error)) (T, error) {
	result := NewFuture[T]()
	if ctx.Err() == nil {
		go func() { result.Resolve(work()) }()
	}
	return result.Wait(ctx)
}
