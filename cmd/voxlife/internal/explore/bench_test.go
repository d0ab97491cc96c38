package explore

import (
	"fmt"
	"testing"
	"time"
)

func BenchmarkSurprise(b *testing.B) {
	for _, dims := range []int{2, 3} {
		b.Run(fmt.Sprint(dims, "D"), func(b *testing.B) {
			var slowest time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				began := time.Now()
				must(Surprise(b.Context(), dims, seed))
				slowest = max(slowest, time.Since(began))
			}
			b.ReportMetric(slowest.Seconds(), "s-slowest")
		})
	}
}
