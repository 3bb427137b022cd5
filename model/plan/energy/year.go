package energy

import (
	"math"
	"time"

	"meshplan/model"
)

// date is a day of a common year, counted from 0.
func date(day int) time.Time { return time.Date(2001, time.January, 1+day, 0, 0, 0, 0, time.UTC) }

// yield is what each watt of panel puts into the battery on each day, in Wh.
type yield [daysInYear]float64

// ratedWM2 is the sunlight under which panels are rated.
const ratedWM2 = 1000

func newYield(latDeg float64, a Assumptions) *yield {
	var y yield
	for day := range y {
		y[day] = sunWhM2(latDeg, a.TiltDeg, day+1, 1-a.CloudPct[date(day).Month()-1]/100) / ratedWM2 * a.EfficiencyPct / 100
	}
	for i := range a.FrostDays {
		y[(midwinter(latDeg)-a.FrostDays/2+i+daysInYear)%daysInYear] = 0
	}
	return &y
}

// midwinter is the coldest time: the middle of January, or in the south of July.
func midwinter(latDeg float64) int {
	if latDeg < 0 {
		return 195
	}
	return 14
}

// Month is the balance of one month. Energies are means for a day.
type Month struct {
	HarvestWh    float64
	LowestCharge float64 // as a share of the usable battery
	DarkDays     int     // on which the battery runs out
}

// supply is a load on a battery and a panel.
type supply struct {
	yield                    *yield
	useWh, batteryWh, panelW float64
	summer                   int // the day on which the year starts
}

// reserveDays is the spell with no sun that a battery should still hold at its lowest, because the year
// is followed in mean weather.
const reserveDays = 7

// neededWh is the most that the battery must give between two full charges, and the reserve. It is absent
// if the year as a whole is short of energy, for then no battery is enough.
func (s supply) neededWh() model.Opt[float64] {
	var owedWh, mostWh, balanceWh float64
	for i := range 2 * daysInYear {
		netWh := s.yield[i%daysInYear]*s.panelW - s.useWh
		owedWh = max(owedWh-netWh, 0)
		mostWh, balanceWh = max(mostWh, owedWh), balanceWh+netWh
	}
	if balanceWh < 0 {
		return model.Opt[float64]{}
	}
	return model.Some(mostWh + reserveDays*s.useWh)
}

func (s supply) lasts() bool {
	needWh := s.neededWh()
	return needWh.Set && needWh.Value <= s.batteryWh
}

// leastPanelW is the smallest panel, in steps of half a watt, with which the battery keeps its reserve.
func (s supply) leastPanelW() model.Opt[float64] {
	const stepW, mostW = 0.5, 1000
	if s.panelW = mostW; !s.lasts() {
		return model.Opt[float64]{}
	}
	low, high := 0.0, s.panelW
	for high-low > stepW {
		if s.panelW = stepW * math.Round((low+high)/2/stepW); s.lasts() {
			high = s.panelW
		} else {
			low = s.panelW
		}
	}
	return model.Some(high)
}

// year follows the charge day by day, in the state that repeats from year to year, and finds the first day after
// midsummer on which it runs out. A day's use is kept back, for the nights that whole days hide.
func (s supply) year() (months [12]Month, runsOut model.Opt[time.Time]) {
	fullWh := s.batteryWh - s.useWh
	var chargeWh float64
	if s.neededWh().Set {
		chargeWh = max(fullWh, 0)
	}
	for i := range months {
		months[i].LowestCharge = 1
	}
	for i := range 3 * daysInYear {
		day := (s.summer + i) % daysInYear
		harvestWh := s.yield[day] * s.panelW
		chargeWh = min(chargeWh+harvestWh-s.useWh, fullWh)
		dark := chargeWh < 0
		if chargeWh = max(chargeWh, 0); i < 2*daysInYear {
			continue
		}
		when := date(day)
		m := &months[when.Month()-1]
		m.HarvestWh += harvestWh / float64(time.Date(when.Year(), when.Month()+1, 0, 0, 0, 0, 0, time.UTC).Day())
		m.LowestCharge = min(m.LowestCharge, chargeWh/max(s.batteryWh, math.SmallestNonzeroFloat64))
		if dark {
			m.DarkDays++
			runsOut = runsOut.Else(model.Some(when))
		}
	}
	return months, runsOut
}
