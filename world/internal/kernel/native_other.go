//go:build !amd64 && !arm64

package kernel

func nativeBackends() []Backend { return nil }
