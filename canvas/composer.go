package canvas

// A frame has two parts. The backdrop holds the ground, the links and the nodes, and stays in the renderer: a pan
// or a new tile patches it, and only a change of the scene or the zoom draws it whole. What moves is drawn over it
// in every frame. Drawing it whole takes software OpenGL several frames' time, so while a zoom is under way the
// backdrop is stretched instead, and drawn afresh only when it has grown coarse or small, or the zoom rests.

import (
	"image"
	"math"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/link"
)

// The backdrop is stretched within these factors. One notch of the wheel stays inside them.
const leastStretch, mostStretch = 0.6, 1.8

// Composer turns a run of views into frames, redrawing only what each one changed.
type Composer struct {
	tiles *Tiles

	// What the backdrop shows.
	camera    Camera
	still     *Still
	sites     []site
	layout    *layout
	faded     bool // the links, behind those of the selected node
	tint      tinter
	shown     []*paintedTile
	names     []groundName
	nameRoom  image.Rectangle
	ringed    []*model.Node // by its layers
	stretched bool          // in the last frame, so it has missed the tiles that came meanwhile

	// What is drawn over it.
	last                    *View
	focused                 []Link     // of last
	linked                  []Link     // those, and the weaker ones of a selected node that are too many to draw
	ends                    linkedEnds // of linked
	kinds                   linkKinds
	classLegend, markLegend []Legend
	credits                 []string // in lines
	legend                  legendSetting
}

// NewComposer returns a composer whose first frame is whole.
func NewComposer(tiles *Tiles) *Composer {
	return &Composer{tiles: tiles, nameRoom: image.Rectangle{}.Inset(-1 << 30)}
}

// Compose returns the next frame, and a Picker for what it shows.
func (c *Composer) Compose(v *View) (*draw.Frame, Picker) {
	screen := v.Camera.screen()
	frame := &draw.Frame{Size: v.Camera.Size}
	arrived, shown := c.tiles.follow(v)
	stretching := c.canStretch(v)
	var stale []image.Rectangle
	if stretching {
		frame.Stretch = stretchBetween(c.camera, v.Camera)
	} else {
		stale = c.update(v, arrived, shown)
	}
	frame.Origin, c.stretched = c.camera.wrappedOrigin(), stretching
	for _, box := range stale {
		for _, piece := range frame.Pieces(box.Intersect(screen)) {
			frame.Patches = append(frame.Patches, c.drawStill(piece))
		}
	}

	p := newPen(v.Camera, v.Still.Theme, c.layout, draw.Piece{Screen: screen})
	p.tint, p.nameless, p.named = c.tint, stretching, v.Still.Named
	for _, margin := range uncovered(screen, frame.Covered()) {
		c.tiles.draw(p, margin)
	}
	c.drawLive(p, v)
	frame.Overlay = p.List
	return frame, Picker{camera: v.Camera, layout: c.layout, view: v, legend: c.legend.box(v.Camera)}
}

// canStretch reports whether the backdrop may stand in for a view at another zoom.
func (c *Composer) canStretch(v *View) bool {
	if !v.Zooming || v.Still != c.still || v.Camera.Size != c.camera.Size || v.Camera.Scale != c.camera.Scale {
		return false
	}
	frame := draw.Frame{Size: v.Camera.Size, Stretch: stretchBetween(c.camera, v.Camera)}
	// Shrunk, or panned during the zoom, it must still fill this much of the screen.
	filled := float64(areaOf(frame.Covered())) / float64(areaOf(v.Camera.screen()))
	return math.Sqrt(filled) >= leastStretch && frame.Stretch.Factor <= mostStretch
}

// stretchBetween moves what one camera shows to where another of the same size shows it.
func stretchBetween(from, to Camera) draw.Stretch {
	factor, middle := to.worldPx()/from.worldPx(), draw.At(from.Size.Div(2))
	unit := middle.Add(draw.At(from.origin())).Mul(1 / from.worldPx())
	return draw.Stretch{Factor: factor, Shift: to.projection().place(unit).Sub(middle.Mul(factor))}
}

// update moves the backdrop on to a view, and returns the boxes of the screen in which it must be drawn again.
func (c *Composer) update(v *View, arrived []image.Rectangle, shown []*paintedTile) (stale []image.Rectangle) {
	camera, screen, layout := v.Camera, v.Camera.screen(), c.layout
	whole := c.arrange(v) || c.stretched
	stale = arrived
	if layout != c.layout || !slices.Equal(shown, c.shown) {
		names := placeGroundNames(shown, c.layout, camera, c.nameRoom)
		stale = withNames(stale, changedNames(c.names, names, camera.projection()), screen)
		c.shown, c.names = shown, names
		c.credits = creditLines([]string{creditsOf(shown)}, camera)
	}
	before := screen.Add(c.camera.origin().Sub(camera.origin()))
	c.camera = camera
	if whole {
		return []image.Rectangle{screen}
	}
	return append(stale, uncovered(screen, before)...)
}

// arrange brings the layout up to date, and reports whether the backdrop is of no more use.
func (c *Composer) arrange(v *View) bool {
	old, still := c.still, v.Still
	wasFaded := c.faded
	c.still, c.faded = still, v.subject() != nil
	moved := old == nil || old.Scene != still.Scene || old.Hide != still.Hide || !slices.Equal(old.Lifted, still.Lifted)
	if moved {
		c.sites = sitesOf(still)
	}
	panned := c.camera
	panned.Centre = v.Camera.Centre
	if moved || panned != v.Camera || !v.Camera.screen().Add(v.Camera.origin()).In(c.layout.covers) {
		c.layout = newLayout(c.sites, v.Camera, still.Theme, !still.Hide.Names)
	} else if old == still {
		return c.faded != wasFaded
	}
	if old != still {
		classes := still.Colouring.classes(still.Scene)
		c.kinds, c.tint, c.classLegend = kindsOf(still.linkSet().drawn), classes.tinter(still.Theme), classLegend(still, classes)
	}
	c.markLegend = c.layout.markLegend(still, v.Camera)
	return true
}

// withNames adds the boxes of changed names to those that are stale. Each patch goes through all the links, so
// boxes that lie close together become one.
func withNames(stale, names []image.Rectangle, screen image.Rectangle) []image.Rectangle {
	for _, name := range names {
		box := name.Intersect(screen)
		near := slices.IndexFunc(stale, func(r image.Rectangle) bool {
			return areaOf(r.Union(box)) <= areaOf(r)+areaOf(box)+TileSize*TileSize/4
		})
		if near >= 0 {
			stale[near] = stale[near].Union(box)
		} else if !box.Empty() {
			stale = append(stale, box)
		}
	}
	return stale
}

func areaOf(r image.Rectangle) int { return r.Dx() * r.Dy() }

// uncovered returns the strips of the screen around a box. Some may be empty.
func uncovered(screen, box image.Rectangle) []image.Rectangle {
	kept := screen.Intersect(box)
	if kept.Empty() {
		return []image.Rectangle{screen}
	}
	return []image.Rectangle{
		image.Rect(0, 0, screen.Max.X, kept.Min.Y), image.Rect(0, kept.Max.Y, screen.Max.X, screen.Max.Y),
		image.Rect(0, kept.Min.Y, kept.Min.X, kept.Max.Y), image.Rect(kept.Max.X, kept.Min.Y, screen.Max.X, kept.Max.Y),
	}
}

func (c *Composer) drawStill(piece draw.Piece) *draw.List {
	p := newPen(c.camera, c.still.Theme, c.layout, piece)
	p.named = c.still.Named
	p.tint = c.tint
	c.tiles.draw(p, p.List.Clip)
	p.layers(c.still.Under)
	c.layout.drawHalos(p, c.still)
	drawLinks(p, c.still, c.faded)
	drawGroundNames(p, c.names)
	c.layout.drawOrigins(p, c.still)
	c.layout.drawMarkers(p, c.still)
	p.layers(c.still.Over)
	c.ringed = p.ringed
	return p.List
}

func (c *Composer) drawLive(p *Pen, v *View) {
	if was := c.last; was == nil || was.Still != v.Still || was.Links != v.Links || !slices.Equal(was.Selected, v.Selected) {
		c.focused = slices.Clip(v.focusedLinks())
		c.linked = c.focused
		if n := v.subject(); n != nil && len(c.focused) == maxFocusedLinks && len(v.Still.Lifted) == 0 {
			c.linked = v.Links.of(n, link.MaxNodes, v.Still.Hide)
		}
		c.ends = endsOf(c.linked)
	}
	c.last = v
	focused := c.focused
	drawFocusedLinks(p, v, focused)
	c.layout.redraw(p, v, c.linked, c.ends)
	c.layout.drawFocus(p, v)
	if len(v.Still.Lifted) > 0 {
		drawMargins(p, focused)
	}
	p.layers(v.Live)
	c.layout.nameRinged(p, v, v.focus(), slices.Concat(c.ringed, p.ringed))

	c.legend = legendSetting{}
	if !v.Still.Hide.Legend {
		legends := slices.Concat(v.Legends, coverLegend(v.Ground, v.Camera),
			linkLegend(v, c.kinds|kindsOf(focused)), c.classLegend, c.markLegend)
		if len(v.Legends) == 0 && v.Ground != nil { // which need the room
			legends = append(legends, reliefLegend(v.Ground, c.shown)...)
		}
		c.legend = setLegends(legends, p.Theme, v.Camera, v.FoldLegend)
		c.legend.draw(p)
	}
	footPx := v.Camera.Size.Y - c.legend.size.Y
	drawScaleBar(p, footPx)
	drawCredits(p, slices.Concat(c.credits, creditLines(v.Notes, v.Camera)), footPx)
}

func (p *Pen) layers(layers []Layer) {
	for _, layer := range layers {
		if layer != nil {
			layer(p)
		}
	}
}
