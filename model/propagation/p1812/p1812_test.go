package p1812

import (
	"math"
	"testing"

	"meshplan/storage/refdata"
)

type profiles map[string][]Point

// input reads the columns that both validation sets have.
func (p profiles) input(t *testing.T, c refdata.Row) Input {
	t.Helper()
	name := c["profile"]
	if p[name] == nil {
		for _, r := range refdata.Table(t, "itu/profiles/"+name+".csv") {
			p[name] = append(p[name], Point{Km: r.Number("d_km"), GroundM: r.Number("h_m"), ClutterM: r.Number("R_m")})
		}
	}
	return Input{
		Profile: p[name], TxHeightM: c.Number("htg"), RxHeightM: c.Number("hrg"), FrequencyGHz: c.Number("f"),
		Horizontal: c["pol"] == "H", TimePct: 50, LapseRate: c.Number("dN"), SeaShare: c.Number("omega"),
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.6f, want %.6f ± %g", what, got, want, tolerance)
	}
}

func TestP1812ValidationCases(t *testing.T) {
	cases, known := refdata.Table(t, "itu/p1812_cases.csv"), profiles{}
	if len(cases) != 63 {
		t.Fatalf("%d cases, want 63", len(cases))
	}
	worst := 0.0
	for _, c := range cases {
		in := known.input(t, c)
		in.TimePct, in.Refractivity, in.LatitudeDeg = c.Number("p"), c.Number("N0"), c.Number("phi")
		in.LandKm, in.InlandKm = c.Number("dtm"), c.Number("dlm")
		in.TxCoastKm, in.RxCoastKm = c.Number("dct"), c.Number("dcr")
		r := Loss(in)
		for column, got := range map[string]float64{
			"Lb": r.Lb, "Lbfs": r.Lbfs, "Lbulla": r.Lbulla, "Ld50": r.Ld50, "Lbs": r.Lbs, "Lba": r.Lba, "b0": r.Beta0,
		} {
			near(t, c["case"]+" "+column, got, c.Number(column), 1e-4)
		}
		worst = max(worst, math.Abs(r.Lb-c.Number("Lb")))

		in.ClosedForm = true
		near(t, c["case"]+" Lb in closed form", Loss(in).Lb, c.Number("Lb"), 0.001)
	}
	t.Logf("largest difference %.1g dB", worst)
}

func TestDeltaBullingtonValidationCases(t *testing.T) {
	cases, known := refdata.Table(t, "itu/deltabullington_cases.csv"), profiles{}
	if len(cases) != 302 {
		t.Fatalf("%d cases, want 302", len(cases))
	}
	worst := 0.0
	for _, c := range cases {
		r := Loss(known.input(t, c))
		for column, got := range map[string]float64{"hstd": r.Hstd, "hsrd": r.Hsrd, "Ld50": r.Ld50} {
			near(t, c["profile"]+" at "+c["f"]+" GHz "+column, got, c.Number(column), 1e-4)
		}
		worst = max(worst, math.Abs(r.Ld50-c.Number("Ld50")))
	}
	t.Logf("largest difference %.1g dB", worst)
}
