package setcover

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/bits-and-blooms/bitset"
)

const (
	side  = 12
	sites = 14
)

// discs scatters sites over a square of cells. Each covers a disc, and is linked to those near it.
func discs(random *rand.Rand, rooted bool) *Problem {
	p := &Problem{Given: Reach{Cells: bitset.New(side * side), Musts: bitset.New(0)}, Rooted: rooted, Cells: 60 + random.IntN(60), MaxSites: sites}
	var xs, ys [sites]float64
	for i := range sites {
		xs[i], ys[i] = side*random.Float64(), side*random.Float64()
	}
	for i := range sites {
		s := Site{Reach: Reach{Cells: bitset.New(side * side), Musts: bitset.New(0)}, Links: bitset.New(sites), Anchored: xs[i] < 3}
		radius := 2 + 2.5*random.Float64()
		for cell := range side * side {
			if math.Hypot(float64(cell%side)-xs[i], float64(cell/side)-ys[i]) < radius {
				s.Cells.Set(uint(cell))
			}
		}
		for k := range sites {
			if k != i && math.Hypot(xs[k]-xs[i], ys[k]-ys[i]) < 5 {
				s.Links.Set(uint(k))
			}
		}
		p.Sites = append(p.Sites, s)
	}
	return p
}

// solves checks a choice, given as bits, by flooding. It shares no code with the solver.
func solves(p *Problem, chosen uint64) bool {
	var reached uint64
	var cells [3]uint64
	for range sites {
		for i, s := range p.Sites {
			if chosen>>i&1 == 1 && (s.Links.Words()[0]&reached != 0 || p.Rooted && s.Anchored || !p.Rooted && reached == 0) {
				reached |= 1 << i
				cells = [3]uint64{cells[0] | s.Cells.Words()[0], cells[1] | s.Cells.Words()[1], cells[2] | s.Cells.Words()[2]}
			}
		}
	}
	return reached == chosen && bits.OnesCount64(cells[0])+bits.OnesCount64(cells[1])+bits.OnesCount64(cells[2]) >= p.Cells
}

func TestSolveIsWithinOneSiteOfTheOptimum(t *testing.T) {
	random, solvable, optimal := rand.New(rand.NewPCG(1, 2)), 0, 0
	for round := range 80 {
		p, fewest := discs(random, round%2 == 0), sites+1
		for chosen := range uint64(1 << sites) {
			if count := bits.OnesCount64(chosen); count < fewest && solves(p, chosen) {
				fewest = count
			}
		}
		got, err := p.Solve(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		var chosen uint64
		for _, site := range got {
			if s := p.Sites[site]; s.Links.Words()[0]&chosen == 0 && (p.Rooted && !s.Anchored || !p.Rooted && chosen != 0) {
				t.Errorf("round %d: in %v, site %d is not connected to those before it", round, got, site)
			}
			chosen |= 1 << site
		}
		if fewest > sites {
			continue
		}
		solvable++
		if !solves(p, chosen) || len(got) > fewest+1 {
			t.Errorf("round %d: got %v, and %d sites are enough", round, got, fewest)
		} else if len(got) == fewest {
			optimal++
		}
	}
	t.Logf("%d of %d are optimal", optimal, solvable)
	if solvable < 40 {
		t.Errorf("only %d problems have an answer", solvable)
	}
}
