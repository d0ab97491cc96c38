package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../gates_amd64.s -stubs ../gates_amd64.go -pkg kernel

func nativeBackends() []Backend {
	var backends []Backend
	if cpu.X86.HasAVX512F {
		backends = append(backends, Backend{"avx512-jit", avx512.load})
	}
	if cpu.X86.HasAVX2 {
		strips := gateSet{andAVX2, orAVX2, xorAVX2, andNotAVX2, shiftLeftAVX2, shiftRightAVX2}
		backends = append(backends, Backend{"avx2-jit", avx2.load}, Backend{"avx2", strips.load})
	}
	return backends
}
