package export

import (
	"context"
	"iter"
	"slices"
	"strings"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

// MaxMapLinks is the most links in a map file. With more, it would neither open in a map program nor
// import again. A CSV has no such limit.
const MaxMapLinks = 20_000

// linkSource works out the usable links one at a time, as a dense mesh has millions.
type linkSource struct {
	ctx      context.Context
	table    *link.Table
	progress work.Progress

	marginsDB []float64 // of the weaker direction of each link to write, ascending
}

func newLinkSource(ctx context.Context, table *link.Table, progress work.Progress) *linkSource {
	s := &linkSource{ctx: ctx, table: table, progress: progress}
	if table != nil {
		for pair := range table.Pairs(0) {
			s.marginsDB = append(s.marginsDB, pair.Weaker().MarginDB)
		}
		slices.Sort(s.marginsDB)
	}
	return s
}

// keepStrongest returns how many links it left out.
func (s *linkSource) keepStrongest(count int) int {
	leftOut := max(len(s.marginsDB)-count, 0)
	s.marginsDB = s.marginsDB[leftOut:]
	return leftOut
}

// all ends early when the export is cancelled.
func (s *linkSource) all(yield func(*link.Link) bool) {
	if len(s.marginsDB) == 0 {
		return
	}
	weakestDB, ties, done := s.marginsDB[0], 1, 0
	for ties < len(s.marginsDB) && s.marginsDB[ties] == weakestDB {
		ties++
	}
	var tracer link.Tracer
	for pair := range s.table.Pairs(0) {
		marginDB := pair.Weaker().MarginDB
		if marginDB < weakestDB || marginDB == weakestDB && ties == 0 {
			continue
		} else if marginDB == weakestDB {
			ties--
		}
		if s.ctx.Err() != nil || !yield(new(tracer.Link(pair.A, pair.B))) {
			return
		}
		done++
		s.progress.Report(float64(done) / float64(len(s.marginsDB)))
	}
}

// eachLink yields the links to write, and counts them.
func (d *document) eachLink() iter.Seq[*link.Link] {
	d.written.Links = len(d.source.marginsDB)
	return d.source.all
}

// linkKeys names the values of linkFields. Forward is from a to b.
var linkKeys = []string{
	"a", "b", "a_id", "b_id", "distance_m", "a_azimuth_deg", "b_azimuth_deg", "path_loss_db", "diffraction_db",
	"line_of_sight", "terrain", "verdict", "one_way", "uncertain_position",
	"forward_rssi_dbm", "forward_snr_db", "forward_margin_db", "forward_probability", "forward_decrypts", "forward_basis",
	"reverse_rssi_dbm", "reverse_snr_db", "reverse_margin_db", "reverse_probability", "reverse_decrypts", "reverse_basis",
	"forward_chance", "reverse_chance", "resolution_m",
}

func linkFields(l *link.Link) []field {
	tenths := func(value float64) field { return rounded("", link.Tenths(value), 1) }
	sight := truth("", l.LineOfSight)
	if !l.Sight().Set {
		sight.text = "" // nobody knows
	}
	fields := []field{
		{text: l.A.Node.Label()}, {text: l.B.Node.Label()}, {text: l.A.Node.ID.String()}, {text: l.B.Node.ID.String()},
		tenths(l.DistanceM), tenths(geo.BearingDeg(l.A.At, l.B.At)), tenths(geo.BearingDeg(l.B.At, l.A.At)),
		tenths(l.LossDB), tenths(l.DiffractionDB), sight, {text: l.Terrain.String()}, {text: l.Grade().String()},
		truth("", l.OneWay()), truth("", l.Uncertain()),
	}
	for _, s := range []link.Signal{l.Forward, l.Reverse} {
		basis := "calculated"
		if s.Pinned {
			basis = "pinned"
		}
		fields = append(fields, tenths(s.RSSIDBm), tenths(s.SNRDB), tenths(s.MarginDB), rounded("", s.Probability(), 4), truth("", s.Decrypts), field{text: basis})
	}
	resolution := tenths(l.ResolutionM)
	if l.ResolutionM == 0 {
		resolution.text = ""
	}
	fields = append(fields, rounded("", l.Forward.Chance(), 4), rounded("", l.Reverse.Chance(), 4), resolution)
	for i := range fields {
		fields[i].key = linkKeys[i]
	}
	return fields
}

func linkName(l *link.Link) string { return l.A.Node.Label() + " – " + l.B.Node.Label() }

// describeLink leads with the grade and the odds: "Solid, chance 93 %. 5.2 km, margin 16.1 dB. …".
func describeLink(l *link.Link) string {
	labels := []string{l.Grade().Label().String()}
	if l.Grade() != link.Unknown {
		labels = append(labels, i18n.T("chance %s", i18n.Chance(l.Chance())))
	}
	for _, remark := range l.Remarks() {
		labels = append(labels, remark.Label().String())
	}
	figures := i18n.T("%s, margin %.1f dB.", i18n.Distance(l.DistanceM), link.Tenths(l.Weaker().MarginDB))
	return strings.Join(labels, ", ") + ". " + figures + " " + i18n.T("Signal levels are calculated, not measured.")
}

// lineStyle is a kind of link, in the colour that the program's own map gives it.
type lineStyle struct{ name, rgb string }

var (
	solidLine       = lineStyle{"solid", "0a5db0"}
	marginalLine    = lineStyle{"marginal", "e07b00"}
	unlikelyLine    = lineStyle{"unlikely", "a8231a"}
	unknownLine     = lineStyle{"unknown", "6b7580"}
	undecryptedLine = lineStyle{"undecrypted", "9b2fc9"}
)

func styleOf(l *link.Link) lineStyle {
	switch {
	case l.Undecrypted():
		return undecryptedLine
	case l.Grade() == link.Solid:
		return solidLine
	case l.Grade() == link.Marginal:
		return marginalLine
	case l.Grade() == link.Unknown:
		return unknownLine
	}
	return unlikelyLine
}
