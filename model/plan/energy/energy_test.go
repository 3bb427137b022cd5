package energy

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/simtest"
)

const whPerMJ = 1e6 / 3600

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.3f, want %.3f", what, got, want)
	}
}

// sunWhM2 is a day's sunlight on a panel in the open.
func sunWhM2(latDeg, tiltDeg float64, day int, sunshine float64) float64 {
	whM2, _ := newPanel(latDeg, tiltDeg, &Horizon{}).sunlight(day, sunshine)
	return whM2
}

// The figures are those of chapter 3 of FAO Irrigation and Drainage Paper 56.
func TestSunlightMatchesTheWorkedExamplesOfFAO56(t *testing.T) {
	near(t, "example 8: above 20° S on 3 September", sunWhM2(-20, 0, 246, 0)/overcastShare/whPerMJ, 32.2, 0.05)
	_, hours := newPanel(-20, 0, &Horizon{}).sunlight(246, 0)
	near(t, "example 9: the daylight there", hours, 11.7, 0.05)
	near(t, "example 10: Rio de Janeiro in May", sunWhM2(-22.9, 0, 135, 7.1/10.9)/whPerMJ, 14.5, 0.1)
}

func TestSunlightMatchesClosedForms(t *testing.T) {
	near(t, "polar night", sunWhM2(80, 45, 355, 1), 0, 0)
	// At the pole the sun circles at the height of its declination, 23.44°, from 1.0163 astronomical units.
	near(t, "polar day", sunWhM2(90, 0, 172, 0), 0.25*24*1367/(1.0163*1.0163)*math.Sin(23.44*math.Pi/180), 10)
	// Under cloud an upright panel sees half of the sky and half of the ground.
	near(t, "upright under cloud", sunWhM2(50, 90, 20, 0)/sunWhM2(50, 0, 20, 0), 0.5+0.5*0.2, 1e-3)
	for lat, midwinter := range map[float64]int{50: 355, -50: 172} {
		if sunWhM2(lat, 60, midwinter, 0.5) < 1.5*sunWhM2(lat, 0, midwinter, 0.5) {
			t.Errorf("at %v° a steep panel must gain from the winter sun", lat)
		}
	}
}

func budget(latDeg float64, p model.Power, a Assumptions) *Budget {
	return NewBudget(&model.Station{Node: &model.Node{Position: model.Some(geo.At(latDeg, 30))}, Power: p}, nil, 0.01, a)
}

func power(batteryMAh, panelW float64) model.Power {
	return model.Power{ListenMA: model.Some(10.0), SendMA: model.Some(210.0), BatteryMAh: model.Some(batteryMAh), PanelW: model.Some(panelW)}
}

func TestBatteryLife(t *testing.T) {
	b := budget(50, power(3600, 0), DefaultAssumptions()) // 12 mA from 80 % of 3,600 mAh is 240 hours
	near(t, "draw", b.MeanMA.Value, 12, 1e-9)
	near(t, "days", b.BatteryDays.Value, 10, 1e-9)
	if b.Verdict != BatteryOnly || b.Months != nil {
		t.Errorf("%+v", b)
	}
}

func TestFrostLongerThanTheBatteryLeavesTheNodeDark(t *testing.T) {
	a := DefaultAssumptions()
	a.FrostDays = 30 // from 31 December in the north; ten days of battery, less the one kept for nights
	for lat, month := range map[float64]time.Month{40: time.January, -40: time.July} {
		if b := budget(lat, power(3601, 20), a); b.Verdict != RunsOut || b.DarkDays() != 21 || b.RunsOut.Value.Month() != month || b.NeedsPanelW.Set {
			t.Errorf("%v°: %+v", lat, b)
		}
	}
}

func TestTheSizesThatAreAdvisedJustLast(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		lat, batteryMAh, panelW, a := 160*random.Float64()-80, 1000+20_000*random.Float64(), 0.5+5*random.Float64(), DefaultAssumptions()
		a.TiltDeg, a.FrostDays = 90*random.Float64(), random.IntN(20)
		lasts := func(batteryMAh, panelW float64) bool {
			return budget(lat, power(batteryMAh, panelW), a).Verdict == Lasts
		}
		b := budget(lat, power(batteryMAh, panelW), a)
		if need := b.NeedsPanelW; need.Set && (!lasts(batteryMAh, need.Value) || lasts(batteryMAh, need.Value-0.5)) {
			t.Errorf("%.0f°: a panel of %v W is not the least that lasts", lat, need.Value)
		}
		if need := b.NeedsBatteryMAh; need.Set {
			// At its lowest the charge is the week in reserve, less the day that is kept for nights.
			leftMAh := budget(lat, power(need.Value, panelW), a).LowestCharge() * need.Value * a.UsablePct / 100
			near(t, "days in hand", leftMAh/(12*24), 6.15, 0.15)
			checked++
			if !lasts(need.Value, panelW) || lasts(need.Value-100, panelW) {
				t.Errorf("%.0f°: a battery of %v mAh is not the least that lasts", lat, need.Value)
			}
		}
	}
	if checked < 20 {
		t.Errorf("only %d cases had a battery that lasts", checked)
	}
}

func TestUnknownFiguresAreAskedFor(t *testing.T) {
	scene := simtest.Change(simtest.Sketch(t, "A-B B-C"), "A", func(n *model.Node) { n.Device = "sensecap-p1-pro" })
	scene = simtest.Change(scene, "B", func(n *model.Node) { n.Device = "sensecap-p1" }) // sold without cells
	r, err := Assess(t.Context(), simtest.Links(t, scene), nil, whatif.DefaultOptions(), DefaultAssumptions(), nil)
	if err != nil {
		t.Fatal(err)
	}
	pro, plain, generic := r.Budgets[0], r.Budgets[1], r.Budgets[2]
	if pro.Verdict != Lasts || pro.Airtime <= 0 || pro.MeanMA.Value <= 10.65 {
		t.Errorf("%+v", pro)
	}
	if plain.Verdict != Unknown || plain.BatteryDays.Set || len(plain.Missing) != 1 || plain.Missing[0].Key != "battery_mah" || !plain.NeedsBatteryMAh.Set {
		t.Errorf("%+v", plain)
	}
	if generic.MeanMA.Set || len(generic.Missing) != 4 {
		t.Errorf("%+v", generic)
	}
}

func TestCloudsAsPeopleTypeThem(t *testing.T) {
	for text, december := range map[string]float64{"72,5": 72.5, "80 %": 80, "1,2,3,4,5,6,7,8,9,10,11,12": 12, "1; 2; 3; 4; 5; 6; 7; 8; 9; 10; 11; 12,5": 12.5} {
		if clouds, err := ParseClouds(text); err != nil || clouds[11] != december {
			t.Errorf("%q: %v, %v", text, clouds, err)
		}
	}
	for _, text := range []string{"", "101", "1 2 3", "dull"} {
		if _, err := ParseClouds(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
