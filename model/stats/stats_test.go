package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestStudentTMatchesPrintedTables(t *testing.T) {
	for degrees, want := range map[int]float64{1: 12.706, 4: 2.776, 9: 2.262, 30: 2.042, 1000: 1.962} {
		if got := StudentT95(degrees); math.Abs(got-want) > 0.0005 {
			t.Errorf("t(%d) = %v, want %v", degrees, got, want)
		}
	}
}

func TestFormat(t *testing.T) {
	for want, estimate := range map[string]Estimate{
		"3 (1.04 to 4.96)": Of(1, 2, 3, 4, 5), // 3 ± 2.776 · √(2.5 / 5)
		"1,234":            Of(1234),
		"0":                Of(),
		"50 (0 to 100)":    Of(0, 1).Within(0, 1).Scale(100),
	} {
		if got := estimate.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOneIntervalInTwentyMissesTheTrueMean(t *testing.T) {
	random, misses := rand.New(rand.NewPCG(1, 2)), 0
	for range 4000 {
		if Of(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Significant() {
			misses++
		}
	}
	if misses < 160 || misses > 240 {
		t.Errorf("%d of 4000 intervals miss, want about 200", misses)
	}
}

func TestAProportionHasWilsonsInterval(t *testing.T) {
	for counts, want := range map[[2]int][2]float64{{81, 263}: {0.2553, 0.3662}, {0, 20}: {0, 0.1611}, {1, 29}: {0.0061, 0.1718}} {
		if got := Proportion(counts[0], counts[1]); math.Abs(got.Low-want[0])+math.Abs(got.High-want[1]) > 1e-4 {
			t.Errorf("%d of %d gives %+v, want %v", counts[0], counts[1], got, want)
		}
	}
}
