package propagation

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/storage/refdata"
)

func tuned(frequencyMHz float64, environment model.Environment) *Model {
	var m Model
	m.Tune(frequencyMHz, environment)
	return &m
}

func flatLand(lengthM, stepM float64) *Ground {
	return &Ground{LengthM: lengthM, HeightM: make([]float64, int(lengthM/stepM)+1), LatitudeDeg: 45}
}

func (m *Model) totalDB(g *Ground, tx, rx End) float64 {
	loss := m.Loss(g, tx, rx)
	return loss.TotalDB()
}

func TestFlatLandTable(t *testing.T) {
	for _, c := range []struct {
		environment model.Environment
		txM, rxM    float64
		lossDB      [3]float64
	}{
		{model.Open, 2, 2, [3]float64{121.1, 130.7, 150.9}},
		{model.Open, 30, 2, [3]float64{106.2, 115.7, 126.3}},
		{model.Open, 30, 30, [3]float64{91.2, 100.7, 111.2}},
		{model.Suburban, 30, 2, [3]float64{116.5, 129.6, 141.5}},
		{model.Suburban, 16, 16, [3]float64{91.2, 105.2, 120.9}},
		{model.Urban, 2, 2, [3]float64{147.9, 157.7, 170.6}},
		{model.Urban, 30, 2, [3]float64{124.7, 141.5, 160.0}},
		{model.Urban, 16, 16, [3]float64{101.4, 112.1, 124.4}},
		{model.DenseUrban, 16, 16, [3]float64{128.4, 138.2, 150.4}},
	} {
		for i, lengthM := range []float64{1000, 3000, 10000} {
			got := tuned(869, c.environment).totalDB(flatLand(lengthM, 50), End{c.txM, c.environment}, End{c.rxM, c.environment})
			near(t, fmt.Sprint(c.environment, c.txM, c.rxM, lengthM), got, c.lossDB[i], 0.2)
		}
	}
}

func TestSummitsSeeEachOtherInFreeSpace(t *testing.T) {
	g := flatLand(100_000, 100)
	for i := range 10 {
		g.HeightM[i], g.HeightM[1000-i] = float64(1000-100*i), float64(1000-100*i)
	}
	summit := End{2, model.Open}
	near(t, "loss", tuned(869, model.Suburban).totalDB(g, summit, summit), 131.2, 0.05)
}

func TestRaisingAnAntennaOverFlatLandNeverCosts(t *testing.T) {
	for _, environment := range model.Environments {
		for _, lengthM := range []float64{300, 2000, 15000, 60000} {
			m, g, before := tuned(869, environment), flatLand(lengthM, 50), math.Inf(1)
			for heightM := 0.0; heightM < 60; heightM += 0.5 {
				got := m.totalDB(g, End{heightM, environment}, End{2, environment})
				if !(got <= before+0.1) { // the slant distance grows a little
					t.Errorf("%v, %g m: %.2f dB at %g m, after %.2f", environment, lengthM, got, heightM, before)
				}
				before = got
			}
		}
	}
}

// landscape is a random walk, from plains to mountains, which is sea wherever it would dip below zero.
func landscape(r *rand.Rand, points int, stepM float64) *Ground {
	g := &Ground{float64(points-1) * stepM, make([]float64, points), true, 140*r.Float64() - 70}
	roughness := math.Pow(10, -3.5*r.Float64()) * 0.2 * stepM
	heightM, slope := 30*roughness*r.NormFloat64()+5, 0.0
	for i := range points {
		slope = 0.8*slope + roughness*r.NormFloat64()
		heightM += slope
		g.HeightM[i] = max(heightM, 0)
	}
	return g
}

func anyEnd(r *rand.Rand) End {
	return End{math.Pow(10, 2.5*r.Float64()-0.5), model.Environments[r.IntN(4)]}
}

func anyModel(r *rand.Rand) *Model {
	return tuned([]float64{433, 869, 915, 2440}[r.IntN(4)], model.Environments[r.IntN(4)])
}

func TestLossIsReciprocalAndNeverBelowFreeSpace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 5000 {
		m, tx, rx := anyModel(r), anyEnd(r), anyEnd(r)
		g := landscape(r, MinPoints+r.IntN(600), []float64{0.25, 31, 93, 470}[r.IntN(4)])
		forward := m.Loss(g, tx, rx)
		slices.Reverse(g.HeightM)
		near(t, fmt.Sprint("reverse ", i), m.totalDB(g, rx, tx), forward.TotalDB(), 1e-3)
		if forward.TotalDB() < forward.FreeSpaceDB-1e-9 {
			t.Errorf("case %d: %+v is below free space", i, forward)
		}
	}
}

func TestShortCutsAtTheMedianChangeNothing(t *testing.T) {
	r, ducted := rand.New(rand.NewPCG(2, 2)), 0
	for i := range 5000 {
		m, g := anyModel(r), landscape(r, MinPoints+r.IntN(1500), 93)
		climate := Climate{g.LatitudeDeg, 0, g.LengthM / 1000, g.LengthM / 1000, 500, 500}
		var p path
		p.analyse(m.Profile(g, anyEnd(r), anyEnd(r)), 10+30*r.Float64(), 10, m.radiusKm)
		txMrad, rxMrad := p.angles()
		ductingDB := m.ductingDB(&p, &climate, txMrad, rxMrad)
		if !m.mayDuct(&p, &climate, txMrad, rxMrad, ductingDB+1e-6) {
			t.Errorf("case %d: the bound exceeds the ducting loss of %.1f dB", i, ductingDB)
		}
		if ductingDB < m.diffracted(&p, &climate).TotalDB() {
			ducted++
		}
	}
	if ducted < 100 {
		t.Errorf("only %d cases are ducted", ducted)
	}
}

func TestSweepEqualsWholeProfiles(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 400 {
		stepM := []float64{31, 93, 470, 900}[r.IntN(4)]
		m, g, tx, rx := anyModel(r), landscape(r, 500, stepM), anyEnd(r), anyEnd(r)
		sweep := Sweep{Model: *m}
		sweep.Start(g, tx)
		for k := int(math.Ceil(SweepStartM(stepM) / stepM)); k < len(g.HeightM); k += r.IntN(8) {
			rx := []End{rx, {rx.HeightM, model.Open}}[r.IntN(2)]
			lengthM := float64(k) * stepM
			got := sweep.LossDB(Spot{lengthM, g.HeightM[k], g.LatitudeDeg}, rx)
			want := m.totalDB(&Ground{lengthM, g.HeightM[:k+1], true, g.LatitudeDeg}, tx, rx)
			near(t, fmt.Sprint("radial ", i, " point ", k), got, want, 0.02)
		}
	}
}

func TestClassic(t *testing.T) {
	wavelengthM := WavelengthM(868)
	c := Classic{wavelengthM, model.FreeSpaceAtOneMetreDB(299.792458 / wavelengthM), 3}
	near(t, "no terrain", c.Loss(1000, nil, 2, 2).TotalDB(), 31.22+90, 0.01)

	// 4.7 km with a 50 m ridge at 2 km: it stands 50.32 − 10 m above the ray, where F1 is 19.92 m.
	ground := make([]float64, ClassicPoints)
	ground[20] = 50
	near(t, "ν", c.Loss(4700, ground, 10, 10).Nu, math.Sqrt2*40.318/19.920, 0.001)
	near(t, "edge", c.Loss(4700, ground, 10, 10).EdgeDB, 22.02, 0.01)
	near(t, "clear", c.Loss(4700, ground, 100, 100).EdgeDB, 0, 0)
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
		var terrain, classic []float64
		old := Classic{WavelengthM(915), model.FreeSpaceAtOneMetreDB(915), c.environment.Exponent()}
		for _, l := range links {
			if l.Set == c.set {
				measuredDB, _ := meanAndRMS(l.MeasuredDB)
				g := &Ground{LengthM: l.Km * 1000, HeightM: l.HeightM, LatitudeDeg: -20}
				terrain = append(terrain, tuned(915, c.environment).totalDB(g, End{l.Htg, c.environment}, End{l.Hrg, c.environment})-measuredDB)
				classic = append(classic, old.Loss(g.LengthM, resample(l.HeightM), l.Htg, l.Hrg).TotalDB()-measuredDB)
			}
		}
		score := func(name string, errorsDB []float64, want [2]float64) {
			bias, rmse := meanAndRMS(errorsDB)
			t.Logf("%s, %d %s links: bias %.1f dB, RMSE %.1f dB", name, len(errorsDB), c.set, bias, rmse)
			near(t, name+" bias", bias, want[0], 0.2)
			near(t, name+" RMSE", rmse, want[1], 0.2)
		}
		score("terrain", terrain, c.terrain)
		score("classic", classic, c.classic)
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
			climate := Climate{LatitudeDeg: latitude, TxCoastKm: 500, RxCoastKm: 500}
			var p path
			p.analyse(m.Profile(flatLand(lengthM, lengthM/50), End{}, End{}), 3000, 3000, m.radiusKm)
			txMrad, rxMrad := p.angles()
			if !m.mayDuct(&p, &climate, txMrad, rxMrad, m.ductingDB(&p, &climate, txMrad, rxMrad)+1e-6) {
				t.Errorf("the bound fails at %g° over %g m", latitude, lengthM)
			}
		}
	}
}

func TestASurveyChangesNoPath(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for i := range 3000 {
		m, g := anyModel(r), landscape(r, MinPoints+r.IntN(1500), 93)
		for k := range g.HeightM[:len(g.HeightM)*(i%2)] {
			g.HeightM[k] -= 28.5 // as by the Caspian
		}
		points, txM, rxM := m.Profile(g, anyEnd(r), anyEnd(r)), anyEnd(r).HeightM, anyEnd(r).HeightM
		var want, got path
		want.analyse(points, txM, rxM, m.radiusKm)
		m.surveyed.take(g, m.clutterM)
		got.analyseSurveyed(points, m.surveyed, txM, rxM, m.radiusKm)
		if got.tx != want.tx || got.rx != want.rx || got.edge != want.edge || got.intrusionM != want.intrusionM {
			t.Fatalf("case %d: horizons %+v and %+v, want %+v and %+v", i, got.tx, got.rx, want.tx, want.rx)
		}
		gotTxM, gotRxM := got.fit.line(got.km)
		wantTxM, wantRxM := want.fit.line(want.km)
		near(t, "the fitted line at the transmitter", gotTxM, wantTxM, 1e-6)
		near(t, "the fitted line at the receiver", gotRxM, wantRxM, 1e-6)
	}
}
