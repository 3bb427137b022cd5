// Package ground paints what lies under the nodes and links, tile by tile: land cover under shaded relief and
// contours, then water, buildings and roads. The window, a PNG and the report all get their map from it.
//
// A tile holds no lettering. It comes with Labels, which the canvas places for the whole view.
package ground

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/paint"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
)

// Sources is what a map is made of. Any may be missing; with none, it is the world's outline.
type Sources struct {
	Terrain *terrain.Map
	Vector  []vectormap.Source
	Places  Places // names the ground where no map does
	Basemap Basemap
	// Cover shows the land cover that the radio model reads, in place of the maps' own.
	Cover bool
	Hide  Hidden
	// Failed, if set, is told of the first tile of each map that cannot be drawn. Any goroutine may call it.
	Failed func(error)
}

// Hidden says what the ground leaves out.
type Hidden struct{ Relief, Contours, Names bool }

// Map paints the ground in one theme. It is safe for concurrent use, and its memory is bounded.
type Map struct {
	Sources
	theme  paint.Theme
	atlas  *atlas
	rises  paint.Memo[maptile.Tile, rise]
	failed sync.Map // the names of the maps that Failed has been told of
}

// New prepares a map. Nothing is read until a tile is painted.
func New(sources Sources, theme paint.Theme) *Map {
	return &Map{
		Sources: sources, theme: theme,
		atlas: newAtlas(sources.Vector), rises: paint.NewMemo[maptile.Tile, rise](1024),
	}
}

// ForPaper prepares a map for a document. That is many views, which a tile server's terms forbid fetching unseen.
func ForPaper(sources Sources) *Map {
	sources.Basemap.Picture, sources.Cover = sources.Basemap.Stored, false
	return New(sources, paint.Paper)
}

// Tile is a painted square of the ground.
type Tile struct {
	Image     *image.RGBA
	Labels    []Label
	Credits   []string // of what it shows
	ContoursM float64  // the height between its contours, or 0 if it has none
	Shaded    bool     // it shows relief
	Problem   error    // why something is left out of it
}

// sheet is a tile while it is being painted.
type sheet struct {
	*Map
	Tile
	Look
	id      maptile.Tile
	surface *paint.Surface
	maps    []placedTile
	finest  []placedTile  // for the classes that are borrowed, if they are
	points  []paint.Point // reused from part to part
}

// Paint paints one tile of a surveyed view. It may be slow.
func (m *Map) Paint(ctx context.Context, id maptile.Tile, look Look) Tile {
	return m.PaintPart(ctx, id, look, image.Rect(0, 0, look.SidePx, look.SidePx))
}

// PaintPart is Paint for a picture that shows only some of a tile's pixels. The others may be left unfinished.
func (m *Map) PaintPart(ctx context.Context, id maptile.Tile, look Look, part image.Rectangle) Tile {
	s := &sheet{Map: m, Look: look, id: id}
	if m.Hide.Contours {
		s.intervalM = 0
	}
	s.Image = s.basemap(ctx)
	pictured := s.Image != nil
	if !pictured {
		s.Image = image.NewRGBA(image.Rect(0, 0, s.SidePx, s.SidePx))
		s.readMaps()
		s.borrowPaths()
		s.maps, s.finest = distinct(s.maps), distinct(s.finest)
	}
	if ctx.Err() != nil {
		return Tile{}
	}
	s.surface = surfaces.Get().(*paint.Surface)
	s.surface.Reset(s.Image)
	s.surface.Clip = part.Intersect(s.Image.Rect)
	if s.ShowsCover(s.Grain) {
		s.paintCover()
	} else {
		s.paintAreas(landStyles)
	}
	heights := s.paintRelief(pictured)
	if !pictured {
		s.paintAreas(waterStyles)
		s.paintBuildings()
		s.paintLines()
		s.paintBorders()
		s.labelContours(heights)
	}
	if !pictured && !s.Hide.Names {
		s.labelFeatures()
		s.labelPlaces()
	}
	surfaces.Put(s.surface)
	return s.Tile
}

// surfaces are reused, since their edges take several times the memory of the picture.
var surfaces = sync.Pool{New: func() any { return new(paint.Surface) }}

func (s *sheet) credit(credits ...string) {
	for _, credit := range credits {
		if credit != "" && !slices.Contains(s.Credits, credit) {
			s.Credits = append(s.Credits, credit)
		}
	}
}

func (s *sheet) fail(mapName string, err error) {
	s.Problem = err
	if _, told := s.failed.LoadOrStore(mapName, true); !told && s.Failed != nil {
		s.Failed(err)
	}
}
