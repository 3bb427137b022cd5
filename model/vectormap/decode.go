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
	d, known, unknown := decoder{}, false, false
	for name, layer := range d.layers(data) {
		classes, found := classesByLayer()[name]
		known, unknown = known || found, unknown || !found
		if classes != nil {
			d.layer(layer, classes)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	if unknown && !known {
		return nil, ErrSchema
	}
	slices.SortStableFunc(d.features, func(a, b Feature) int { return cmp.Compare(a.Class, b.Class) })
	return &Tile{ID: id, Features: d.features}, nil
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
}

func (d *decoder) fail(err error) { d.err = cmp.Or(d.err, err) }

func (d *decoder) unpack(data []byte) []byte {
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		var plain bytes.Buffer
		plain.Grow(min(3*len(data), MaxBytes))
		packed, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			_, err = plain.ReadFrom(io.LimitReader(packed, MaxBytes+1))
		}
		if err != nil {
			d.fail(ErrDamaged)
		}
		data = plain.Bytes()
	}
	if len(data) > MaxBytes {
		d.fail(ErrTooLarge)
	}
	return data
}

// field is a protobuf field: a number, or bytes.
type field struct {
	number uint64
	bytes  []byte
}

func (d *decoder) fields(message []byte) iter.Seq2[protowire.Number, field] {
	return func(yield func(protowire.Number, field) bool) {
		for len(message) > 0 && d.err == nil {
			number, f, size := nextField(message)
			if size < 0 {
				d.fail(ErrDamaged)
				return
			}
			message = message[size:]
			if !yield(number, f) {
				return
			}
		}
	}
}

// nextField returns a negative size for a field that is damaged.
func nextField(message []byte) (number protowire.Number, f field, size int) {
	number, wire, tagSize := protowire.ConsumeTag(message)
	if tagSize < 0 {
		return 0, f, -1
	}
	switch rest := message[tagSize:]; wire {
	case protowire.VarintType:
		f.number, size = protowire.ConsumeVarint(rest)
	case protowire.BytesType:
		f.bytes, size = protowire.ConsumeBytes(rest)
	case protowire.Fixed64Type:
		f.number, size = protowire.ConsumeFixed64(rest)
	case protowire.Fixed32Type:
		var bits uint32
		bits, size = protowire.ConsumeFixed32(rest)
		f.number = uint64(bits)
	default:
		size = -1
	}
	if size < 0 {
		return 0, f, -1
	}
	return number, f, tagSize + size
}

// word takes one number off a packed list.
func (d *decoder) word(list *[]byte) uint64 {
	word, size := protowire.ConsumeVarint(*list)
	if size < 0 {
		d.fail(ErrDamaged)
		size = len(*list)
	}
	*list = (*list)[size:]
	return word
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

// parts follows a geometry's commands. Each move starts a part.
func (d *decoder) parts(geometry []byte, extent float32) (parts [][]Point) {
	const move, line, closeRing = 1, 2, 7
	var x, y int32
	points, start := make([]Point, 0, min(len(geometry)/3+1, maxPoints)), 0
	for len(geometry) > 0 && d.err == nil {
		word := d.word(&geometry)
		command, count := word&7, word>>3
		switch {
		case command == closeRing:
			continue
		case command != move && command != line || count > uint64(len(geometry)/2):
			d.fail(ErrDamaged)
		case d.points+int(count) > maxPoints:
			d.fail(ErrTooLarge)
		}
		for ; count > 0 && d.err == nil; count-- {
			if command == move && len(points) > start {
				parts, start = append(parts, slices.Clip(points[start:])), len(points)
				d.points += 3 // what a part costs in memory
			}
			x += int32(protowire.DecodeZigZag(d.word(&geometry)))
			y += int32(protowire.DecodeZigZag(d.word(&geometry)))
			points = append(points, Point{float32(x) / extent, float32(y) / extent})
			d.points++
		}
	}
	if len(points) > start {
		parts = append(parts, points[start:])
	}
	return parts
}

// add keeps the parts that are whole. Each spot becomes a feature of its own.
func (d *decoder) add(f Feature, parts [][]Point) {
	fewest := int(f.Shape) // points: one for a spot, two for a line, three for a ring
	parts = slices.DeleteFunc(parts, func(part []Point) bool {
		p := part[0]
		return len(part) < fewest || f.Shape == Spot && (min(p.X, p.Y) < 0 || max(p.X, p.Y) >= 1)
	})
	together := max(len(parts), 1)
	if f.Shape == Spot {
		together = 1
	}
	for f.Parts = range slices.Chunk(parts, together) {
		if len(d.features) == maxFeatures {
			d.fail(ErrTooLarge)
			return
		}
		f.Min, f.Max = f.Parts[0][0], f.Parts[0][0]
		for _, part := range f.Parts {
			for _, p := range part {
				f.Min, f.Max = Point{min(f.Min.X, p.X), min(f.Min.Y, p.Y)}, Point{max(f.Max.X, p.X), max(f.Max.Y, p.Y)}
			}
		}
		d.features = append(d.features, f)
	}
}
