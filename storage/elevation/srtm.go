package elevation

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/tiles"
)

// hgt is an SRTM tile: one degree square of big-endian 16-bit heights, north row first, named
// after its south-west corner. Its edges repeat those of its neighbours.
type hgt struct {
	name  string
	bytes int64
	// open starts reading at an offset.
	open   func(offset int64) (io.ReadCloser, error)
	packed bool // reaching an offset means unpacking all before it
}

const maxHGTsInZip = 200

func isZip(head []byte) bool  { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }
func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

func openSRTM(item *Item) error {
	item.Credit = "NASA/USGS SRTM"
	hgts, err := findHGTs(item.Path)
	if err != nil {
		return err
	}
	for _, h := range hgts {
		source, err := h.source()
		if err != nil {
			return err
		}
		item.sources = append(item.sources, source)
	}
	return nil
}

// findHGTs returns the tile that a file is, or those that it has packed inside.
func findHGTs(file string) ([]hgt, error) {
	head, err := tiles.Head(file)
	switch {
	case err != nil:
		return nil, err
	case isZip(head):
		return zippedHGTs(file)
	case isGzip(head):
		return gzippedHGT(file)
	}
	return []hgt{{name: filepath.Base(file), bytes: stampOf(file).Bytes, open: func(offset int64) (io.ReadCloser, error) {
		f, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		return readCloser{io.NewSectionReader(f, offset, math.MaxInt32), f}, nil
	}}}, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}

// skipTo finishes opening a packed stream.
func skipTo(offset int64, stream io.Reader, file io.Closer, err error) (io.ReadCloser, error) {
	if err == nil {
		_, err = io.CopyN(io.Discard, stream, offset)
	}
	if err != nil {
		return nil, errors.Join(brokenArchive(err), file.Close())
	}
	return readCloser{stream, file}, nil
}

func brokenArchive(cause error) error {
	return i18n.Errorf("the archive is damaged or cut short (%v)", cause)
}

func zippedHGTs(file string) ([]hgt, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, brokenArchive(err)
	}
	defer archive.Close()
	var hgts []hgt
	for _, member := range archive.File {
		name := path.Base(strings.ReplaceAll(member.Name, `\`, "/"))
		if strings.HasPrefix(name, ".") || !strings.EqualFold(path.Ext(name), ".hgt") {
			continue
		}
		hgts = append(hgts, hgt{name: name, bytes: int64(member.UncompressedSize64), open: func(offset int64) (io.ReadCloser, error) {
			archive, err := zip.OpenReader(file)
			if err != nil {
				return nil, brokenArchive(err)
			}
			stream, err := archive.Open(strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(member.Name, `\`, "/")), "/"))
			return skipTo(offset, stream, archive, err)
		}, packed: true})
	}
	if len(hgts) == 0 {
		return nil, i18n.Errorf("the archive holds no .hgt file; if it holds other elevation files, unpack it first")
	}
	if len(hgts) > maxHGTsInZip {
		return nil, i18n.Errorf("the archive holds more than %d .hgt files; unpack it first", maxHGTsInZip)
	}
	return hgts, nil
}

func gzippedHGT(file string) ([]hgt, error) {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if !strings.EqualFold(filepath.Ext(name), ".hgt") {
		name += ".hgt"
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var trailer [4]byte // the unpacked size
	if _, err := f.ReadAt(trailer[:], stampOf(file).Bytes-4); err != nil {
		return nil, brokenArchive(err)
	}
	h := hgt{name: name, bytes: int64(binary.LittleEndian.Uint32(trailer[:])), open: func(offset int64) (io.ReadCloser, error) {
		f, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		stream, err := gzip.NewReader(f)
		return skipTo(offset, stream, f, err)
	}, packed: true}
	if h.side() == 0 {
		return nil, i18n.Errorf("the .gz file is cut short, or does not hold an SRTM tile")
	}
	return []hgt{h}, nil
}

// side is the number of rows and of columns, or zero for a size that no tile has.
func (h hgt) side() int {
	for _, side := range []int{1201, 3601} {
		if h.bytes == int64(2*side*side) {
			return side
		}
	}
	return 0
}

var hgtName = regexp.MustCompile(`([NS])(\d\d)_?([EW])(\d\d\d)`)

// corner reads the south-west corner from the name: S32E118 holds −31.3, 118.9.
func (h hgt) corner() (south, west int, ok bool) {
	parts := hgtName.FindStringSubmatch(strings.ToUpper(h.name))
	if parts == nil {
		return 0, 0, false
	}
	signs := strings.NewReplacer("N", "", "E", "", "S", "-", "W", "-")
	south, _ = strconv.Atoi(signs.Replace(parts[1] + parts[2])) // the pattern admits only digits
	west, _ = strconv.Atoi(signs.Replace(parts[3] + parts[4]))
	return south, west, south >= -90 && south < 90 && west >= -180 && west < 180
}

func (h hgt) source() (terrain.Source, error) {
	side := h.side()
	if side == 0 {
		return terrain.Source{}, i18n.Errorf("%s is cut short or is not SRTM: its size is %d bytes, not %d (3″) or %d (1″)", h.name, h.bytes, 2*1201*1201, 2*3601*3601)
	}
	south, west, ok := h.corner()
	if !ok {
		return terrain.Source{}, i18n.Errorf("the name %s does not say where the tile lies; SRTM files are named like N49E011.hgt", h.name)
	}
	band := image.Pt(side, 64)
	if h.packed {
		band.Y = 1201
	}
	step, whole := 1/float64(side-1), image.Rect(0, 0, side, side)
	return terrain.Source{
		Name:    h.name,
		Lattice: terrain.Lattice{West: float64(west), North: float64(south + 1), StepX: step, StepY: step},
		Extents: []image.Rectangle{whole},
		Reader: &chunkReader{size: band, decode: func(chunk image.Point) (*terrain.Grid, error) {
			return h.decode(terrain.ChunkRect(chunk, band).Intersect(whole))
		}},
	}, nil
}

func (h hgt) decode(band image.Rectangle) (*terrain.Grid, error) {
	const rowsPerRead = 8
	stream, err := h.open(int64(2 * band.Min.Y * band.Dx()))
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	grid := &terrain.Grid{Rect: band, Stride: band.Dx(), HeightsM: make([]float32, band.Dx()*band.Dy())}
	data, absurd := make([]byte, 2*band.Dx()*rowsPerRead), 0
	for heightsM := range slices.Chunk(grid.HeightsM, len(data)/2) {
		if _, err := io.ReadFull(stream, data[:2*len(heightsM)]); err != nil {
			return nil, tiles.ErrTruncated
		}
		absurd += decodeHeights(heightsM, data)
	}
	if absurd > len(grid.HeightsM)/20 {
		return nil, i18n.Errorf("its numbers are not heights on earth, so it is not an SRTM tile or its bytes are swapped")
	}
	return grid, nil
}

// decodeHeights returns how many of the numbers are neither a height nor the mark of a void.
func decodeHeights(heightsM []float32, data []byte) (absurd int) {
	const void = -32768
	for i := range heightsM {
		code := int16(binary.BigEndian.Uint16(data[2*i:]))
		heightM := terrain.Plausible(float32(code))
		if heightM != float32(code) && code != void && code != void+1 && code != -9999 {
			absurd++
		}
		heightsM[i] = heightM
	}
	return absurd
}
