package link

import (
	"fmt"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/stats"
	"meshplan/model/terrain"
	"meshplan/storage/refdata"
	"meshplan/storage/refdata/refground"
)

// These tests score the models on measured links. Nothing may be fitted to them. The positions of Brno's
// gateways are inferred and private, so no message shows a position.

// measuredLink is a place that was visited.
type measuredLink struct {
	predictedDB, measuredDB, limitDB float64
	heard                            bool // else the loss is only known to exceed the limit
}

func predict(t *testing.T, set string, kind model.PropagationModel, e model.Environment, ground *terrain.Map) []measuredLink {
	t.Helper()
	scene := model.NewScene().With(func(s *model.Scene) { s.Model, s.Environment, s.Region = kind, e, lora.EU868 })
	var links []measuredLink
	var tracer Tracer
	for _, row := range refdata.Table(t, "measurements/field/"+set+".csv") {
		site := func(end string) *Site {
			n := nodeAt(1, geo.At(row.Number("lat_"+end), row.Number("lon_"+end)), row.Number("height_"+end+"_m"))
			n.Radio.FrequencyMHz = model.Some(row.Number("freq_mhz"))
			return NewSite(scene, ground, n)
		}
		links = append(links, measuredLink{
			predictedDB: tracer.Path(site("a"), site("b")).LossDB, measuredDB: row.Number("measured_loss_db"),
			limitDB: row.Number("limit_db"), heard: row["kind"] == "value",
		})
	}
	return links
}

// score is the distribution of predicted minus measured loss.
func score(links []measuredLink) stats.Normal {
	excess := make([]stats.Observation, len(links))
	for i, l := range links {
		excess[i] = stats.Observation{Value: l.measuredDB - l.predictedDB, AtLeast: !l.heard}
	}
	fit, _ := stats.FitCensored(excess)
	return stats.Normal{Mean: -fit.Mean, Sigma: fit.Sigma}
}

// The expected figures are those of an independent implementation of both models.
func TestErrorInTheField(t *testing.T) {
	brno := refground.File(t, "measurements/field/brno.tif")
	var flanders *terrain.Map // is flat
	type figures struct{ biasDB, rmseDB, roundingDB float64 }
	for _, c := range []struct {
		set              string
		links            int
		environment      model.Environment
		ground           *terrain.Map
		terrain, classic figures
	}{
		{"brno_lora", 1687 + 2400, model.Urban, brno, figures{3.2, 11.6, 0}, figures{10.4, 15.7, 0}},
		{"brno_sigfox", 1343 + 1518, model.Urban, brno, figures{0.3, 13.3, 0}, figures{8.2, 15.9, 0}},
		{"ghent", 699 + 5, model.Urban, flanders, figures{0.2, 6.2, 0}, figures{-25, 26, 0.5}},
		{"coast", 617 + 14, model.Suburban, flanders, figures{0.8, 7.2, 0}, figures{-18, 20, 0.5}},
		{"forest", 285 + 48, model.Forest, flanders, figures{-1.9, 5.9, 0}, figures{-37, 38, 0.5}},
	} {
		for kind, want := range []figures{model.TerrainModel: c.terrain, model.ClassicModel: c.classic} {
			name := fmt.Sprint(c.set, ", ", model.PropagationModel(kind))
			links := predict(t, c.set, model.PropagationModel(kind), c.environment, c.ground)
			got := score(links)
			t.Logf("%s: bias %+.1f dB, RMSE %.1f dB", name, got.Mean, got.RMS())
			near(t, name+": links", float64(len(links)), float64(c.links), 0)
			near(t, name+": bias", got.Mean, want.biasDB, max(0.3, want.roundingDB))
			near(t, name+": RMSE", got.RMS(), want.rmseDB, max(0.3, want.roundingDB))
		}
	}
}

// Cover does not tell a village from a city, and the rough map that there is of Brno should do no harm.
func TestLandCoverDoesNoHarmInTheField(t *testing.T) {
	brno := refground.File(t, "measurements/field/brno.tif")
	covered := refground.File(t, "measurements/field/brno.tif", "measurements/field/brno_cover_proxy.tif")
	for _, set := range []string{"brno_lora", "brno_sigfox"} {
		without := score(predict(t, set, model.TerrainModel, model.Urban, brno))
		with := score(predict(t, set, model.TerrainModel, model.Urban, covered))
		suburban := score(predict(t, set, model.TerrainModel, model.Suburban, brno))
		t.Logf("%s with cover: bias %+.1f dB, RMSE %.1f dB. As suburban: %+.1f and %.1f",
			set, with.Mean, with.RMS(), suburban.Mean, suburban.RMS())
		if with == without || with.RMS() > without.RMS()+0.6 {
			t.Errorf("%s: RMSE %.1f dB with cover, and %.1f without", set, with.RMS(), without.RMS())
		}
	}
}

// The manual says how far the odds were off. Each set's level is uncertain by about 5 dB, which alone
// moves the odds of a marginal link by 18 points.
func TestTheOddsHoldInTheField(t *testing.T) {
	const mostHopeful, mostCautious = 0.13, 0.20
	brno := refground.File(t, "measurements/field/brno.tif")
	// The spread behind the odds was chosen on the first set, and the second had no part in that.
	for _, set := range []string{"brno_lora", "brno_sigfox"} {
		links := predict(t, set, model.TerrainModel, model.Urban, brno)
		edgesDB := []float64{-20, -10, -5, 0, 5, 10, 15, 20, 1000}
		for band, fromDB := range edgesDB[:len(edgesDB)-1] {
			var places, heard, promised float64
			for _, l := range links {
				marginDB := l.limitDB - l.predictedDB
				if marginDB < fromDB || marginDB >= edgesDB[band+1] {
					continue
				}
				places, promised = places+1, promised+ChanceOf(marginDB)
				if l.heard {
					heard++
				}
			}
			name := fmt.Sprintf("%s, from %g dB", set, fromDB)
			t.Logf("%s: %.0f places, %.0f %% heard, %.0f %% promised", name, places, 100*heard/places, 100*promised/places)
			if hopeful := (promised - heard) / places; !(hopeful < mostHopeful && -hopeful < mostCautious) {
				t.Errorf("%s: the odds are off by %.0f points", name, 100*hopeful)
			}
		}
	}
}
