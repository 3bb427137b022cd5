package vectormap

// A tile is a protobuf of layers, and a layer is features with a shared list of keys and one of values
// (Mapbox Vector Tile specification 2.1). Most of a city's tile is shops, house numbers and names in other
// languages. Reading it here, and not with a general decoder, passes over those unread, and lets every
// count be checked before memory is spent on it.

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/paulmach/orb/maptile"
	"google.golang.org/protobuf/encoding/protowire"

	"meshplan/model/i18n"
)

// The limits on one tile. The densest of real ones are a tenth of each.
const (
	MaxBytes    = 16 << 20 // unpacked
	maxPoints   = 2 << 20
	maxFeatures = 1 << 18 // also of a layer's keys and values
	maxText     = 256     // bytes of a name
)

// Why a tile cannot be read.
var (
	ErrDamaged  = i18n.Errorf("it is damaged; copy or download the map again")
	ErrTooLarge = i18n.Errorf("it is too large: the limit is 16 MB, 2 million points or 260,000 features")
	ErrSchema   = i18n.Errorf("its layers are not those of Protomaps, OpenMapTiles or Shortbread")
)

// Decode reads a tile, plain or gzipped.
func Decode(id maptile.Tile, data []byte) (*Tile, error) {
	return decode(id, data, func(string) bool { return true })
}

// DecodePlaces is Decode for only the layers that hold settlements and peaks, which is several times quicker.
func DecodePlaces(id maptile.Tile, data []byte) (*Tile, error) {
	return decode(id, data, func(layer string) bool { return slices.Contains(placeLayers, layer) })
}

var placeLayers = strings.Fields(places + " " + peaks)

func decode(id maptile.Tile, data []byte, wanted func(layer string) bool) (*Tile, error) {
	d, known, unknown := decoders.Get().(*decoder), false, false
	defer decoders.Put(d)
	d.err, d.features, d.points = nil, d.features[:0], 0
	for name, layer := range d.layers(data) {
		classes, found := classesByLayer()[name]
		known, unknown = known || found, unknown || !found
		if classes != nil && wanted(name) {
			d.layer(layer, classes)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	if unknown && !known {
		return nil, ErrSchema
	}
	// A counting sort, as features are large to move.
	var next [Classes + 1]int
	for i := range d.features {
		next[d.features[i].Class+1]++
	}
	for class := range Classes {
		next[class+1] += next[class]
	}
	tile := &Tile{ID: id, Features: make([]Feature, len(d.features))}
	for _, f := range d.features {
		tile.Features[next[f.Class]] = f
		next[f.Class]++
	}
	return tile, nil
}

// Layers returns the names of a tile's layers.
func Layers(data []byte) ([]string, error) {
	var d decoder
	var names []string
	for name := range d.layers(data) {
		if !slices.Contains(names, name) && len(names) < 100 {
			names = append(names, name)
		}
	}
	return names, d.err
}

// decoder keeps the first failure, which ends every loop.
type decoder struct {
	err      error
	features []Feature
	points   int
	plain    bytes.Buffer
	packed   gzip.Reader
}

// decoders are reused for the sake of their buffers. Nothing in a Tile points into those.
var decoders = sync.Pool{New: func() any { return new(decoder) }}

func (d *decoder) fail(err error) { d.err = cmp.Or(d.err, err) }

func (d *decoder) unpack(data []byte) []byte {
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		d.plain.Reset()
		err := d.packed.Reset(bytes.NewReader(data))
		if err == nil {
			_, err = d.plain.ReadFrom(io.LimitReader(&d.packed, MaxBytes+1))
		}
		if err != nil {
			d.fail(ErrDamaged)
		}
		data = d.plain.Bytes()
	}
	if len(data) > MaxBytes {
		d.fail(ErrTooLarge)
	}
	return data
}

// layers yields the name and the message of each layer.
func (d *decoder) layers(data []byte) iter.Seq2[string, []byte] {
	const layerField, nameField = 3, 1
	return func(yield func(string, []byte) bool) {
		for number, layer := range d.fields(d.unpack(data)) {
			if number != layerField {
				continue
			}
			name := ""
			for number, f := range d.fields(layer.bytes) {
				if number == nameField {
					name = string(f.bytes)
					break
				}
			}
			if name == "" {
				d.fail(ErrDamaged)
			} else if !yield(name, layer.bytes) {
				return
			}
		}
	}
}

// layer is what the features of a layer share.
type layer struct {
	classes layerClasses
	keys    []attribute
	values  [][]byte // as messages
	texts   []string // of the values that have been read
	extent  float32
}

func (d *decoder) layer(message []byte, classes layerClasses) {
	const featureField, keyField, valueField, extentField = 2, 3, 4, 5
	l := layer{classes: classes, extent: 4096}
	for number, f := range d.fields(message) {
		switch number {
		case keyField:
			l.keys = append(l.keys, attributes[string(f.bytes)])
		case valueField:
			l.values = append(l.values, f.bytes)
		case extentField:
			l.extent = float32(f.number)
		}
		if len(l.keys)+len(l.values) > maxFeatures {
			d.fail(ErrTooLarge)
		}
	}
	if l.extent == 0 {
		d.fail(ErrDamaged)
	}
	l.texts = make([]string, len(l.values))
	for number, f := range d.fields(message) {
		if number == featureField {
			d.feature(&l, f.bytes)
		}
	}
}

// text returns a value of any type as text, since makers differ in which they use.
func (d *decoder) text(l *layer, index uint64) string {
	if l.texts[index] != "" {
		return l.texts[index]
	}
	text := ""
	for number, f := range d.fields(l.values[index]) {
		switch number {
		case 1:
			text = strings.ToValidUTF8(string(f.bytes[:min(len(f.bytes), maxText)]), "")
		case 2:
			text = strconv.FormatFloat(float64(math.Float32frombits(uint32(f.number))), 'g', -1, 32)
		case 3:
			text = strconv.FormatFloat(math.Float64frombits(f.number), 'g', -1, 64)
		case 4, 5, 7:
			text = strconv.FormatInt(int64(f.number), 10)
		case 6:
			text = strconv.FormatInt(protowire.DecodeZigZag(f.number), 10)
		}
	}
	l.texts[index], l.values[index] = text, nil
	return text
}

func (d *decoder) feature(l *layer, message []byte) {
	const tagsField, shapeField, geometryField = 2, 3, 4
	var tags tags
	var shape Shape
	var geometry []byte
	for number, f := range d.fields(message) {
		switch number {
		case tagsField:
			for len(f.bytes) > 0 && d.err == nil {
				key, value := d.word(&f.bytes), d.word(&f.bytes)
				if key >= uint64(len(l.keys)) || value >= uint64(len(l.values)) {
					d.fail(ErrDamaged)
				} else if l.keys[key] != unused {
					tags[l.keys[key]] = d.text(l, value)
				}
			}
		case shapeField:
			shape = Shape(f.number)
		case geometryField:
			geometry = f.bytes
		}
	}
	if feature := tags.feature(l.classes, shape); feature.Class != 0 {
		d.add(feature, d.parts(geometry, l.extent))
	}
}
