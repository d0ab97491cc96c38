//go:build amd64 && !unix && !windows

package kernel

import "errors"

type executable struct{ bytes []byte }

// makeExecutable fails, so the assembly gates run.
func makeExecutable([]byte) (*executable, error) { return nil, errors.ErrUnsupported }
