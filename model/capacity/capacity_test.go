package capacity

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/stats"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f ± %.4f", what, got, want, tolerance)
	}
}

func disc(members int) *Cell {
	c := &Cell{Inputs: Defaults()}
	c.Members = members
	return c
}

// fixedCell has members A, B, C… with these SNRs.
func fixedCell(snrDB ...float64) *Cell {
	c := &Cell{Inputs: Defaults(), Coordinator: model.NewNode(100, "Hub")}
	c.StepM = 0
	for i, snr := range snrDB {
		c.Nodes = append(c.Nodes, Member{Node: model.NewNode(model.NodeID(101+i), string(rune('A'+i))), DistanceM: 1000, SNRDB: snr})
	}
	return c
}

func study(t *testing.T, c *Cell) *Study {
	t.Helper()
	s, err := c.study(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The study's airtimes, in seconds.
const t7, t8, t9, t10, t12 = 0.269568, 0.477696, 0.873472, 1.583104, 6.332416

func TestLadderHasTheStudysAirtimesAndFloors(t *testing.T) {
	ladder := disc(1).Ladder()
	for i, want := range []float64{269.568, 477.696, 873.472, 1583.104, 3411.968, 6332.416} {
		near(t, "airtime", ladder[i].AirtimeMS, want, 1e-6)
		need := -7.5 - 2.5*float64(i) + 6
		if ladder.Rung(need) != i || ladder.Rung(need-0.001) != i+1 {
			t.Errorf("SF%d does not start at %v dB", 7+i, need)
		}
	}
}

func TestFramingFollowsTheDatasheet(t *testing.T) {
	// 162 bytes are 1,296 bits. SF7 sends 28 bits in 5 symbols of 1.024 ms, after 28.25 fixed ones.
	for symbols, change := range map[float64]func(*Inputs){
		28.25 + 5*46: func(in *Inputs) { in.ImplicitHeader, in.NoCRC = true, true },
		20.25 + 5*47: func(in *Inputs) { in.PreambleSymbols = 8 },
		28.25 + 5*66: func(in *Inputs) { in.LowDataRateMS = 0 },
		28.25 + 8*47: func(in *Inputs) { in.CR = 8 },
	} {
		in := Defaults()
		change(&in)
		near(t, "airtime", in.Ladder()[0].AirtimeMS, symbols*1.024, 1e-9)
	}
}

func TestModelFiguresHoldWithinTwoPercent(t *testing.T) {
	r, err := Reproduce(t.Context(), 4000, 2, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	// The means of 4,000 geometries from an independent implementation, in the order of the table.
	for i, want := range []float64{
		0.886, 7.7, 0.669, 9.9, 1.365, 1.344, 5.0, 7.5,
		0.886, 38.7, 0.632, 10, 1.318, 1.242, 19.3, 7.2,
		0.885, 154.7, 0.632, 10, 1.309, 1.223, 67.4, 7.0,
	} {
		c := r.Rules[i]
		near(t, fmt.Sprint(c.Members, column{c.Rule, c.Quantity}), c.Ours.Mean, want, 0.02*want)
	}
	for _, row := range r.Ladder {
		near(t, "SNR", row.SNRDB, row.PublishedSNRDB, 1)
		if row.SF != row.PublishedSF {
			t.Errorf("at %v m the SF is %d, want %d", row.DistanceM, row.SF, row.PublishedSF)
		}
	}
	near(t, "SNR at 300 m", r.Ladder[0].SNRDB, 27.1, 0.05)
}

func TestChurnFigures(t *testing.T) {
	r, err := Reproduce(t.Context(), 8, 100, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "per-cell pps", r.Churn[0].Ours.Mean, 0.142, 0.02*0.142)
	near(t, "link flips", r.Churn[3].Ours.Mean, 0.40, 0.02*0.40)
	// The reference is "about 0.75", from runs that range from 0.66 to 0.88.
	near(t, "per-link pps", r.Churn[1].Ours.Mean, 0.75, 0.03)
	for i, want := range []float64{0.5, 0.3, 0.07} {
		near(t, "flips of a small cell", r.SmallCells[i].Ours.Mean, want, 0.04)
	}
	// The luck of the study's geometries scales its whole sweep, so the shape must agree closely.
	for i, c := range r.Sweep {
		first := r.Sweep[i%2]
		near(t, fmt.Sprint(c.Quantity, " at ", c.HysteresisDB), c.Ours.Mean/first.Ours.Mean, c.Published/first.Published, 0.015)
	}
}

func TestRulesOnAKnownCell(t *testing.T) {
	s := study(t, fixedCell(10, 5, -3, -8, -20)) // SF7, SF7, SF8, SF10, unreachable
	for rule, want := range map[Rule][3]float64{
		Static:  {3 / (4 * t9), 3, 9},
		PerCell: {4 / (4 * t10), 4, 10},
		PerLink: {4 / (2*t7 + t8 + t10), 4, 8},
		Oracle:  {2 / (4 * t7), 2, 7},
	} {
		for q, value := range want {
			near(t, fmt.Sprint(rule, Quantity(q)), s.Result.Rules[rule].Get(Quantity(q)).Mean, value, 1e-9)
		}
	}
	if h := s.Holdback; h.Member.Node.Name != "D" || h.Peers != 0 {
		t.Fatalf("held back by %+v", h)
	}
	near(t, "per-cell without D", s.Holdback.Without.PerCell, 3/(3*t8), 1e-9)
	near(t, "per-link without D", s.Holdback.Without.PerLink, 3/(2*t7+t8), 1e-9)
}

func TestHoldbackCountsThoseThatShareTheSlowestSF(t *testing.T) {
	h := study(t, fixedCell(10, -8, -8.5)).Holdback
	if h.Member.Node.Name != "C" || h.Peers != 1 {
		t.Errorf("%+v", *h)
	}
	near(t, "without C", h.Without.PerCell, 1/t10, 1e-9)
	near(t, "without B and C", h.WithoutPeers.PerCell, 1/t7, 1e-9)
	if h := study(t, fixedCell(-8, -8.5, -30)).Holdback; h != nil {
		t.Errorf("equal members are held back: %v", h)
	}
}

func TestHysteresisIsOneSided(t *testing.T) {
	c := fixedCell(0)
	c.Churn, c.FadingDB, c.Runs = true, 0, 1
	// SF7 needs −1.5 dB, and 1 dB to speed up to it.
	c.walkDB = []float64{0, -2, 0, 0.9, 1, -13, -30, 0, -7, -2}
	c.Ticks = len(c.walkDB)
	var got []string
	for _, m := range c.history(t.Context()) {
		got = append(got, c.Ladder().Name(m.Link))
		if m.Cell != m.Link {
			t.Errorf("a cell of one holds rung %d and its member %d", m.Cell, m.Link)
		}
	}
	if want := strings.Fields("SF7 SF8 SF8 SF8 SF7 SF12 unreachable SF7 SF10 SF9"); !reflect.DeepEqual(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
	r := study(t, c).Result
	near(t, "link flips", r.Rules[PerLink].Flips.Mean, 0.5, 1e-9)
	near(t, "cell flips", r.Rules[PerCell].Flips.Mean, 0.5, 1e-9)
	near(t, "static pps", r.Rules[Static].PPS.Mean, 0.7/t9, 1e-9)
	near(t, "oracle pps", r.Rules[Oracle].PPS.Mean, 0.5/t7, 1e-9)
}

func TestOverheadByHand(t *testing.T) {
	c := fixedCell(10, -8)
	c.Overhead = true
	r := study(t, c).Result
	// At SF10 a symbol is 8.192 ms. A beacon of 20 or 22 bytes takes 53.25 of them.
	const beacon = 0.436224 + 0.010
	near(t, "per-cell", r.Rules[PerCell].PPS.Mean, 2/(beacon+2*(t10+0.010)), 1e-9)
	near(t, "per-link", r.Rules[PerLink].PPS.Mean, 2/(beacon+0.300+1.600), 1e-9)
	near(t, "gross gain", r.GrossGain.Mean, 2*t10/(t7+t10), 1e-9)

	// 79 grants of 3 bytes fill a frame, so 80 need a second one.
	s, sf7 := c.schedule(), c.Ladder()[0]
	near(t, "a second beacon frame", s.beaconMS(sf7, 80, true)-s.beaconMS(sf7, 79, true), 58.25*1.024+10, 1e-9)
}

func TestDoubleBandwidthDoublesTheRateForThreeDecibels(t *testing.T) {
	for snr, want := range map[float64]float64{1.6: 2 / t7, 1.4: 2 / t8, -1.2: 1 / t7, -13.9: 1 / t12} {
		c := fixedCell(snr)
		c.WideToo = true
		near(t, fmt.Sprint("pps at ", snr), study(t, c).Result.Rules[PerLink].PPS.Mean, want, 1e-9)
	}
}

func TestFadingHasTheDeviationAndMemoryAskedFor(t *testing.T) {
	for ticks, want := range map[float64]float64{0: 0, 10: 1 / math.E} {
		c := fixedCell(0)
		c.CorrelationTicks, c.Ticks = ticks, 200_000
		history := c.history(t.Context())
		var power, lagged float64
		for i, m := range history[10:] {
			power += m.SNRDB * m.SNRDB
			lagged += m.SNRDB * history[i].SNRDB
		}
		near(t, "deviation", math.Sqrt(power/float64(c.Ticks)), 6, 0.15)
		near(t, "correlation after 10 ticks", lagged/power, want, 0.03)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	// Static SF9 reaches the share of the disc that lies within its range.
	truth := 50 * math.Pow(math.Pow(10, (17-40+117+6.5)/27)/6000, 2)
	gain := study(t, disc(50)).Result.Gain.Mean
	var reachCovered, gainCovered float64
	const trials = 1000
	for seed := range uint64(trials) {
		c := disc(50)
		c.Draws, c.Seed = 20, seed+2
		r := study(t, c).Result
		if e := r.Rules[Static].Reach; e.Low <= truth && truth <= e.High {
			reachCovered++
		}
		if r.Gain.Low <= gain && gain <= r.Gain.High {
			gainCovered++
		}
	}
	near(t, "coverage of the reach", reachCovered/trials, 0.95, 0.025)
	near(t, "coverage of the gain", gainCovered/trials, 0.95, 0.025)
}

func TestSeedFixesTheResultOnAnyNumberOfCores(t *testing.T) {
	c := disc(10)
	c.Churn, c.Runs = true, 9
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := study(t, c).Result
	runtime.GOMAXPROCS(4)
	if study(t, c).Result != one {
		t.Error("the result depends on the cores")
	}
	c.Seed++
	if study(t, c).Result == one {
		t.Error("the seed changes nothing")
	}
}

func TestMembersOutOfReachLeaveTheGainAlone(t *testing.T) {
	const want = 3 * t12 / (2*t7 + t12)
	r := study(t, fixedCell(10, 10, -13, -30, -30, -30, -30, -30, -30)).Result
	near(t, "the gain in a scene", r.Gain.Mean, want, 1e-9)
	near(t, "the ratio of its rates", r.Rules[PerLink].PPS.Mean/r.Rules[PerCell].PPS.Mean, want, 1e-9)

	// SF12 reaches 10 km, so a disc of 20 km holds one of 10 km and three times as many members beyond it.
	inner, outer := disc(100), disc(400)
	inner.RadiusM, outer.RadiusM = 10_000, 20_000
	inner.Draws, outer.Draws = 300, 300
	wide := study(t, outer).Result
	near(t, "the gain on a wide disc", wide.Gain.Mean, study(t, inner).Result.Gain.Mean, 0.05)
	near(t, "per-cell with the study's wasted slots", wide.Rules[PerCell].PPS.Mean, 0.25/t12, 0.002)
}

func TestFlipsCanTurnTheAdviceToPerCell(t *testing.T) {
	r := Result{Churn: true, Gain: stats.Of(1.5)}
	r.Rules[PerCell] = Figures{PPS: stats.Of(1), Reach: stats.Of(10)}
	for flips, want := range map[float64]Rule{0.1: PerLink, 0.4: PerCell} {
		r.Rules[PerLink] = Figures{PPS: stats.Of(1.5), Reach: stats.Of(10), Flips: stats.Of(flips)}
		if got := r.Best(); got != want {
			t.Errorf("with %v flips the advice is %v", flips, got)
		}
	}
}

func TestSizesRunThroughThePublishedCells(t *testing.T) {
	s, err := study(t, disc(50)).WithSizes(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	perLink := map[int]float64{}
	for _, r := range s.Sizes {
		perLink[r.Members] = r.Rules[PerLink].PPS.Mean
	}
	for members, want := range map[int]float64{10: 1.365, 50: 1.318, 200: 1.309} {
		near(t, fmt.Sprint("per-link at ", members), perLink[members], want, 0.04)
	}

	// One member of the two is as often the near one as the far one.
	s, err = study(t, fixedCell(10, -8)).WithSizes(t.Context(), nil)
	if err != nil || len(s.Sizes) != 2 {
		t.Fatal(err, s.Sizes)
	}
	near(t, "a scene's cell of one", s.Sizes[0].Rules[PerCell].PPS.Mean, (1/t7+1/t10)/2, 0.15)
}

func TestTooMuchWorkIsRefused(t *testing.T) {
	c := disc(1e6)
	c.Churn = true
	if _, err := c.study(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "the limit is 10,000,000,000") {
		t.Errorf("got %v", err)
	}
}

func TestCancellingEndsALongRun(t *testing.T) {
	c := disc(1000)
	c.Churn, c.Runs, c.Ticks = true, 10, 1e6
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := c.Run(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPublishedTables(b *testing.B) {
	for b.Loop() {
		if _, err := Reproduce(b.Context(), PublishedDraws, PublishedDraws, 1, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkChurn(b *testing.B) {
	for _, size := range [][2]int{{50, 500}, {5000, 500}, {50, 50_000}} {
		b.Run(fmt.Sprintf("members=%d/ticks=%d", size[0], size[1]), func(b *testing.B) {
			c := disc(size[0])
			c.Churn, c.Runs, c.Ticks = true, 1, size[1]
			for b.Loop() {
				if _, err := c.Run(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*size[0]*size[1]), "ns/member-tick")
		})
	}
}
