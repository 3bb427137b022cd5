package canvas

import (
	"context"
	"image"
	"image/color"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/model"
)

// Still is the part of the map that changes rarely. It is drawn once and kept until another *Still
// takes its place, so none of its fields may change.
type Still struct {
	Theme       *Theme
	Scene       *model.Scene
	Links       *Links
	Hide        Hidden
	Dim         bool           // the links step back, for a layer that tells its own story
	Lifted      []model.NodeID // being dragged: they and their links are drawn afresh each frame instead
	NodeColours map[model.NodeID]color.NRGBA
	Under       []Layer // on the ground, below the links
	Over        []Layer // above the nodes
}

// Hidden says what the map leaves out.
type Hidden struct {
	Links, Unlikely, Names, Lobes, Ghosts, Legend bool
}

// View is everything that one picture of the map shows.
type View struct {
	Camera      Camera
	Still       *Still
	Links       *Links // newer than the Still's during a drag
	Selected    []*model.Node
	Hovered     *model.Node
	HoveredLink [2]*model.Node
	Live        []Layer // drawn on top, every frame
	Legends     []Legend
	Credits     []string
	// Hurried allows fewer links, in a frame that another is about to replace.
	Hurried bool
}

// MaxFocus is the largest selection whose nodes are each picked out with their names and links.
const MaxFocus = 12

// focus returns the placed nodes that are picked out.
func (v *View) focus() []*model.Node {
	var nodes []*model.Node
	if len(v.Selected) <= MaxFocus {
		nodes = slices.Clone(v.Selected)
	}
	if v.Hovered != nil && !slices.Contains(nodes, v.Hovered) {
		nodes = append(nodes, v.Hovered)
	}
	return slices.DeleteFunc(nodes, func(n *model.Node) bool { return !n.Position.Set })
}

// Composer turns a run of views into frames, redrawing only what each one changed.
type Composer struct {
	tiles   *Tiles
	camera  Camera
	still   *Still
	sites   []site
	layout  *layout
	hurried bool
	kinds   linkKinds
	roles   []Legend
	last    *View
	focused []Link // of last
}

// NewComposer returns a composer whose first frame is whole.
func NewComposer(tiles *Tiles) *Composer { return &Composer{tiles: tiles} }

// Compose returns the next frame, and a Picker for what it shows.
func (c *Composer) Compose(v *View) (*draw.Frame, Picker) {
	camera, origin := v.Camera, v.Camera.origin()
	wrap := func(at, size int) int { return (at%size + size) % size }
	frame := &draw.Frame{Size: camera.Size, Origin: image.Pt(wrap(origin.X, camera.Size.X), wrap(origin.Y, camera.Size.Y))}
	stale := c.tiles.follow(camera)
	if c.arrange(v) || c.hurried && !v.Hurried {
		c.hurried = v.Hurried
		stale = []image.Rectangle{camera.screen()}
	} else {
		stale = append(stale, uncovered(camera.screen(), camera.screen().Add(c.camera.origin().Sub(origin)))...)
	}
	c.camera = camera
	for _, box := range stale {
		for _, piece := range frame.Pieces(box.Intersect(camera.screen())) {
			frame.Patches = append(frame.Patches, c.drawStill(piece))
		}
	}
	frame.Overlay = c.drawLive(v)
	return frame, Picker{camera, c.layout, v}
}

// arrange brings the layout up to date, and reports whether the backdrop is of no more use.
func (c *Composer) arrange(v *View) bool {
	old, still := c.still, v.Still
	c.still = still
	moved := old == nil || old.Scene != still.Scene || old.Hide != still.Hide || !slices.Equal(old.Lifted, still.Lifted)
	if moved {
		c.sites = sitesOf(still)
	}
	panned := c.camera
	panned.Centre = v.Camera.Centre
	if moved || panned != v.Camera || !v.Camera.screen().Add(v.Camera.origin()).In(c.layout.covers) {
		c.layout = newLayout(c.sites, v.Camera, still.Theme, !still.Hide.Names)
	} else if old == still {
		return false
	}
	if old != still {
		c.kinds, c.roles = kindsOf(still.linkSet().drawn), roleLegend(still)
	}
	return true
}

// uncovered returns the strips of the screen that its earlier position does not cover.
func uncovered(screen, before image.Rectangle) []image.Rectangle {
	kept := screen.Intersect(before)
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
	c.tiles.draw(p)
	p.layers(c.still.Under)
	c.layout.drawHalos(p, c.still)
	drawLinks(p, c.still, c.hurried)
	c.layout.drawMarkers(p, c.still)
	p.layers(c.still.Over)
	return p.List
}

func (c *Composer) drawLive(v *View) *draw.List {
	p := newPen(v.Camera, v.Still.Theme, c.layout, draw.Piece{Screen: v.Camera.screen()})
	if was := c.last; was == nil || was.Still != v.Still || was.Links != v.Links || !slices.Equal(was.Selected, v.Selected) {
		c.focused = slices.Clip(v.focusedLinks())
	}
	c.last = v
	focused := c.focused
	drawFocusedLinks(p, v, focused)
	c.layout.redraw(p, v, focused)
	c.layout.drawFocus(p, v)
	p.layers(v.Live)
	footPx := v.Camera.Size.Y
	if !v.Still.Hide.Legend {
		footPx = drawLegends(p, slices.Concat(v.Legends, linkLegend(v.Still, c.kinds|kindsOf(focused)), c.roles))
	}
	drawScaleBar(p, footPx)
	drawCredits(p, v.Credits, footPx)
	return p.List
}

func (p *Pen) layers(layers []Layer) {
	for _, layer := range layers {
		if layer != nil {
			layer(p)
		}
	}
}

// Picture draws a view whole, with no display.
func Picture(ctx context.Context, v *View, ground TileSource) (*image.RGBA, error) {
	c := &Composer{tiles: NewTiles(nil)}
	if err := c.tiles.load(ctx, v.Camera, ground); err != nil {
		return nil, err
	}
	frame, _ := c.Compose(v)
	img := image.NewRGBA(v.Camera.screen())
	new(draw.Painter).Render(frame, img)
	return img, nil
}
