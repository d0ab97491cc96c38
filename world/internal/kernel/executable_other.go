//go:build amd64 && !unix

package kernel

import "errors"

type executable struct{ bytes []byte }

// makeExecutable fails, so the assembly gates run: Windows wants unwind tables for code that a fault may pass through.
func makeExecutable([]byte) (*executable, error) { return nil, errors.ErrUnsupported }
