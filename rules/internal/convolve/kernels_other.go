//go:build !amd64 && !arm64

package convolve

func nativeKernels() []kernels { return nil }
