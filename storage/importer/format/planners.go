package format

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// readMeshtasticator reads nodeConfig.yaml, whose nodes stand on a flat plane.
func readMeshtasticator(root tree) (*Batch, error) {
	b := &Batch{Format: "Meshtasticator", Own: true}
	origin := feedFix(root.at("origin").number("lat"), root.at("origin").number("lon")).At
	if root.at("nodes").exists() {
		root = root.at("nodes")
	}
	for index, node := range root.entries {
		name := "Node " + index
		x, y := node.number("x"), node.number("y")
		if !node.at("x").exists() && !node.at("y").exists() {
			continue
		}
		const farthestM = 2e7
		if !x.Set || !y.Set || max(x.Value, -x.Value, y.Value, -y.Value) > farthestM {
			return nil, i18n.Errorf("%s: x and y must be numbers of metres", name)
		}
		r := Record{OffsetM: model.Some(orb.Point{x.Value, y.Value})}
		if origin.Set {
			r.Fix.At = model.Some(geo.Offset(origin.Value, x.Value, y.Value))
		}
		r.set("name", name)
		r.set("role", b.meshtasticatorRole(node).String())
		r.set("height_m", node.text("z"))
		r.set("gain_dbi", node.text("antennaGain"))
		r.set("hop_limit", node.text("hopLimit"))
		b.add(r)
	}
	if len(b.Records) == 0 {
		return nil, i18n.Errorf("its list of nodes is empty")
	}
	return b, nil
}

func (b *Batch) meshtasticatorRole(node tree) lora.Role {
	switch {
	case node.flag("isRouter"):
		return lora.Router
	case node.flag("isRepeater"):
		b.note(i18n.T("REPEATER is retired, so repeaters arrive as ROUTER, which also always relays."))
		return lora.Router
	case node.flag("isClientMute"):
		return lora.ClientMute
	}
	return lora.Client
}

// plainLines returns the lines that are not blank, without SPLAT!'s comments.
func plainLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, ";")
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

var numberedRow = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\d+;`) })

// readSplat reads the files of SPLAT!, which have no keywords and are told apart by their shape.
func readSplat(text string) (*Batch, error) {
	if len(text) > maxConfigBytes {
		return nil, errOtherFormat
	}
	if numberedRow().MatchString(text) { // what follows its semicolon is a cell, not a comment
		return firstReader(plainLines(text), readSplatParameters)
	}
	return firstReader(plainLines(text), readSplatParameters, readSplatPattern, readSplatSite)
}

// readSplatSite reads a .qth file. Its longitude counts westward, and its height is in feet unless marked.
func readSplatSite(lines []string) (*Batch, error) {
	if len(lines) < 4 {
		return nil, errOtherFormat
	}
	lat, latOK := splatAngle(lines[1])
	west, lonOK := splatAngle(lines[2])
	digits := strings.TrimRight(strings.ToLower(lines[3]), "abcdefghijklmnopqrstuvwxyz. ")
	height, heightOK := decimal(digits)
	if !latOK || !lonOK || !heightOK {
		return nil, errOtherFormat
	}
	at := geo.At(lat, hundredMillionths(geo.WrapLon(-west)))
	if err := geo.Check(at); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(enum.Fold(strings.ToLower(lines[3])[len(digits):]), "m") {
		height = hundredths(height * i18n.FootM)
	}
	r := Record{Fix: newFix(at.Lat(), at.Lon())}
	r.set("name", lines[0])
	r.set("height_m", model.FormatNumber(height))
	return &Batch{Format: "SPLAT! .qth", Own: true, Records: []Record{r}}, nil
}

// splatAngle reads decimal degrees, or degrees, minutes and seconds with the sign in front.
func splatAngle(line string) (float64, bool) {
	parts, degrees, unit := strings.Fields(line), 0.0, 1.0
	for _, part := range parts {
		value, ok := decimal(strings.TrimPrefix(part, "-"))
		if !ok || unit < 1 && value >= 60 {
			return 0, false
		}
		degrees, unit = degrees+value*unit, unit/60
	}
	if strings.Contains(line, "-") {
		degrees = -degrees
	}
	return hundredMillionths(degrees), len(parts) <= 3 && degrees >= -360 && degrees <= 360
}

// readSplatParameters reads an .lrp file. Of its parameters only the frequency and the ERP describe a node.
func readSplatParameters(lines []string) (*Batch, error) {
	const frequency, polarisation, erp = 3, 5, 8
	var numbers []float64
	for _, line := range lines[:min(len(lines), erp+1)] {
		value, ok := decimal(line)
		if !ok {
			break
		}
		numbers = append(numbers, value)
	}
	if len(numbers) < erp || numbers[polarisation] > 1 {
		return nil, errOtherFormat
	}
	values := []Value{{"frequency_mhz", model.FormatNumber(numbers[frequency])}}
	if len(numbers) > erp && numbers[erp] > 0 {
		// ERP is the power that a dipole would need.
		values = slices.Concat(values, []Value{
			{"tx_power_dbm", powerText(dBm(numbers[erp]))}, {"gain_dbi", model.FormatNumber(dipoleDBi)}, {"cable_loss_db", "0"},
		})
	}
	return &Batch{Format: "SPLAT! .lrp", Own: true, Setups: []Setup{{Values: values}}}, nil
}

// hundredMillionths rounds degrees to a millimetre, to drop the noise of the arithmetic.
func hundredMillionths(degrees float64) float64 { return math.Round(degrees*1e8) / 1e8 }
