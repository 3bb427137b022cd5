package propagation

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"meshplan/storage/refdata"
)

// row is a line of a reference table, by column name.
type row map[string]string

func (r row) number(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(column + ": " + err.Error())
	}
	return value
}

func readRows(t *testing.T, name string) []row {
	t.Helper()
	file, err := os.Open(refdata.Path(t, "itu/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows := make([]row, len(lines)-1)
	for i := range rows {
		rows[i] = row{}
		for j, column := range lines[0] {
			rows[i][column] = lines[i+1][j]
		}
	}
	return rows
}

type profiles map[string][]Point

func (p profiles) read(t *testing.T, name string) []Point {
	t.Helper()
	if p[name] == nil {
		for _, r := range readRows(t, "profiles/"+name+".csv") {
			p[name] = append(p[name], Point{r.number("d_km"), r.number("h_m"), r.number("R_m")})
		}
	}
	return p[name]
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

func TestKnifeEdge(t *testing.T) {
	for nu, want := range map[float64]float64{-0.78: 0, 0: 6.033, 1: 13.926, 2.4: 20.539} {
		near(t, "J", KnifeEdgeDB(nu), want, 0.001)
	}
}

func TestP1812ValidationCases(t *testing.T) {
	cases, known := readRows(t, "p1812_cases.csv"), profiles{}
	if len(cases) != 63 {
		t.Fatalf("%d cases, want 63", len(cases))
	}
	worst := 0.0
	for _, c := range cases {
		conditions := Conditions{c.number("f"), c["pol"] == "H", c.number("p"), c.number("dN"), c.number("N0")}
		climate := Climate{c.number("phi"), c.number("omega"), c.number("dtm"), c.number("dlm"), c.number("dct"), c.number("dcr")}
		profile := known.read(t, c["profile"])
		got := P1812(conditions, climate, profile, c.number("htg"), c.number("hrg"))
		near(t, c["case"]+" Lb", got.TotalDB(), c.number("Lb"), 0.01)
		near(t, c["case"]+" Lbfs", got.FreeSpaceDB, c.number("Lbfs"), 0.01)
		near(t, c["case"]+" Lbulla", got.EdgeDB, c.number("Lbulla"), 0.01)
		near(t, c["case"]+" Ld50", got.EdgeDB+got.SphereDB, c.number("Ld50"), 0.01)
		near(t, c["case"]+" b0", climate.anomalousPct(), c.number("b0"), 1e-6)
		worst = max(worst, math.Abs(got.TotalDB()-c.number("Lb")))

		m := newMethod(conditions)
		var p path
		p.analyse(profile, c.number("htg"), c.number("hrg"), m.radiusKm)
		txMrad, rxMrad := p.angles()
		near(t, c["case"]+" Lba", m.ductingDB(&p, &climate, txMrad, rxMrad), c.number("Lba"), 0.01)
		if conditions.TimePct == 50 {
			near(t, c["case"]+" median", m.median(&p, &climate).TotalDB(), c.number("Lb"), 0.01)
		}
	}
	t.Logf("largest difference %.5f dB", worst)
}

func TestDeltaBullingtonValidationCases(t *testing.T) {
	cases, known := readRows(t, "deltabullington_cases.csv"), profiles{}
	if len(cases) != 302 {
		t.Fatalf("%d cases, want 302", len(cases))
	}
	worst := 0.0
	for _, c := range cases {
		m := newMethod(Conditions{FrequencyGHz: c.number("f"), Horizontal: c["pol"] == "H", TimePct: 50, LapseRate: c.number("dN")})
		var p path
		p.analyse(known.read(t, c["profile"]), c.number("htg"), c.number("hrg"), m.radiusKm)
		name := c["profile"] + " at " + c["f"] + " GHz"
		txM, rxM := p.smoothSurface()
		near(t, name+" hstd", txM, c.number("hstd"), 0.001)
		near(t, name+" hsrd", rxM, c.number("hsrd"), 0.001)
		edgeDB, sphereDB := m.diffractionDB(&p, c.number("omega"))
		near(t, name+" Ld50", edgeDB+sphereDB, c.number("Ld50"), 0.01)
		worst = max(worst, math.Abs(edgeDB+sphereDB-c.number("Ld50")))
	}
	t.Logf("largest difference %.5f dB", worst)
}

func TestP2108Cases(t *testing.T) {
	valid := 0
	for _, c := range readRows(t, "p2108_cases.csv") {
		if c["rtn"] != "0" {
			continue
		}
		valid++
		ghz, heightM, clutterM := c.number("f__ghz"), c.number("h__meter"), c.number("R__meter")
		got := obstructedGainDB(ghz, heightM, clutterM, c.number("w_s__meter"))
		if c.number("clutter_type") <= 2 {
			got = openGainDB(ghz, heightM, clutterM)
		}
		near(t, "Ah", got, c.number("A_h__db"), 0.06)
	}
	if valid != 18 {
		t.Errorf("%d valid cases, want 18", valid)
	}
}
