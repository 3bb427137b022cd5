// Package traffic reads what a simulation is to play: traffic tables and scripted scenarios.
package traffic

import (
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"sync"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/engine"
	"meshplan/model/sim/script"
	"meshplan/model/sim/study"
	"meshplan/storage/safefile"
	"meshplan/storage/sheet"
)

// Limits on a file.
const (
	MaxBytes    = 64 << 20
	MaxMessages = 1_000_000
)

var columns = []sheet.Meaning{
	{Key: "at_ms"}, {Key: "from"}, {Key: "to"}, {Key: "text_bytes"}, {Key: "want_ack"}, {Key: "hop_limit"},
}

var required = []string{"at_ms", "from", "to", "text_bytes"}

// Load reads a traffic table for a network. See sheet.Decode for the encoding. An error names the line.
func Load(path string, network *sim.Network, encoding string) ([]study.Send, error) {
	return load(path, func(data []byte) ([]study.Send, error) {
		sheets, err := sheet.Open(data, encoding)
		if err != nil {
			return nil, err
		}
		return readTable(sheets, network)
	})
}

func load[T any](path string, read func(data []byte) ([]T, error)) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, safefile.ReadError(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, safefile.ReadError(path, err)
	}
	if len(data) > MaxBytes {
		return nil, i18n.Errorf("%s is larger than the limit of %d MB", path, MaxBytes>>20)
	}
	items, err := read(data)
	if err != nil {
		return nil, i18n.Errorf("%s: %v", path, err)
	}
	return items, nil
}

func readTable(sheets []*sheet.Sheet, network *sim.Network) ([]study.Send, error) {
	table, err := sheet.Read(sheets, sheet.NewVocabulary(columns, sheet.Words{}), required...)
	if err != nil {
		return nil, err
	}
	r := rowReader{network: network, findNode: network.Table.Scene.Finder(), found: map[string]model.NodeID{}}
	var sends []study.Send
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		if len(sends) == MaxMessages {
			return nil, i18n.Errorf("a traffic file holds at most %d messages", MaxMessages)
		}
		send, err := r.read(row)
		if err != nil {
			return nil, err
		}
		sends = append(sends, send)
	}
	if sends == nil {
		return nil, i18n.Errorf("there is no message under the column names")
	}
	return sends, nil
}

type rowReader struct {
	network  *sim.Network
	findNode func(name string) (*model.Node, error)
	found    map[string]model.NodeID
}

func (r rowReader) read(row sheet.Row) (send study.Send, err error) {
	for _, column := range columns {
		if cell := row.Get(column.Key); cell != "" || slices.Contains(required, column.Key) {
			if err := r.set(&send, column.Key, cell); err != nil {
				return send, row.Fail(column.Key, err)
			}
		}
	}
	if err := send.Check(send.From); err != nil {
		return send, row.Fail("", err)
	}
	return send, nil
}

func (r rowReader) set(send *study.Send, key, cell string) (err error) {
	switch key {
	case "at_ms":
		send.At, err = parseTime(cell)
	case "from":
		send.From, err = r.find(cell)
		if err == nil {
			_, err = r.network.Place(send.From)
		}
	case "to":
		send.To = model.Broadcast
		if cell != script.Everyone {
			send.To, err = r.find(cell)
		}
	case "text_bytes":
		send.TextBytes, err = parseCount(cell)
	case "want_ack":
		send.WantAck, err = model.ParseSwitch(cell)
	case "hop_limit":
		send.HopLimit.Set = true
		send.HopLimit.Value, err = parseCount(cell)
	}
	return err
}

// find remembers names, of which a long table repeats a few.
func (r rowReader) find(name string) (model.NodeID, error) {
	if r.found[name] == 0 {
		node, err := r.findNode(name)
		if err != nil {
			return 0, err
		}
		r.found[name] = node.ID
	}
	return r.found[name], nil
}

// thousandsOrFraction matches 1,500 and 1.500, which are 1500 in one country and 1½ in another.
var thousandsOrFraction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`) })

func parseTime(cell string) (mesh.Time, error) {
	if thousandsOrFraction().MatchString(cell) {
		return 0, i18n.Errorf("%q could be thousands or a fraction; write whole milliseconds with no separator", cell)
	}
	ms, err := model.ParseNumber(cell)
	if err != nil {
		return 0, err
	}
	at := mesh.Time(math.Floor(min(max(ms, -1), float64(study.MaxDuration+1))))
	return at, engine.CheckTime(at, study.MaxDuration)
}

func parseCount(cell string) (int, error) {
	number, err := model.ParseNumber(cell)
	if err != nil || number != float64(int32(number)) {
		return 0, i18n.Errorf("%q is not a whole number", cell)
	}
	return int(number), nil
}
