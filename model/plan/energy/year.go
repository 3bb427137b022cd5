package energy

import (
	"math"
	"time"

	"meshplan/model"
)

// date is a day of a common year, counted from 0.
func date(day int) time.Time { return time.Date(2001, time.January, 1+day, 0, 0, 0, 0, time.UTC) }

// yield is what the sun gives on each day.
type yield [daysInYear]struct {
	whPerW   float64 // into the battery, for each watt of panel
	sunHours float64 // above the land, cloud or no cloud
}

// ratedWM2 is the sunlight under which panels are rated.
const ratedWM2 = 1000

func newYield(p panel, a Assumptions) *yield {
	var y yield
	for day := range y {
		whM2, sunHours := p.sunlight(day+1, a.sunshine(day))
		y[day].whPerW, y[day].sunHours = whM2/ratedWM2*a.EfficiencyPct/100, sunHours
	}
	for i := range a.FrostDays {
		y[(midwinter(p.latDeg)-a.FrostDays/2+i+daysInYear)%daysInYear].whPerW = 0
	}
	return &y
}

// sunshine is the share of the daylight with no cloud before the sun, on a day counted from 0.
func (a Assumptions) sunshine(day int) float64 { return 1 - a.CloudPct[date(day).Month()-1]/100 }

// Shade is what the land around a panel costs it.
type Shade struct {
	*Horizon
	Loss        float64 // the share of the light of the shortest day
	SunlessDays int     // on which the sun rises, but stays behind the land
}

func newShade(p panel, y *yield, a Assumptions) *Shade {
	s, day := &Shade{Horizon: p.horizon}, ShortestDay(p.latDeg)
	shadedWhM2, _ := p.sunlight(day, a.sunshine(day-1))
	if openWhM2, _ := newPanel(p.latDeg, a.TiltDeg, &Horizon{}).sunlight(day, a.sunshine(day-1)); openWhM2 > 0 {
		s.Loss = max(1-shadedWhM2/openWhM2, 0)
	}
	for day := range y {
		if y[day].sunHours == 0 && newSunPath(p.latDeg, day+1).sunset > 0 {
			s.SunlessDays++
		}
	}
	return s
}

// midwinter is the coldest time: the middle of January, or in the south of July.
func midwinter(latDeg float64) int {
	if latDeg < 0 {
		return 195
	}
	return 14
}

// Month is the balance of one month. Energies and hours are means for a day.
type Month struct {
	HarvestWh    float64
	SunHours     float64 // for which the sun stands above the land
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
		netWh := s.yield[i%daysInYear].whPerW*s.panelW - s.useWh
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
	s.panelW = mostW
	if !s.lasts() {
		return model.Opt[float64]{}
	}
	low, high := 0.0, s.panelW
	for high-low > stepW {
		s.panelW = stepW * math.Round((low+high)/2/stepW)
		if s.lasts() {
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
		harvestWh := s.yield[day].whPerW * s.panelW
		chargeWh = min(chargeWh+harvestWh-s.useWh, fullWh)
		dark := chargeWh < 0
		chargeWh = max(chargeWh, 0)
		if i < 2*daysInYear {
			continue
		}
		when := date(day)
		m := &months[when.Month()-1]
		days := float64(time.Date(when.Year(), when.Month()+1, 0, 0, 0, 0, 0, time.UTC).Day())
		m.HarvestWh, m.SunHours = m.HarvestWh+harvestWh/days, m.SunHours+s.yield[day].sunHours/days
		m.LowestCharge = min(m.LowestCharge, chargeWh/max(s.batteryWh, math.SmallestNonzeroFloat64))
		if dark {
			m.DarkDays++
			runsOut = runsOut.Else(model.Some(when))
		}
	}
	return months, runsOut
}
