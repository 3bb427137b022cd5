package profile

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"pgregory.net/rapid"

	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

var (
	start = geo.At(49.5, 11.2)
	panel = chart.View{Width: 800, Height: 200}
)

// over returns the plot of a link to the east, over ground whose height depends on the distance.
func over(lengthM, mastM float64, heightM func(distanceM float64) float64) Plot {
	a, b := model.NewNode(101, "Ёжик 🦔"), model.NewNode(102, "Ridge")
	a.Position, b.Position = model.Some(start), model.Some(geo.Destination(start, 90, lengthM))
	a.HeightM, b.HeightM = mastM, mastM
	box := geo.Pad(geo.Bound([]orb.Point{start, b.Position.Value}), 2000)
	ground := terrain.FromFunc(box, 90, func(p orb.Point) float64 { return heightM(geo.DistanceM(start, p)) })
	scene := model.NewScene()
	return Plot{Link: link.Between(link.NewSite(scene, ground, a), link.NewSite(scene, ground, b))}
}

func hill(distanceM float64) float64 {
	return 300 + 100*math.Exp(-(distanceM-4000)*(distanceM-4000)/1e6)
}

func notes(p Plot) string {
	var texts []string
	for _, mark := range p.chart(800, 200).Marks {
		if note, ok := mark.(chart.Note); ok {
			texts = append(texts, note.Text)
		}
	}
	return strings.ReplaceAll(strings.Join(texts, "|"), "\u00a0", " ")
}

func TestLabelsGiveNamesHeightsAndClearance(t *testing.T) {
	// At 4 km of 10 the earth bulges 4·6/17 = 1.4 m, so the 100 m hill stands 71.4 m above 30 m masts.
	if got, want := notes(over(10_000, 30, hill)), "Ёжик 🦔 · 30 m|Ridge · 30 m|Blocked by 71."; !strings.HasPrefix(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
	// Halfway over level ground the bulge is 1.5 m, and the zone's radius at 869.5 MHz is 29.4 m.
	// The suburbs on it stand 10 m high.
	level := over(10_000, 30, func(float64) float64 { return 300 })
	if got, want := notes(level), "Clearance 18.5 m · 63 % of the zone"; !strings.HasSuffix(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestPixelsMapToPointsAndMastsInAnyUnits(t *testing.T) {
	defer i18n.SetImperial(false)
	for _, imperial := range []bool{false, true} {
		i18n.SetImperial(imperial)
		p := over(10_000, 30, hill)
		img, frame := p.Draw(panel)
		a, b := p.MastTop(frame, A), p.MastTop(frame, B)
		if got, want := img.RGBAAt(int(b.X), int(b.Y)), chart.Accent.On(chart.Light); got.G != want.G {
			t.Errorf("the antenna's pixel is %v", got)
		}
		if end, ok := p.MastAt(frame, chart.Point{X: b.X - 3, Y: b.Y + 3}, 8); !ok || end != B {
			t.Errorf("the mast under the pointer is %v, %v", end, ok)
		}
		top := chart.Point{X: a.X + 0.4*(b.X-a.X), Y: a.Y}
		if _, ok := p.MastAt(frame, top, 8); ok {
			t.Error("there is a mast in the middle")
		}
		if point, ok := p.PointAt(frame, top); !ok || math.Abs(point.GroundM-400) > 1 {
			t.Errorf("at 4 km the ground is %v", point.GroundM)
		}
		if got := p.MastHeightM(frame, A, a); math.Abs(got-30) > 0.01 || p.MastHeightM(frame, A, chart.Point{Y: 1000}) != 0 {
			t.Errorf("the mast is %v m high", got)
		}
	}
}

// brown reports whether land is drawn at a distance, just above the bottom of the plot.
func brown(img *image.RGBA, frame chart.Frame, km float64) bool {
	pixel := img.RGBAAt(int(frame.ToPixel(chart.Point{X: km}).X), frame.Plot.Max.Y-8)
	return int(pixel.R) > int(pixel.B)+8
}

func TestUnknownTerrainIsNeverDrawnAsGround(t *testing.T) {
	p := over(10_000, 30, func(distanceM float64) float64 {
		if distanceM > 5500 && distanceM < 8500 {
			return math.NaN()
		}
		return hill(distanceM)
	})
	if img, frame := p.Draw(panel); !brown(img, frame, 2.2) || brown(img, frame, 7.2) || !strings.Contains(notes(p), "No terrain here") {
		t.Errorf("the gap is not shown: %s", notes(p))
	}
	if got := notes(over(10_000, 30, func(float64) float64 { return math.NaN() })); strings.Contains(got, "Clearance") {
		t.Errorf("a clearance is given over unknown ground: %s", got)
	}
}

func TestBothMastsAreAlwaysInView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lengthM := rapid.SampledFrom([]float64{0, 3, 400, 5000, 40_000}).Draw(t, "length")
		p := over(lengthM, rapid.Float64Range(0, 500).Draw(t, "mast"), hill)
		p.Hover = model.Some(lengthM / 3)
		_, frame := p.Draw(chart.View{Width: rapid.IntRange(200, 600).Draw(t, "width"), Height: rapid.IntRange(120, 400).Draw(t, "height")})
		if !frame.Contains(p.MastTop(frame, A)) || !frame.Contains(p.MastTop(frame, B)) {
			t.Fatalf("a mast is outside %+v", frame)
		}
	})
}

func BenchmarkPanel(b *testing.B) {
	p := over(30_000, 30, hill)
	for b.Loop() {
		p.Draw(chart.View{Width: 900, Height: 220})
	}
}

func TestThePictureMarksWhatTheWordsSpeakOf(t *testing.T) {
	if got := notes(over(3000, 5, func(float64) float64 { return 300 })); !strings.HasSuffix(got, "Through trees or buildings") {
		t.Errorf("under the roofs: %q", got)
	}
	bumpAndHill := over(10_000, 2, func(m float64) float64 { return hill(m) + max(0, 50-math.Abs(m-360)/3) })
	marks := bumpAndHill.chart(800, 200).Marks
	i := slices.IndexFunc(marks, func(m chart.Mark) bool {
		dots, ok := m.(chart.Scatter)
		return ok && dots.Name == "costs most"
	})
	if i < 0 || marks[i].(chart.Scatter).Dots[0].At.X > 0.4 || !strings.Contains(notes(bumpAndHill), "Blocked by 99.") {
		t.Errorf("mark %d, and %q", i, notes(bumpAndHill))
	}
}
