package canvas

import (
	"context"
	"image"
	"image/color"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/model"
	"meshplan/model/link"
)

// Still is the part of the map that changes rarely. It is drawn once and kept until another *Still
// takes its place, so none of its fields may change.
type Still struct {
	Theme       *Theme
	Scene       *model.Scene
	Links       *Links
	Hide        Hidden
	Colouring   Colouring      // gives way to NodeColours
	Dim         bool           // the links step back, for a layer that tells its own story
	Lifted      []model.NodeID // being dragged: they and their links are drawn afresh each frame instead
	NodeColours map[model.NodeID]color.NRGBA
	Under       []Layer // on the ground, below the links
	Over        []Layer // above the nodes
}

// Hidden says what the map leaves out.
type Hidden struct {
	Links, Unlikely, Names, Lobes, Boxes, Ghosts, Origins, Legend bool
	Spare                                                         bool // the links that are not in the backbone
	// Ground is for whoever makes the view's ground.
	Ground ground.Hidden
}

// View is everything that one picture of the map shows.
type View struct {
	Camera      Camera
	Ground      *ground.Map // nil leaves it blank
	Still       *Still
	Links       *Links // newer than the Still's during a drag
	Selected    []*model.Node
	Hovered     *model.Node
	HoveredLink [2]*model.Node
	Live        []Layer // drawn on top, every frame
	Legends     []Legend
	Notes       []string // stacked upwards from the credits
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
	faded   bool // the links, behind those of the selected node
	tint    tinter
	last    *View
	ends    linkedEnds // of linked
	focused []Link     // of last
	linked  []Link     // those, and the weaker ones of a selected node that are too many to draw

	classLegend, markLegend []Legend

	shown    []*paintedTile
	names    []groundName
	nameRoom image.Rectangle
	credits  []string // in lines
	legendPx int
}

// NewComposer returns a composer whose first frame is whole.
func NewComposer(tiles *Tiles) *Composer {
	return &Composer{tiles: tiles, nameRoom: image.Rectangle{}.Inset(-1 << 30)}
}

// Compose returns the next frame, and a Picker for what it shows.
func (c *Composer) Compose(v *View) (*draw.Frame, Picker) {
	camera, origin := v.Camera, v.Camera.origin()
	wrap := func(at, size int) int { return (at%size + size) % size }
	frame := &draw.Frame{Size: camera.Size, Origin: image.Pt(wrap(origin.X, camera.Size.X), wrap(origin.Y, camera.Size.Y))}
	stale, shown := c.tiles.follow(v)
	layout := c.layout
	whole := c.arrange(v) || c.hurried && !v.Hurried
	if layout != c.layout || !slices.Equal(shown, c.shown) {
		names := placeGroundNames(shown, c.layout, camera, c.nameRoom)
		stale = withNames(stale, changedNames(c.names, names, camera.projection()), camera.screen())
		c.shown, c.names = shown, names
		c.credits = creditLines([]string{creditsOf(shown)}, camera)
	}
	if whole {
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
	return frame, Picker{camera: camera, layout: c.layout, view: v, LegendPx: c.legendPx}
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
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	for _, name := range names {
		box := name.Intersect(screen)
		near := slices.IndexFunc(stale, func(r image.Rectangle) bool {
			return area(r.Union(box)) <= area(r)+area(box)+TileSize*TileSize/4
		})
		if near >= 0 {
			stale[near] = stale[near].Union(box)
		} else if !box.Empty() {
			stale = append(stale, box)
		}
	}
	return stale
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
	p.tint = c.tint
	c.tiles.draw(p)
	p.layers(c.still.Under)
	c.layout.drawHalos(p, c.still)
	drawLinks(p, c.still, c.hurried, c.faded)
	drawGroundNames(p, c.names)
	c.layout.drawOrigins(p, c.still)
	c.layout.drawMarkers(p, c.still)
	p.layers(c.still.Over)
	return p.List
}

func (c *Composer) drawLive(v *View) *draw.List {
	p := newPen(v.Camera, v.Still.Theme, c.layout, draw.Piece{Screen: v.Camera.screen()})
	if was := c.last; was == nil || was.Still != v.Still || was.Links != v.Links || !slices.Equal(was.Selected, v.Selected) {
		c.focused = slices.Clip(v.focusedLinks())
		c.linked = c.focused
		if n := v.subject(); n != nil && len(c.focused) == maxFocusedLinks && len(v.Still.Lifted) == 0 {
			c.linked = v.Links.of(n, link.MaxNodes, v.Still.Hide)
		}
		c.ends = endsOf(c.linked)
	}
	c.last, p.tint = v, c.tint
	focused := c.focused
	drawFocusedLinks(p, v, focused)
	c.layout.redraw(p, v, c.linked, c.ends)
	c.layout.drawFocus(p, v)
	if len(v.Still.Lifted) > 0 {
		drawMargins(p, focused)
	}
	p.layers(v.Live)
	c.legendPx = 0
	if !v.Still.Hide.Legend {
		legends := slices.Concat(v.Legends, coverLegend(v.Ground, v.Camera),
			linkLegend(v, c.kinds|kindsOf(focused)), c.classLegend, c.markLegend)
		if len(v.Legends) == 0 && v.Ground != nil { // which need the room
			legends = append(legends, reliefLegend(v.Ground, c.shown)...)
		}
		c.legendPx = drawLegends(p, legends)
	}
	footPx := v.Camera.Size.Y - c.legendPx
	drawScaleBar(p, footPx)
	drawCredits(p, slices.Concat(c.credits, creditLines(v.Notes, v.Camera)), footPx)
	return p.List
}

func (p *Pen) layers(layers []Layer) {
	for _, layer := range layers {
		if layer != nil {
			layer(p)
		}
	}
}

// Picture draws a view whole, with no display. If something is left out of the ground, a note on it says why.
func Picture(ctx context.Context, v View) (*image.RGBA, error) {
	if v.Ground == nil {
		v.Ground = ground.ForPaper(ground.Sources{})
	}
	c := NewComposer(NewTiles(nil))
	if err := c.tiles.load(ctx, v.Camera, v.Ground); err != nil {
		return nil, err
	}
	for _, tile := range c.tiles.cache.Values() {
		if tile.Problem != nil {
			v.Notes = append(slices.Clip(v.Notes), tile.Problem.Error())
			break
		}
	}
	// The first frame finds how much the legend hides. A picture cannot be panned to see the rest of a name.
	c.Compose(&v)
	c.nameRoom = v.Camera.screen()
	c.nameRoom.Max.Y -= c.legendPx + int(float64(max(len(c.credits)+len(v.Notes), 2))*1.5*creditUnits*v.Camera.Scale)
	c.still = nil
	frame, _ := c.Compose(&v)
	img := image.NewRGBA(v.Camera.screen())
	new(draw.Painter).Render(frame, img)
	return img, nil
}
