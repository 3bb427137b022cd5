package timeline

import (
	"slices"

	"meshplan/canvas/chart"
	"meshplan/model/sim/chronicle"
)

// narrowestS is the least time that a plot shows.
const narrowestS = 0.05

// Zoomed returns the plot magnified by a factor, with one time staying where it is.
func (p Plot) Zoomed(factor, fixedS float64) Plot {
	width := p.Seconds.Max - p.Seconds.Min
	next := min(max(width/factor, narrowestS), p.Whole().Seconds.Max)
	return p.from(fixedS-(fixedS-p.Seconds.Min)*next/width, next)
}

// Panned returns the plot moved later by a share of its width.
func (p Plot) Panned(share float64) Plot {
	width := p.Seconds.Max - p.Seconds.Min
	return p.from(p.Seconds.Min+share*width, width)
}

// ShowingTime turns the page if a time is out of view.
func (p Plot) ShowingTime(seconds float64) Plot {
	if seconds >= p.Seconds.Min && seconds <= p.Seconds.Max {
		return p
	}
	width := p.Seconds.Max - p.Seconds.Min
	return p.from(seconds-width/10, width)
}

func (p Plot) from(startS, widthS float64) Plot {
	startS = max(0, min(startS, p.Whole().Seconds.Max-widthS))
	p.Seconds = chart.Span{Min: startS, Max: startS + widthS}
	return p
}

// Scrolled returns the plot moved down by some lanes. The frame is that of the plot as last drawn.
func (p Plot) Scrolled(frame chart.Frame, lanes int) Plot {
	p.TopLane = p.top(rowsOf(frame)) + lanes
	p.TopLane = p.top(rowsOf(frame))
	return p
}

// ScrolledTo returns the plot a share of the way down its lanes.
func (p Plot) ScrolledTo(frame chart.Frame, share float64) Plot {
	p.TopLane = int(share*float64(len(p.lanes))) - rowsOf(frame)/2
	return p.Scrolled(frame, 0)
}

// ShowingNode scrolls to a node's lane if it is out of view.
func (p Plot) ShowingNode(frame chart.Frame, node int) Plot {
	lane, rows := slices.IndexFunc(p.lanes, func(l chronicle.Lane) bool { return l.Node == node }), rowsOf(frame)
	if top := p.top(rows); lane >= 0 && rows > 0 && (lane < top || lane >= top+rows) {
		p.TopLane = lane - rows/3
	}
	return p
}
