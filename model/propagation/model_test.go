package propagation

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/propagation/p1812"
	"meshplan/model/terrain"
	"meshplan/storage/refdata"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

func tuned(frequencyMHz float64, environment model.Environment) *terrainModel {
	var m terrainModel
	m.tune(Settings{FrequencyMHz: frequencyMHz, Environment: environment})
	return &m
}

func endIn(environment model.Environment, heightM float64) End {
	return End{HeightM: heightM, Surroundings: Chosen(environment)}
}

func flatLand(lengthM, stepM float64) *terrain.Profile {
	return &terrain.Profile{DistanceM: lengthM, HeightsM: make([]float64, int(lengthM/stepM)+1), LatitudeDeg: 45}
}

func TestKnifeEdge(t *testing.T) {
	for nu, want := range map[float64]float64{-0.78: 0, 0: 6.033, 1: 13.926, 2.4: 20.539} {
		near(t, "J", KnifeEdgeDB(nu), want, 0.001)
	}
}

func TestP2108Cases(t *testing.T) {
	valid := 0
	for _, c := range refdata.Table(t, "itu/p2108_cases.csv") {
		if c["rtn"] != "0" {
			continue
		}
		valid++
		ghz, heightM, clutterM := c.Number("f__ghz"), c.Number("h__meter"), c.Number("R__meter")
		got := obstructedGainDB(ghz, heightM, clutterM, c.Number("w_s__meter"))
		if c.Number("clutter_type") <= 2 {
			got = openGainDB(math.Log10(ghz), heightM, clutterM)
		}
		near(t, "Ah", got, c.Number("A_h__db"), 0.06)
	}
	if valid != 18 {
		t.Errorf("%d valid cases, want 18", valid)
	}
}

func (m *terrainModel) totalDB(g *terrain.Profile, tx, rx End) float64 {
	return m.Loss(g, tx, rx).TotalDB
}

func TestSummitsSeeEachOtherInFreeSpace(t *testing.T) {
	g := flatLand(100_000, 100)
	for i := range 10 {
		g.HeightsM[i], g.HeightsM[1000-i] = float64(1000-100*i), float64(1000-100*i)
	}
	summit := endIn(model.Open, 2)
	near(t, "loss", tuned(869, model.Suburban).totalDB(g, summit, summit), 131.2, 0.05)
}

func TestRaisingAnAntennaOverFlatLandNeverCosts(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for i := range 300 {
		m, tx, rx, before := anyModel(r), anyEnd(r), anyEnd(r), math.Inf(1)
		g := flatLand([]float64{300, 2000, 15000, 60000}[i%4], 50)
		rx.HeightM = min(rx.HeightM, 60)
		for tx.HeightM = 0; tx.HeightM < 60; tx.HeightM += 0.5 {
			got := m.totalDB(g, tx, rx)
			if !(got <= before+0.1) { // the slant distance grows a little
				t.Errorf("case %d: %.2f dB at %g m, after %.2f", i, got, tx.HeightM, before)
			}
			before = got
		}
	}
}

// landscape is a random walk, from plains to mountains, which is sea wherever it would dip below zero.
func landscape(r *rand.Rand, points int, stepM float64) *terrain.Profile {
	g := &terrain.Profile{
		DistanceM: float64(points-1) * stepM, HeightsM: make([]float64, points), NearSea: true, LatitudeDeg: 140*r.Float64() - 70,
	}
	roughness := math.Pow(10, -3.5*r.Float64()) * 0.2 * stepM
	heightM, slope := 30*roughness*r.NormFloat64()+5, 0.0
	for i := range points {
		slope = 0.8*slope + roughness*r.NormFloat64()
		heightM += slope
		g.HeightsM[i] = max(heightM, 0)
	}
	return g
}

var patchwork = terrain.New().WithCover(terrain.CoverSource{
	Bound: geo.Pad(origin.Bound(), 60_000),
	Reader: terrain.CoverFunc(func(p orb.Point) terrain.Cover {
		return terrain.Cover(int(2.5+2.4*math.Sin(eastM(p)/400)*math.Cos(eastM(p)/2700)) % 5)
	}),
})

// underCover is the same ground with woods, towns and fields on it.
func underCover(g *terrain.Profile) *terrain.Profile {
	var covered terrain.Profile
	patchwork.SampleN(&covered, origin, geo.Destination(origin, 90, g.DistanceM), len(g.HeightsM))
	covered.HeightsM, covered.DistanceM, covered.Unknown, covered.NearSea = g.HeightsM, g.DistanceM, 0, true
	return &covered
}

// anyEnd is in one environment or in a blend, on a summit or not.
func anyEnd(r *rand.Rand) End {
	heightM, environment := math.Pow(10, 2.5*r.Float64()-0.5), model.Environment(r.IntN(int(environments)))
	if r.IntN(2) == 0 {
		return endIn(environment, heightM)
	}
	cuts := []float64{r.Float64(), r.Float64(), r.Float64()}
	slices.Sort(cuts)
	cover := terrain.Shares{Bare: cuts[0], Trees: cuts[1] - cuts[0], Built: cuts[2] - cuts[1]}
	end := End{HeightM: heightM}
	end.Surroundings.Blend(environment, cover, SummitShare(40*r.Float64()))
	return end
}

func TestWeightsAddUpToOne(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 1000 {
		s, sum := anyEnd(r).Surroundings, 0.0
		for _, weight := range s.Weights {
			sum += weight
		}
		if math.Abs(sum-1) > 1e-12 || slices.Min(s.Weights[:]) < 0 || s.Cleared > s.Weights[model.Open] {
			t.Fatalf("%+v", s.Weights)
		}
	}
}

func anyModel(r *rand.Rand) *terrainModel {
	return tuned([]float64{433, 869, 915, 2440}[r.IntN(4)], model.Environment(r.IntN(int(environments))))
}

func TestLossIsReciprocalAndNeverBelowFreeSpace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 5000 {
		m, tx, rx := anyModel(r), anyEnd(r), anyEnd(r)
		g := landscape(r, terrain.MinPoints+r.IntN(600), []float64{0.25, 31, 93, 470}[r.IntN(4)])
		forward := m.over(g, &tx, &rx)
		slices.Reverse(g.HeightsM)
		near(t, fmt.Sprint("reverse ", i), m.totalDB(g, rx, tx), forward.TotalDB(), 1e-3)
		if forward.TotalDB() < forward.FreeSpaceDB-1e-9 {
			t.Errorf("case %d: %+v is below free space", i, forward)
		}
	}
}

// plainInput is a path as the plain P.1812 takes it, with the clutter and the heights that the model gives it.
func plainInput(m *terrainModel, g *terrain.Profile, tx, rx End) p1812.Input {
	l, last := m.over(g, &tx, &rx), len(g.HeightsM)-1
	in := p1812.Input{
		TxHeightM: l.Tx.RaisedM, RxHeightM: l.Rx.RaisedM, FrequencyGHz: m.ghz, TimePct: 50, LapseRate: 39.25,
		Refractivity: 325, LatitudeDeg: g.LatitudeDeg, TxCoastKm: 500, RxCoastKm: 500, ClosedForm: true,
	}
	landKm := 0.0
	for i, clutterM := range m.Obstacles(g, tx, rx).ClutterM {
		in.Profile = append(in.Profile, p1812.Point{Km: float64(i) * stepKm(g), GroundM: g.HeightsM[i], ClutterM: clutterM})
		ownKm := stepKm(g)
		if i == 0 || i == last {
			ownKm /= 2
		}
		landKm += ownKm
		if g.Sea(i) {
			in.SeaShare, landKm = in.SeaShare+ownKm/lengthKm(g), 0
		}
		in.LandKm = max(in.LandKm, landKm)
	}
	in.InlandKm = in.LandKm
	if g.Sea(0) {
		in.TxCoastKm = 0
	}
	if g.Sea(last) {
		in.RxCoastKm = 0
	}
	return in
}

// ducts reports whether ducting loses less than diffraction.
func ducts(r p1812.Result) bool { return r.Lba < r.Lbfs+r.Ld50 }

func TestTheFastCodeEqualsThePlainP1812(t *testing.T) {
	r, ducted, inSight, worstDB := rand.New(rand.NewPCG(2, 2)), 0, 0, 0.0
	const paths = 4000
	for i := range paths {
		m, tx, rx := anyModel(r), anyEnd(r), anyEnd(r)
		g := landscape(r, terrain.MinPoints+r.IntN(1+r.IntN(1500)), []float64{31, 93, 470}[r.IntN(3)])
		g.LatitudeDeg = 180*r.Float64() - 90
		if i%4 == 1 && g.DistanceM < 50_000 {
			g = underCover(g)
		}
		if i%4 == 0 {
			for k := range g.HeightsM {
				g.HeightsM[k] += terrain.CaspianM
			}
		}
		got, want := m.over(g, &tx, &rx), p1812.Loss(plainInput(m, g, tx, rx))
		near(t, fmt.Sprint("Lb of case ", i), got.Basic.TotalDB(), want.Lb, 0.001)
		near(t, fmt.Sprint("Ld50 of case ", i), got.EdgeDB+got.SphereDB, want.Ld50, 0.001)
		worstDB = max(worstDB, math.Abs(got.Basic.TotalDB()-want.Lb))
		if ducts(want) {
			ducted++
		}
		if got.Nu < 0 {
			inSight++
		}
	}
	t.Logf("largest difference %.1g dB", worstDB)
	if min(ducted, inSight) < paths/50 {
		t.Errorf("only %d cases are ducted and %d in sight", ducted, inSight)
	}
}

func TestSweepEqualsWholeProfiles(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 400 {
		stepM := []float64{31, 93, 470, 900}[r.IntN(4)]
		m, g, tx, rx := anyModel(r), landscape(r, 500, stepM), anyEnd(r), anyEnd(r)
		if i%2 == 0 && stepM < 100 {
			g = underCover(g)
		}
		var stops []Stop
		for k := int(math.Ceil(SweepStartM(stepM) / stepM)); k < len(g.HeightsM); k += r.IntN(8) {
			end := []End{rx, anyEnd(r)}[r.IntN(2)]
			stops = append(stops, Stop{End: end, DistanceM: float64(k) * stepM, GroundM: g.HeightsM[k], LatitudeDeg: g.LatitudeDeg})
		}
		m.Sweep(g, tx, stops)
		for _, stop := range stops {
			part := *g
			part.DistanceM, part.HeightsM = stop.DistanceM, g.HeightsM[:int(math.Round(stop.DistanceM/stepM))+1]
			near(t, fmt.Sprint("radial ", i, " at ", stop.DistanceM), stop.LossDB, m.totalDB(&part, tx, stop.End), 1e-5)
		}
	}
}

func TestClassic(t *testing.T) {
	var c classicModel
	c.tune(Settings{FrequencyMHz: 868, Exponent: model.Some(3.0)})
	near(t, "no terrain", c.terms(1000, nil, 2, 2).DistanceDB, 31.22+90, 0.01)

	// 4.7 km with a 50 m ridge at 2 km: it stands 50.32 − 10 m above the ray, where F1 is 19.92 m.
	ground := make([]float64, ClassicPoints)
	ground[20] = 50
	near(t, "ν", c.terms(4700, ground, 10, 10).Nu, math.Sqrt2*40.318/19.920, 0.001)
	near(t, "edge", c.terms(4700, ground, 10, 10).EdgeDB, 22.02, 0.01)
	near(t, "clear", c.terms(4700, ground, 100, 100).EdgeDB, 0, 0)
}

// The expected figures are those of an independent implementation of the same two models.
func TestErrorOnMeasuredLinks(t *testing.T) {
	text, err := os.ReadFile(refdata.Path(t, "measurements/brazil915.json"))
	if err != nil {
		t.Fatal(err)
	}
	var links []struct {
		Set        string
		Htg, Hrg   float64
		Km         float64   `json:"d_km"`
		HeightM    []float64 `json:"h_m"`
		MeasuredDB []float64 `json:"loss_db"`
	}
	if err := json.Unmarshal(text, &links); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		set              string
		environment      model.Environment
		terrain, classic [2]float64 // bias and RMSE
	}{
		{"rural", model.Open, [2]float64{-5.6, 9.6}, [2]float64{-8.3, 10.8}},
		{"urban", model.Urban, [2]float64{-7.2, 8.5}, [2]float64{-1.4, 4.3}},
	} {
		var terrainDB, classicDB []float64
		old := new(Models).Tune(Settings{Kind: model.ClassicModel, FrequencyMHz: 915, Environment: c.environment})
		for _, l := range links {
			if l.Set == c.set {
				measuredDB, _ := meanAndRMS(l.MeasuredDB)
				g := &terrain.Profile{DistanceM: l.Km * 1000, HeightsM: l.HeightM, LatitudeDeg: -20}
				tx, rx := endIn(c.environment, l.Htg), endIn(c.environment, l.Hrg)
				terrainDB = append(terrainDB, tuned(915, c.environment).totalDB(g, tx, rx)-measuredDB)
				g.HeightsM = resample(l.HeightM)
				classicDB = append(classicDB, old.Loss(g, tx, rx).TotalDB-measuredDB)
			}
		}
		score := func(name string, errorsDB []float64, want [2]float64) {
			bias, rmse := meanAndRMS(errorsDB)
			t.Logf("%s, %d %s links: bias %.1f dB, RMSE %.1f dB", name, len(errorsDB), c.set, bias, rmse)
			near(t, name+" bias", bias, want[0], 0.2)
			near(t, name+" RMSE", rmse, want[1], 0.2)
		}
		score("terrain", terrainDB, c.terrain)
		score("classic", classicDB, c.classic)
	}
}

func meanAndRMS(values []float64) (mean, rms float64) {
	for _, v := range values {
		mean, rms = mean+v/float64(len(values)), rms+v*v/float64(len(values))
	}
	return mean, math.Sqrt(rms)
}

func resample(heightM []float64) []float64 {
	points := make([]float64, ClassicPoints)
	for i := range points {
		whole, part := math.Modf(float64(i*(len(heightM)-1)) / (ClassicPoints - 1))
		points[i] = heightM[int(whole)]*(1-part) + heightM[min(int(whole)+1, len(heightM)-1)]*part
	}
	return points
}

func TestTheDuctingBoundHoldsAtEveryLatitude(t *testing.T) {
	m := tuned(869, model.Open)
	for latitude := 0.0; latitude <= 90; latitude++ {
		for _, lengthM := range []float64{200, 3000, 20_000, 100_000, 500_000} {
			// Smooth ground, high antennas and hardly any land favour ducts most.
			climate := climate{latitudeDeg: latitude}
			m.whole.survey(flatLand(lengthM, lengthM/50), model.Open, &End{}, &End{})
			p := m.whole.reduce(3000, 3000)
			txMrad, rxMrad := p.angles()
			if !m.mayDuct(&p, &climate, txMrad, rxMrad, m.ductingDB(&p, &climate, txMrad, rxMrad)+1e-6) {
				t.Errorf("the bound fails at %g° over %g m", latitude, lengthM)
			}
		}
	}
}
