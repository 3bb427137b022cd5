package ground

import (
	"context"
	"image"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/paint"
	"meshplan/model/i18n"
)

// Basemap is a map that comes as pictures. Where it has one, that takes the place of the vector maps.
type Basemap struct {
	Name, Credit string
	Picture      Pictures
	Stored       Pictures // never uses the network
	Unshaded     bool     // the relief's shadows are left off it
}

// Pictures returns a tile that the caller may change, or nil where there is none.
type Pictures func(ctx context.Context, id maptile.Tile, sidePx int) (*image.RGBA, error)

// BasemapError is a failure of the basemap, which the rest of the map makes up for.
type BasemapError struct{ error }

// Failure words an error of the basemap for the user.
func (b Basemap) Failure(err error) error {
	return BasemapError{i18n.Errorf("the relief stands in for %s: %v", b.Name, err)}
}

func (s *sheet) basemap(ctx context.Context) *image.RGBA {
	if s.Basemap.Picture == nil {
		return nil
	}
	picture, err := s.Basemap.Picture(ctx, s.id, s.SidePx)
	if err != nil && ctx.Err() == nil {
		s.fail(s.Basemap.Name, s.Basemap.Failure(err))
	}
	if picture == nil {
		return nil
	}
	s.credit(s.Basemap.Credit)
	const darkPercent = 45 // so that the dark theme's pale links and names stand out
	for i := 0; i < len(picture.Pix) && s.theme == paint.Dark; i++ {
		if i%4 != 3 {
			picture.Pix[i] = uint8(int(picture.Pix[i]) * darkPercent / 100)
		}
	}
	return picture
}
