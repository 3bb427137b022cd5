package chart

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"meshplan/model/i18n"
)

var panel = View{Width: 900, Height: 220}

func colourAt(img *image.RGBA, f Frame, data Point) color.NRGBA {
	at := f.ToPixel(data)
	return color.NRGBA(img.RGBAAt(int(at.X), int(at.Y)))
}

func wave(count int) []Point {
	points := make([]Point, count)
	for i := range points {
		x := 10 * float64(i) / float64(count-1)
		points[i] = Point{X: x, Y: math.Sin(x) + 0.3*math.Sin(7*x)}
	}
	return points
}

func TestMarksAreDrawnWhereTheFrameSays(t *testing.T) {
	chart := Chart{X: Axis{Span: Span{-1, 10}}, Y: Axis{Span: Span{0, 10}}, Marks: []Mark{
		Bars{{Colour: Blue, Bars: []Bar{{Value: 6}}}},
		Boxes{Colour: Orange, Boxes: []Box{{X: Span{1, 2}, Y: Span{1, 3}}}},
		Scatter{Colour: Green, Dots: []Dot{{At: Point{X: 3, Y: 7}}}},
		Area{Colour: Red, Upper: []Point{{X: 4, Y: 5}, {X: 5, Y: 5}, {X: 5.5, Y: math.NaN()}, {X: 6, Y: 5}, {X: 7, Y: 5}}},
		Line{Colour: Purple, Width: 4, Steps: true, Points: []Point{{X: 8, Y: 3}, {X: 9, Y: 9}}},
	}}
	for _, view := range []View{panel, {1800, 440, 2, Dark}, {1125, 275, 1.25, Paper}} {
		img, frame := chart.Draw(view)
		ground := background(view.Theme)
		for at, want := range map[Point]Colour{
			{X: 0.1, Y: 5.5}: Blue, {X: 0.1, Y: 6.5}: ground, {X: 1.5, Y: 2.5}: Orange, {X: 3, Y: 7}: Green,
			{X: 4.5, Y: 1}: Red, {X: 5.5, Y: 1}: ground, {X: 6.5, Y: 1}: Red, {X: 8.5, Y: 3}: Purple, {X: 8.5, Y: 6.5}: ground,
		} {
			if got := colourAt(img, frame, at); got != want.On(view.Theme) {
				t.Errorf("%+v: at %v the colour is %v, want %v", view, at, got, want.On(view.Theme))
			}
			if back := frame.ToData(frame.ToPixel(at)); math.Hypot(back.X-at.X, back.Y-at.Y) > 1e-9 {
				t.Errorf("%v maps back to %v", at, back)
			}
		}
		if frame.Contains(Point{X: 1, Y: 1}) || !frame.Contains(frame.ToPixel(Point{X: 5, Y: 5})) {
			t.Errorf("the frame %v holds the wrong pixels", frame.Plot)
		}
	}
}

func TestNumbersAreRoundAndFollowTheLanguage(t *testing.T) {
	defer i18n.SetLanguage(i18n.English)
	for language, want := range map[i18n.Language][]Tick{
		i18n.English: {{-0.5, "−0.5 dB"}, {0, "0 dB"}, {0.5, "0.5 dB"}, {1, "1 dB"}},
		i18n.Russian: {{-0.5, "−0,5 dB"}, {0, "0 dB"}, {0.5, "0,5 dB"}, {1, "1 dB"}},
	} {
		i18n.SetLanguage(language)
		if got := (Axis{Unit: "dB"}).fit(Span{-0.3, 0.9}, 3, true).ticks; !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", language, got, want)
		}
	}
}

func TestLabelsNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chart := Chart{X: Axis{Span: Span{0, 1}}, Y: Axis{Span: Span{0, 1}}}
		for range rapid.IntRange(1, 30).Draw(t, "notes") {
			at := Point{X: rapid.Float64Range(0, 1).Draw(t, "x"), Y: rapid.Float64Range(0, 1).Draw(t, "y")}
			chart.Marks = append(chart.Marks, Note{At: at, Text: "Ёжик 🦔\n12 m", Side: Side(rapid.IntRange(0, 3).Draw(t, "side"))})
		}
		p := chart.draw(View{Width: 400, Height: 200})
		if len(p.taken) == 0 {
			t.Fatal("no label was placed")
		}
		for i, placed := range p.taken {
			if slices.ContainsFunc(p.taken[:i], placed.overlaps) || !boxOf(p.frame.Plot).holds(placed) {
				t.Fatalf("%v covers another label or leaves the plot", placed)
			}
		}
	})
}

func TestAnyDataAndSizeGiveAUsableFrame(t *testing.T) {
	value := rapid.OneOf(rapid.Float64Range(-1e12, 1e12), rapid.SampledFrom([]float64{0, 1, math.NaN(), math.Inf(1)}))
	point := rapid.Custom(func(t *rapid.T) Point { return Point{X: value.Draw(t, "x"), Y: value.Draw(t, "y")} })
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfN(point, 2, 6).Draw(t, "points")
		a, b := points[0], points[1]
		chart := Chart{Title: "Title", Y: Axis{Title: "y", Span: Span{0, rapid.SampledFrom([]float64{0, 1}).Draw(t, "top")}}, Marks: []Mark{
			Line{Name: "line", Points: points, Dashed: true}, Area{Name: "area", Upper: points, Fill: Hatched},
			Scatter{Dots: []Dot{{a, b, "dot", Above}}}, Bars{{Bars: []Bar{{a.X, b.X, "bar"}}}},
			Boxes{Boxes: []Box{{Span{a.X, b.X}, Span{a.Y, b.Y}, "box"}}}, Rule{At: a.X, Label: "rule"}, Note{At: b, Text: "note"},
		}}
		view := View{Width: rapid.IntRange(0, 400).Draw(t, "width"), Height: rapid.IntRange(0, 200).Draw(t, "height")}
		if _, frame := chart.Draw(view); !finite(frame.ToData(Point{X: 10, Y: 10})) {
			t.Fatalf("the frame %+v maps to no number", frame)
		}
	})
}

func TestThinningKeepsASpike(t *testing.T) {
	points := make([]Point, 100_000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[54_321].Y = 1
	img, frame := Chart{Marks: []Mark{Line{Points: points, Width: 3}}}.Draw(panel)
	if got := colourAt(img, frame, Point{X: 54_321, Y: 0.9}); got != Accent.On(Light) {
		t.Errorf("the spike has the colour %v", got)
	}
}

func TestGridExportsEachPictureInItsCell(t *testing.T) {
	block := func(c Colour) Picture {
		return Chart{Marks: []Mark{Boxes{Colour: c, Boxes: []Box{{X: Span{0, 1}, Y: Span{0, 1}}}}}}
	}
	var file bytes.Buffer
	if err := WritePNG(&file, Grid{2, []Picture{block(Blue), block(Red), block(Green)}}, Export); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]Colour{{450, 225}: Blue, {1350, 225}: Red, {450, 675}: Green, {1350, 675}: background(Paper)} {
		if got := color.NRGBAModel.Convert(img.At(at.X, at.Y)); got != want.On(Paper) {
			t.Errorf("at %v the colour is %v", at, got)
		}
	}
}

func BenchmarkPanel(b *testing.B) {
	points := wave(500)
	chart := Chart{Title: "Signal", X: Axis{Title: "time, s"}, Y: Axis{Title: "SNR, dB"}, Marks: []Mark{
		Area{Name: "ground", Upper: points, Fill: Faded}, Area{Upper: points, Fill: Tinted},
		Line{Name: "mean", Points: points}, Line{Points: wave(20), Dashed: true}, Note{At: Point{X: 5, Y: 0}, Text: "worst point"},
	}}
	for b.Loop() {
		chart.Draw(panel)
	}
}
