package propagation

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestArithmeticAgreesWithTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 100_000 {
		x := (2*r.Float64() - 1) * math.Pow(700, r.Float64())
		near(t, "exp", exp(x)/math.Exp(x), 1, 1e-10)
		near(t, "ln", ln(math.Exp(x)), x, 1e-10)
		near(t, "atan", atan(x/100), math.Atan(x/100), 1e-10)
		y := math.Sin(x)
		near(t, "trisect", trisect(y), math.Sin(math.Asin(y)/3), 1e-10)
	}
	near(t, "a power of zero", power(0, 2.41), 0, 0)
	near(t, "a fade that is long over", fadeOut(1e6), 0, 1e-300)
}
