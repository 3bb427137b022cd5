// Package basemap keeps the maps of the data folder: vector and raster MBTiles and PMTiles files,
// OpenStreetMap, and any other XYZ address.
package basemap

import (
	"context"
	"errors"
	"image"

	"github.com/paulmach/orb/maptile"
	"golang.org/x/image/draw"

	"meshplan/storage/tiles"
)

// ErrNoTile means that a map has nothing for a place. It is not a failure.
var ErrNoTile = tiles.ErrNoTile

// Source is an open raster map. It is safe for concurrent use and needs no closing.
type Source interface {
	// Tile returns the map at any zoom as a square of the given side, or ErrNoTile. Where the map
	// has no tile so detailed, a coarser one is enlarged. Ask only for what is on screen.
	Tile(ctx context.Context, tile maptile.Tile, pixels int) (*image.RGBA, error)
	// Attribution must be visible wherever the map is.
	Attribution() string
}

// maxEnlargement is in zoom levels. Past it, a tile would show a handful of blurred pixels.
const maxEnlargement = 6

type pictureFunc func(ctx context.Context, tile maptile.Tile) (image.Image, error)

type source struct {
	entry  Entry
	exact  pictureFunc // may use the network
	stored pictureFunc // never does
}

func (s *source) Attribution() string { return s.entry.Attribution }

func (s *source) Tile(ctx context.Context, tile maptile.Tile, pixels int) (*image.RGBA, error) {
	if !tile.Valid() {
		return nil, ErrNoTile
	}
	get := s.exact
	for from := tile; tile.Z-from.Z <= maxEnlargement; from = from.Parent() {
		if int(from.Z) <= s.entry.MaxZoom {
			picture, err := get(ctx, from)
			if err == nil {
				return enlarge(picture, from, tile, pixels), nil
			}
			if !errors.Is(err, ErrNoTile) {
				return nil, err
			}
			get = s.stored
		}
		if from.Z == 0 {
			break
		}
	}
	return nil, ErrNoTile
}

// enlarge draws the part of an ancestor's picture that a tile covers.
func enlarge(picture image.Image, ancestor, tile maptile.Tile, pixels int) *image.RGBA {
	levels, out := tile.Z-ancestor.Z, image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	corner := image.Pt(int(tile.X-ancestor.X<<levels), int(tile.Y-ancestor.Y<<levels)).Mul(pixels)
	whole := image.Rect(0, 0, pixels<<levels, pixels<<levels).Sub(corner)
	if whole == picture.Bounds() {
		draw.Draw(out, whole, picture, image.Point{}, draw.Src)
	} else {
		draw.ApproxBiLinear.Scale(out, whole, picture, picture.Bounds(), draw.Src, nil)
	}
	return out
}

func fileSource(entry Entry) Source {
	read := func(_ context.Context, tile maptile.Tile) (image.Image, error) { return tiles.Picture(entry.set, tile) }
	return &source{entry: entry, exact: read, stored: read}
}
