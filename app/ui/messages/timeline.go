package messages

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/canvas/chart"
	"meshplan/canvas/timeline"
	"meshplan/model"
	"meshplan/model/i18n"
)

const (
	zoomStep      = 1.6
	lanesPerNotch = 3
	// scrollEvery gives the eye time to read the lanes of a busy mesh before playback moves on to others.
	scrollEvery = 2 * time.Second
)

// timelinePanel is the lanes. They follow the player, and can move it.
type timelinePanel struct {
	*feature
	content fyne.CanvasObject
	plot    *kit.Plot
	tip     *fyne.Container

	shown      *sent
	picture    timeline.Plot
	speaking   int // the node whose lane was last brought into view
	scrolledAt time.Time
	pointed    bool // the pointer is on the lanes, so they keep still
}

func newTimelinePanel(f *feature) *timelinePanel {
	p := &timelinePanel{feature: f, plot: f.NewPlot("timeline"), tip: container.NewWithoutLayout()}
	p.plot.OnHover, p.plot.OnTap, p.plot.OnDrag, p.plot.OnScroll = p.hover, p.tap, p.drag, p.scroll
	zoom := func(icon fyne.Resource, tooltip string, factor float64) fyne.CanvasObject {
		return kit.IconButton(icon, tooltip, func() { p.view(p.picture.ShowingTime(p.seconds()).Zoomed(factor, p.seconds())) })
	}
	buttons := container.NewVBox(
		zoom(theme.ZoomInIcon(), i18n.T("Stretch the time (Ctrl+wheel; Shift+wheel moves along it)"), zoomStep),
		zoom(theme.ZoomOutIcon(), i18n.T("Squeeze the time"), 1/zoomStep),
		kit.IconButton(theme.ZoomFitIcon(), i18n.T("Show the whole message"), func() { p.view(p.shown.timeline.Whole()) }))
	p.content = container.NewBorder(nil, nil, nil, buttons, container.NewStack(p.plot, p.tip))
	return p
}

// update shows the latest message, at the player's moment.
func (p *timelinePanel) update() {
	if p.shown != p.sent() {
		p.shown, p.speaking = p.sent(), -1
		p.view(p.sent().timeline.Whole())
	}
	picture := p.picture.ShowingTime(p.seconds())
	// The lanes of a direct message keep still, with its way at the top.
	resting := p.pointed || p.shown.Destination != nil || p.player.playing && time.Since(p.scrolledAt) < scrollEvery
	if speaking := p.sent().flight.Speaking(p.player.now); speaking != p.speaking && !resting {
		p.speaking, p.scrolledAt, picture = speaking, time.Now(), picture.ShowingNode(p.plot.Frame(), speaking)
	}
	p.view(picture)
	p.plot.SetCursor(model.Some(p.seconds()))
}

func (p *timelinePanel) seconds() float64 { return min(p.player.now.Seconds(), p.sent().End.Seconds()) }

func (p *timelinePanel) view(picture timeline.Plot) {
	if picture != p.picture {
		p.picture = picture
		p.tip.RemoveAll() // its span has moved from under the pointer
		p.plot.SetPicture(picture)
	}
}

func (p *timelinePanel) hover(pixel chart.Point, inside bool) {
	p.pointed = inside
	node, span, found := p.picture.SpanAt(p.plot.Frame(), pixel)
	p.tip.RemoveAll()
	if !inside || !found {
		p.Map.Hover(nil, [2]*model.Node{})
		return
	}
	n := p.shown.Network.Node(node)
	p.Map.Hover(p.Scene().Node(n.ID), [2]*model.Node{})
	bubble := kit.Bubble(n.Label()+"\n"+p.shown.DescribeSpan(node, span), 340)
	size, at := bubble.MinSize(), fyne.NewPos(float32(pixel.X/p.plot.Scale()), float32(pixel.Y/p.plot.Scale()))
	at.Y += 16
	if at.Y+size.Height > p.plot.Size().Height {
		at.Y -= size.Height + 26
	}
	bubble.Resize(size)
	bubble.Move(fyne.NewPos(min(at.X, p.plot.Size().Width-size.Width), max(at.Y, 0)))
	p.tip.Add(bubble)
}

func (p *timelinePanel) tap(pixel chart.Point) {
	if node, span, found := p.picture.SpanAt(p.plot.Frame(), pixel); found {
		p.explainer.show(p.shown.aboutSpan(node, span).explain)
	}
	p.drag(pixel, pixel)
}

// drag scrubs through time or, from the thumb at the right edge, scrolls the lanes.
func (p *timelinePanel) drag(from, to chart.Point) {
	p.tip.RemoveAll()
	switch frame := p.plot.Frame(); {
	case frame.Contains(from):
		seconds := max(frame.X.Min, min(frame.ToData(to).X, frame.X.Max))
		p.player.seek(time.Duration(seconds * float64(time.Second)))
	case from.X >= float64(frame.Plot.Max.X) && !frame.Plot.Empty():
		p.view(p.picture.ScrolledTo(frame, (to.Y-float64(frame.Plot.Min.Y))/float64(frame.Plot.Dy())))
	}
}

func (p *timelinePanel) scroll(pixel chart.Point, notches float64) {
	var held fyne.KeyModifier
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		held = driver.CurrentKeyModifiers()
	}
	switch frame := p.plot.Frame(); {
	case frame.Plot.Empty():
	case held&fyne.KeyModifierShortcutDefault != 0:
		p.view(p.picture.Zoomed(math.Pow(zoomStep, notches), frame.ToData(pixel).X))
	case held&fyne.KeyModifierShift != 0:
		p.view(p.picture.Panned(-notches / 5))
	default:
		p.view(p.picture.Scrolled(frame, -int(math.Copysign(math.Ceil(math.Abs(notches)*lanesPerNotch), notches))))
	}
}
