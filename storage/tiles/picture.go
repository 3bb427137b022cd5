package tiles

import (
	"bytes"
	"errors"
	"image"
	_ "image/jpeg" // a tile format
	_ "image/png"  // a tile format
	"net/http"
	"strings"

	"github.com/paulmach/orb/maptile"
	_ "golang.org/x/image/webp" // a tile format

	"meshplan/model/i18n"
)

// ErrVector means that tiles hold shapes to be styled, not pictures.
var ErrVector = i18n.Errorf("it holds vector tiles, which Meshplan cannot draw; use raster tiles (PNG, JPEG or WebP)")

const maxPixels = 2048

// Pixels returns the side of a tile's picture without decoding it.
func Pixels(data []byte) (int, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return 0, notAPicture(data)
	case err != nil:
		return 0, brokenPicture(err)
	case config.Width != config.Height || config.Width < 1 || config.Width > maxPixels:
		return 0, i18n.Errorf("a picture of %d × %d pixels is not a map tile", config.Width, config.Height)
	default:
		return config.Width, nil
	}
}

// Decode returns a tile's picture, or says what the tile is instead.
func Decode(data []byte) (image.Image, error) {
	if _, err := Pixels(data); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, brokenPicture(err)
	}
	return picture, nil
}

// Picture reads and decodes a tile of a set.
func Picture(set Set, tile maptile.Tile) (image.Image, error) {
	data, err := set.Read(tile)
	if err != nil {
		return nil, err
	}
	picture, err := Decode(data)
	if err != nil && !errors.Is(err, ErrVector) {
		return nil, i18n.Errorf("tile %s: %v", Name(tile), err)
	}
	return picture, err
}

func brokenPicture(cause error) error {
	return i18n.Errorf("the tile's picture is damaged (%v)", cause)
}

func notAPicture(data []byte) error {
	const vectorLayerTag = 0x1a // protobuf field 3
	switch kind := http.DetectContentType(data); {
	case len(data) == 0:
		return i18n.Errorf("the tile is empty")
	case strings.HasPrefix(kind, "text/html"):
		return i18n.Errorf("it is a web page (HTML), not a tile")
	case kind == "application/x-gzip" || data[0] == vectorLayerTag:
		return ErrVector
	default:
		return i18n.Errorf("the tile is not a PNG, JPEG or WebP picture")
	}
}

// Survey reads a few tiles of a set, from several zoom levels if it can, and reports whether most
// of them are Terrarium elevation rather than a map.
func Survey(set Set) (elevation bool, err error) {
	const enoughListed = 1 << 14
	listed, votes := 0, 0
	for tile, err := range set.All() {
		if err != nil {
			return false, err
		}
		if listed++; listed > enoughListed {
			break
		}
		if listed&(listed-1) != 0 { // only the 1st, 2nd, 4th, 8th and so on
			continue
		}
		picture, err := Picture(set, tile)
		if err != nil {
			return false, err
		}
		grid, err := Terrarium(picture, tile)
		switch {
		case errors.Is(err, errTerrainRGB) && listed == 1:
			return false, err
		case err != nil:
			votes--
		case grid.Known() > 0:
			votes++
		}
	}
	if listed == 0 {
		return false, i18n.Errorf("it holds no tiles")
	}
	return votes >= 0, nil
}
