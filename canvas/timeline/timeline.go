// Package timeline plots what each node did with a message: a lane for each, along simulated time.
package timeline

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"

	"meshplan/canvas/chart"
	"meshplan/canvas/flight"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
)

// Distances of the layout, in display units.
const (
	lanePitch   = 13
	widestPitch = 22
	furniture   = 56 // the legend, the time axis and the margins
	nameGutter  = 104
)

// Timeline is a result made ready to plot. It never changes.
type Timeline struct {
	result *sim.Result
	lanes  []chronicle.Lane
	used   [len(styles)]bool
}

// style is the look of one kind of span.
type style struct {
	colour chart.Colour
	fill   chart.Fill
	half   float64 // of its height, in lanes
}

// The styles are those of the activities, and then these two.
const (
	receivingAnswer = int(chronicle.Transmitting) + 1 + iota
	transmittingAnswer
)

var styles = [...]style{
	chronicle.Waiting:       {flight.WaitColour, chart.Solid, 0.12},
	chronicle.WaitingInVain: {flight.CancelledColour, chart.Hatched, 0.24},
	chronicle.Receiving:     {flight.MessageColour, chart.Washed, 0.3},
	chronicle.Colliding:     {flight.LossColour, chart.Solid, 0.3},
	chronicle.Transmitting:  {flight.MessageColour, chart.Solid, 0.47},
	receivingAnswer:         {flight.AnswerColour, chart.Washed, 0.3},
	transmittingAnswer:      {flight.AnswerColour, chart.Solid, 0.47},
}

// New prepares a result for plotting.
func New(r *sim.Result) *Timeline {
	t := &Timeline{result: r, lanes: chronicle.Lanes(r)}
	for _, lane := range t.lanes {
		for _, span := range lane.Spans {
			t.used[t.styleOf(span)] = true
		}
	}
	return t
}

func (t *Timeline) styleOf(span chronicle.Span) int {
	switch {
	case span.Delay != nil || t.result.IsMessage(&t.result.Frame(span.Frame).Packet):
	case span.Activity == chronicle.Receiving:
		return receivingAnswer
	case span.Activity == chronicle.Transmitting:
		return transmittingAnswer
	}
	return int(span.Activity)
}

func styleName(style int) string {
	switch style {
	case receivingAnswer:
		return ""
	case transmittingAnswer:
		return i18n.T("ACK or reply")
	}
	return chronicle.Activity(style).Label().String()
}

// Plot is the part of a timeline that is in view. It shows as many lanes as its height holds.
type Plot struct {
	*Timeline
	Title   string
	Seconds chart.Span
	TopLane int
}

// Whole returns the plot of all the time, from the first lane.
func (t *Timeline) Whole() Plot {
	const slack = 1.01
	return Plot{Timeline: t, Seconds: chart.Span{Max: slack * max(t.result.End, 1).Seconds()}}
}

// ExportView is the view of a file that is tall enough for every lane, or for the first thousand.
func (t *Timeline) ExportView() chart.View {
	const mostLanes, titleRoom = 1000, 24
	view := chart.Export
	view.Height = int(view.Scale * float64(max(min(len(t.lanes), mostLanes)*(lanePitch+2), 120)+furniture+titleRoom))
	return view
}

// Draw implements chart.Picture.
func (p Plot) Draw(view chart.View) (*image.RGBA, chart.Frame) {
	room := float64(view.Height)/max(view.Scale, 1) - furniture
	rows := max(min(int(room/lanePitch), len(p.lanes)), int(room/widestPitch), 1)
	top := p.top(rows)
	lanes, names := p.lanes[top:min(top+rows, len(p.lanes))], make([]string, rows)
	for i, lane := range lanes {
		names[i] = p.result.Network.Node(lane.Node).Label()
	}
	img, frame := chart.Chart{
		Title: p.Title, Marks: p.marks(lanes),
		X: chart.Axis{Span: p.Seconds, Unit: i18n.T("s")}, Y: chart.Axis{Categories: names, Gutter: nameGutter},
	}.Draw(view)
	if rows < len(p.lanes) {
		p.drawThumb(img, frame, view)
	}
	return img, frame
}

func (p Plot) marks(lanes []chronicle.Lane) (marks []chart.Mark) {
	var boxes [len(styles)][]chart.Box
	for row, lane := range lanes {
		for _, span := range lane.Spans {
			if span.End.Seconds() < p.Seconds.Min || span.Start.Seconds() > p.Seconds.Max {
				continue
			}
			style := p.styleOf(span)
			box := chart.Box{
				X: chart.Span{Min: span.Start.Seconds(), Max: span.End.Seconds()},
				Y: chart.Span{Min: float64(row) - styles[style].half, Max: float64(row) + styles[style].half},
			}
			if span.Activity == chronicle.Transmitting {
				box.Label = strconv.Itoa(int(p.result.Frame(span.Frame).Packet.Hop))
			}
			boxes[style] = append(boxes[style], box)
		}
	}
	for i, s := range styles {
		if p.used[i] || i == int(chronicle.Transmitting) {
			marks = append(marks, chart.Boxes{Name: styleName(i), Boxes: boxes[i], Colour: s.colour, Fill: s.fill})
		}
	}
	return marks
}

// drawThumb shows at the right edge which of the lanes are in view.
func (p Plot) drawThumb(img *image.RGBA, frame chart.Frame, view chart.View) {
	unit, shown := int(max(view.Scale, 1)), rowsOf(frame)
	height := max(frame.Plot.Dy()*shown/len(p.lanes), 8*unit)
	y := frame.Plot.Min.Y + (frame.Plot.Dy()-height)*p.top(shown)/(len(p.lanes)-shown)
	thumb := image.Rect(frame.Plot.Max.X+5*unit, y, frame.Plot.Max.X+10*unit, y+height)
	draw.Draw(img, thumb, image.NewUniform(chart.Grey.On(view.Theme)), image.Point{}, draw.Over)
}

func rowsOf(frame chart.Frame) int { return int(math.Round(math.Abs(frame.Y.Max - frame.Y.Min))) }

// top is TopLane, kept to where some rows are all filled.
func (p Plot) top(rows int) int { return max(0, min(p.TopLane, len(p.lanes)-rows)) }

// SpanAt returns the node and the span under a pixel of the drawn plot.
func (p Plot) SpanAt(frame chart.Frame, pixel chart.Point) (node int, span chronicle.Span, found bool) {
	at := frame.ToData(pixel)
	row := p.top(rowsOf(frame)) + int(math.Round(at.Y))
	if !frame.Contains(pixel) || row < 0 || row >= len(p.lanes) {
		return 0, chronicle.Span{}, false
	}
	for _, s := range slices.Backward(p.lanes[row].Spans) {
		if s.Start.Seconds() <= at.X && at.X <= s.End.Seconds() {
			return p.lanes[row].Node, s, true
		}
	}
	return 0, chronicle.Span{}, false
}
