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
var ErrVector = i18n.Errorf("it holds vector tiles, not pictures")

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

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte{0x1f, 0x8b}) }

func looksVector(data []byte) bool {
	const layerTag = 0x1a // protobuf field 3
	return isGzip(data) || bytes.HasPrefix(data, []byte{layerTag})
}

func notAPicture(data []byte) error {
	switch kind := http.DetectContentType(data); {
	case len(data) == 0:
		return i18n.Errorf("the tile is empty")
	case strings.HasPrefix(kind, "text/html"):
		return i18n.Errorf("it is a web page (HTML), not a tile")
	case looksVector(data):
		return ErrVector
	default:
		return i18n.Errorf("the tile is not a PNG, JPEG or WebP picture")
	}
}

// Sample lists a few tiles of a set, from several zoom levels if it can, without reading its whole index.
func Sample(set Set) ([]maptile.Tile, error) {
	const enoughListed = 1 << 14
	var sample []maptile.Tile
	listed := 0
	for tile, err := range set.All() {
		if err != nil {
			return nil, err
		}
		listed++
		if listed&(listed-1) == 0 { // the 1st, 2nd, 4th, 8th and so on
			sample = append(sample, tile)
		}
		if listed == enoughListed {
			break
		}
	}
	if listed == 0 {
		return nil, i18n.Errorf("it holds no tiles")
	}
	return sample, nil
}

// Survey reports whether most of a set's Sample is Terrarium elevation rather than a picture of a map.
// For a vector map it returns ErrVector.
func Survey(set Set) (elevation bool, err error) {
	if set.Info().Vector {
		return false, ErrVector
	}
	sample, err := Sample(set)
	if err != nil {
		return false, err
	}
	votes := 0
	for i, tile := range sample {
		picture, err := Picture(set, tile)
		if err != nil {
			return false, err
		}
		grid, err := Terrarium(picture, tile)
		switch {
		case errors.Is(err, errTerrainRGB) && i == 0:
			return false, err
		case errors.Is(err, errColourRamp): // where its colours are even, such a picture passes for ground
			return false, nil
		case err != nil:
			votes--
		case grid.Known() > 0:
			votes++
		}
	}
	return votes >= 0, nil
}

// Mentions reports whether a vector tile, plain or gzipped, holds some text.
func Mentions(tile []byte, text string) bool {
	if isGzip(tile) {
		tile, _ = unpack(tile, pmGzip) // a damaged tile mentions nothing
	}
	return bytes.Contains(tile, []byte(text))
}
