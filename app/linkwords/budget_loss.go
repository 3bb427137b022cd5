package linkwords

import (
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
)

// addPathLoss appends the path loss, its parts, and what the other model makes of the path.
func (b *budget) addPathLoss() {
	scene := b.Scene()
	own, other, otherDB := b.terrainFormula(), b.classicFormula(), b.ClassicLoss.TotalDB()
	addParts, otherLabel := b.addTerrainParts, i18n.T("Classic model, for comparison")
	if scene.Model == model.ClassicModel {
		own, other, otherDB = other, own, b.TerrainLoss.TotalDB()
		addParts, otherLabel = b.addClassicParts, i18n.T("Terrain model, for comparison")
	}
	b.addLoss("path_loss", i18n.T("Path loss"), Term, link.Model, b.LossDB, own)
	addParts()
	if scene.LossOffsetDB != 0 {
		b.addLoss("calibration", i18n.T("Calibration"), Part, link.SourceData, scene.LossOffsetDB, i18n.T("The scene adds this to every path loss."))
	}
	b.addLoss("other_model", otherLabel, Aside, link.Model, otherDB, other)
}

// lengthM is the distance that the loss was calculated for, which is never zero.
func (b *budget) lengthM() float64 { return b.Profile.Points[len(b.Profile.Points)-1].DistanceM }

func (b *budget) terrainFormula() string {
	l := &b.TerrainLoss
	return i18n.T("free space + diffraction − scatter + clutter at the ends + streets = %.1f + %.1f − %.1f + %.1f + %.1f, at 50 %% of times and places.",
		l.FreeSpaceDB, l.EdgeDB+l.SphereDB, link.Tenths(-l.AirDB), l.Tx.LossDB+l.Rx.LossDB, l.StreetDB)
}

func (b *budget) classicFormula() string {
	return i18n.T("distance + worst edge = %.1f + %.1f", b.ClassicLoss.DistanceDB, b.ClassicLoss.EdgeDB)
}

func (b *budget) addClassicParts() {
	l, c := b.ClassicLoss, link.ClassicModel(b.Scene(), b.FrequencyMHz)
	b.addLoss("distance", i18n.T("Distance"), Part, link.Model, l.DistanceDB,
		i18n.T("PL(1 m) + 10·n·log(d) = %.2f + 10·%s·log(%.0f m)", c.ReferenceDB, i18n.Number(c.Exponent, 2), b.lengthM()))
	edge := i18n.T("Without terrain no diffraction is added.")
	if b.Terrain != link.Missing {
		edge = i18n.T("J(ν) = 6.9 + 20·log(√((ν − 0.1)² + 1) + ν − 0.1) where ν > −0.78 (ITU-R P.526). The worst of %d points has ν = %.2f.",
			propagation.ClassicPoints, l.Nu)
	}
	b.addLoss("diffraction", i18n.T("Diffraction at the worst edge"), Part, link.Standard, l.EdgeDB, edge)
}

func (b *budget) addTerrainParts() {
	l, km := &b.TerrainLoss, b.lengthM()/1000
	points := b.Profile.Points
	climbKm := (points[len(points)-1].GroundM + l.Rx.RaisedM - points[0].GroundM - l.Tx.RaisedM) / 1000
	b.addLoss("free_space", i18n.T("Free space"), Part, link.Standard, l.FreeSpaceDB,
		i18n.T("92.4 + 20·log(f) + 10·log(d² + Δh²) = 92.4 + 20·log(%.4f GHz) + 10·log((%.3f km)² + (%.3f km)²) (ITU-R P.1812).",
			b.FrequencyMHz/1000, km, max(climbKm, -climbKm)))
	b.addLoss("diffraction", i18n.T("Diffraction over ground and clutter"), Part, link.Standard, l.EdgeDB,
		i18n.T("J + (1 − exp(−J / 6))·(10 + 0.02·d), with d = %.2f km and J = %.1f dB for the Bullington edge at ν = %.2f. Clutter on the way stands %.0f m high (ITU-R P.1812).",
			km, propagation.KnifeEdgeDB(l.Nu), l.Nu, propagation.PathClutterM(b.Scene().Environment)))
	b.addLoss("earth", i18n.T("Diffraction round the earth"), Part, link.Standard, l.SphereDB,
		i18n.T("What a smooth earth of radius %.0f km loses over %.2f km, beyond the Bullington loss of that earth (delta-Bullington, ITU-R P.1812).",
			propagation.EffectiveRadiusKm, km))
	b.addLoss("scatter", i18n.T("Troposcatter and ducting"), Part, link.Standard, l.AirDB,
		i18n.T("The air carries some signal past the horizon, which turns %.1f dB into %.1f dB (ITU-R P.1812).", l.Basic.TotalDB()-l.AirDB, l.Basic.TotalDB()))
	b.add("tx_clutter", i18n.T("Clutter around the sender"), Part, link.Standard, func(d direction) Figure { return b.clutter(d.from) })
	b.add("rx_clutter", i18n.T("Clutter around the receiver"), Part, link.Standard, func(d direction) Figure { return b.clutter(d.to) })
	if b.A.Surroundings >= model.Urban || b.B.Surroundings >= model.Urban {
		b.addLoss("streets", i18n.T("City streets"), Part, link.Model, l.StreetDB,
			i18n.T("What Okumura-Hata loses beyond the %.1f dB so far, for an antenna below the roofs. It counts in full up to 10 m and fades out at roof height.", l.TotalDB()-l.StreetDB))
	}
}

func (b *budget) clutter(s *link.Site) Figure {
	t, clutterM, ghz := b.TerrainLoss.Tx, propagation.ClutterHeightM(s.Surroundings), b.FrequencyMHz/1000
	if s == b.B {
		t = b.TerrainLoss.Rx
	}
	var formula string
	switch {
	case t.EffectiveM >= clutterM:
		formula = i18n.T("At an effective height of %.1f m the antenna clears the %.0f m that its surroundings reach.", t.EffectiveM, clutterM)
	case s.Surroundings == model.Open:
		formula = i18n.T("−(21.8 + 6.2·log(f))·log(h / R) = −(21.8 + 6.2·log(%.3f GHz))·log(%.1f m / %.0f m) (ITU-R P.2108).", ghz, t.EffectiveM, clutterM)
	default:
		formula = i18n.T("J(0.342·√(f·Δh·θ)) − 6.03, with f = %.3f GHz, Δh = %.0f − %.1f m and θ = atan(Δh / 27 m) in degrees (ITU-R P.2108).", ghz, clutterM, t.EffectiveM)
	}
	return decibels(-t.LossDB, s.Node.Label()+": "+Surroundings(s)+". "+formula)
}
