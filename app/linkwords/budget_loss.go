package linkwords

import (
	"cmp"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
)

// addPathLoss appends the path loss, its parts, and what the other model makes of the path.
func (b *budget) addPathLoss() {
	scene := b.Scene()
	own := b.Terms[scene.Model]
	b.addLoss("path_loss", i18n.T("Path loss"), Term, link.Model, b.LossDB, sumOf(own))
	switch own := own.(type) {
	case *propagation.TerrainLoss:
		b.addTerrainParts(own)
	case *propagation.ClassicLoss:
		b.addClassicParts(own)
	}
	if scene.LossOffsetDB != 0 {
		b.addLoss("calibration", i18n.T("Calibration"), Part, link.SourceData, scene.LossOffsetDB, i18n.T("The scene adds this to every path loss."))
	}
	labels := [...]i18n.Msg{
		model.TerrainModel: i18n.Msg("Terrain model, for comparison"),
		model.ClassicModel: i18n.Msg("Classic model, for comparison"),
	}
	for _, kind := range model.PropagationModels {
		if other := b.Terms[kind]; kind != scene.Model {
			b.addLoss("other_model", labels[kind].String(), Aside, link.Model, other.TotalDB(), sumOf(other))
		}
	}
}

// lengthM is the distance that the loss was calculated for, which is never zero.
func (b *budget) lengthM() float64 { return b.Profile.Points[len(b.Profile.Points)-1].DistanceM }

// sumOf shows how a model's terms add up.
func sumOf(terms propagation.Terms) string {
	switch l := terms.(type) {
	case *propagation.TerrainLoss:
		if l.ShortDB < 0 {
			return i18n.T("free space + diffraction − scatter + clutter at the ends + streets − short path = %.1f + %.1f − %.1f + %.1f + %.1f − %.1f, at 50 %% of times and places.",
				l.FreeSpaceDB, l.EdgeDB+l.SphereDB, link.Tenths(-l.AirDB), l.Tx.LossDB+l.Rx.LossDB, l.StreetDB, -l.ShortDB)
		}
		return i18n.T("free space + diffraction − scatter + clutter at the ends + streets = %.1f + %.1f − %.1f + %.1f + %.1f, at 50 %% of times and places.",
			l.FreeSpaceDB, l.EdgeDB+l.SphereDB, link.Tenths(-l.AirDB), l.Tx.LossDB+l.Rx.LossDB, l.StreetDB)
	case *propagation.ClassicLoss:
		return i18n.T("distance + worst edge = %.1f + %.1f", l.DistanceDB, l.EdgeDB)
	}
	return ""
}

func (b *budget) addClassicParts(l *propagation.ClassicLoss) {
	b.addLoss("distance", i18n.T("Distance"), Part, link.Model, l.DistanceDB,
		i18n.T("PL(1 m) + 10·n·log(d) = %.2f + 10·%s·log(%.0f m)", l.ReferenceDB, i18n.Number(l.Exponent, 2), b.lengthM()))
	edge := i18n.T("Without terrain no diffraction is added.")
	if b.Terrain != link.Missing {
		edge = i18n.T("J(ν) = 6.9 + 20·log(√((ν − 0.1)² + 1) + ν − 0.1) where ν > −0.78 (ITU-R P.526). The worst of %d points has ν = %.2f.",
			propagation.ClassicPoints, l.Nu)
	}
	b.addLoss("diffraction", i18n.T("Diffraction at the worst edge"), Part, link.Standard, l.EdgeDB, edge)
}

func (b *budget) addTerrainParts(l *propagation.TerrainLoss) {
	km := b.lengthM() / 1000
	points := b.Profile.Points
	tallest := slices.MaxFunc(points, func(a, b link.ProfilePoint) int { return cmp.Compare(a.ClutterM, b.ClutterM) })
	climbKm := (points[len(points)-1].GroundM + l.Rx.RaisedM - points[0].GroundM - l.Tx.RaisedM) / 1000
	b.addLoss("free_space", i18n.T("Free space"), Part, link.Standard, l.FreeSpaceDB,
		i18n.T("92.4 + 20·log(f) + 10·log(d² + Δh²) = 92.4 + 20·log(%.4f GHz) + 10·log((%.3f km)² + (%.3f km)²) (ITU-R P.1812).",
			b.FrequencyMHz/1000, km, max(climbKm, -climbKm)))
	b.addLoss("diffraction", i18n.T("Diffraction over ground and clutter"), Part, link.Standard, l.EdgeDB,
		i18n.T("J + (1 − exp(−J / 6))·(10 + 0.02·d), with d = %.2f km and J = %.1f dB for the Bullington edge at ν = %.2f. The antennas count as %.1f m and %.1f m above the ground, and clutter on the way stands up to %.0f m high (ITU-R P.1812).",
			km, propagation.KnifeEdgeDB(l.Nu), l.Nu, l.Tx.RaisedM, l.Rx.RaisedM, tallest.ClutterM))
	b.addLoss("earth", i18n.T("Diffraction round the earth"), Part, link.Standard, l.SphereDB,
		i18n.T("What a smooth earth of radius %.0f km loses over %.2f km, beyond the Bullington loss of that earth (delta-Bullington, ITU-R P.1812).",
			propagation.EffectiveRadiusKm, km))
	b.addLoss("scatter", i18n.T("Troposcatter and ducting"), Part, link.Standard, l.AirDB,
		i18n.T("The air carries some signal past the horizon, which turns %.1f dB into %.1f dB (ITU-R P.1812).", l.Basic.TotalDB()-l.AirDB, l.Basic.TotalDB()))
	b.add("tx_clutter", i18n.T("Clutter around the sender"), Part, link.Standard, func(d direction) Figure { return b.clutter(l, d.from) })
	b.add("rx_clutter", i18n.T("Clutter around the receiver"), Part, link.Standard, func(d direction) Figure { return b.clutter(l, d.to) })
	if b.A.InCity() || b.B.InCity() {
		b.addLoss("streets", i18n.T("City streets"), Part, link.Model, l.StreetDB,
			i18n.T("What Okumura-Hata loses beyond the %.1f dB so far, for an antenna below the roofs of a city. It counts in full up to 10 m and fades out at roof height: here %.0f %% at %s and %.0f %% at %s. The larger loss is taken.",
				l.TotalDB()-l.StreetDB-l.ShortDB, 100*b.A.StreetShare(), b.A.Node.Label(), 100*b.B.StreetShare(), b.B.Node.Label()))
	}
	if l.ShortDB < 0 {
		b.addLoss("short_path", i18n.T("Short path"), Part, link.Model, l.ShortDB,
			i18n.T("(1 − d / %d m)·(loss beyond free space) = (1 − %.1f / %d)·%.1f. Little can stand between antennas so close.",
				propagation.ShortPathM, 1000*km, propagation.ShortPathM, l.TotalDB()-l.ShortDB-l.FreeSpaceDB))
	}
}

// clutter is what an end loses to its surroundings.
func (b *budget) clutter(l *propagation.TerrainLoss, s *link.Site) Figure {
	t := &l.Tx
	if s == b.B {
		t = &l.Rx
	}
	sentences, environments := []string{s.Node.Label() + ": " + Surroundings(s) + "."}, parts(s)
	costly := slices.DeleteFunc(slices.Clone(environments), func(e model.Environment) bool { return t.PartsDB[e] == 0 })
	switch {
	case len(environments) == 1:
		sentences = append(sentences, b.heightGain(t, s, environments[0]))
	case len(costly) == 0:
		sentences = append(sentences, i18n.T("The antenna clears all of it."))
	default:
		var products, formulas []string
		for _, e := range costly {
			products = append(products, i18n.T("%.2f·%.1f", s.Surroundings.Weights[e], t.PartsDB[e]))
			formulas = append(formulas, e.Label().String()+": "+b.heightGain(t, s, e))
		}
		sentences = append(sentences, i18n.T("The sum of weight·loss = %s.", strings.Join(products, " + ")))
		sentences = append(sentences, formulas...)
	}
	if slices.Contains(environments, model.Forest) {
		sentences = append(sentences, i18n.T("The terrain data are taken to hold %.0f m of a forest's height already.",
			propagation.ClutterOf(model.Forest).InTerrainM))
	}
	return decibels(-t.LossDB, strings.Join(sentences, " "))
}

// heightGain is the formula of an end's loss in one environment.
func (b *budget) heightGain(t *propagation.Terminal, s *link.Site, e model.Environment) string {
	heightM, topM, ghz := max(s.HeightM, propagation.LowestAntennaM), propagation.ClutterOf(e).TopM, b.FrequencyMHz/1000
	if e == model.Open {
		heightM = t.OpenM
	}
	switch {
	case heightM >= topM:
		return i18n.T("At an effective height of %.1f m the antenna clears the %.0f m that its surroundings reach.", heightM, topM)
	case e == model.Open:
		return i18n.T("−(21.8 + 6.2·log(f))·log(h / R) = −(21.8 + 6.2·log(%.3f GHz))·log(%.1f m / %.0f m) (ITU-R P.2108).", ghz, heightM, topM)
	}
	return i18n.T("J(0.342·√(f·Δh·θ)) − 6.03, with f = %.3f GHz, Δh = %.0f − %.1f m and θ = atan(Δh / 27 m) in degrees (ITU-R P.2108).", ghz, topM, heightM)
}
