package capacity

import (
	"cmp"
	"slices"
	"strings"

	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/stats"
)

// Table is figures ready for people to read.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
	Note   string // follows the table, if not empty
}

const absent = "—"

// plusMinus formats an estimate as its mean and the half-width of its interval.
func plusMinus(e stats.Estimate, decimals int) string {
	fixed := func(value float64) string { return i18n.T("%.*f", decimals, value) }
	if half := fixed(max(e.High-e.Mean, e.Mean-e.Low)); half != fixed(0) {
		return fixed(e.Mean) + " ± " + half
	}
	return fixed(e.Mean)
}

func (q Quantity) format(e stats.Estimate) string {
	if q == SF && e.Mean == 0 {
		return absent
	}
	if q == Reach && e.Low == e.High {
		return i18n.Number(e.Mean, 1)
	}
	return plusMinus(e, q.decimals())
}

func (q Quantity) decimals() int { return [...]int{3, 1, 1, 3}[q] }

// Quantities lists what the result has measured: flips only under churn.
func (r *Result) Quantities() []Quantity {
	if r.Churn {
		return []Quantity{PPS, Reach, SF, Flips}
	}
	return []Quantity{PPS, Reach, SF}
}

// Glossary says what the columns and the rows of RulesTable mean, a line each.
func (r *Result) Glossary() string {
	var lines []string
	for _, q := range r.Quantities() {
		lines = append(lines, q.String()+": "+q.Help())
	}
	for _, rule := range Rules {
		lines = append(lines, rule.String()+": "+rule.Help())
	}
	return strings.Join(lines, "\n")
}

// RulesTable compares the four rules.
func (s *Study) RulesTable() Table {
	r := &s.Result
	t := Table{Title: s.title(), Header: []string{i18n.T("Rule")}}
	for _, q := range r.Quantities() {
		t.Header = append(t.Header, q.String())
	}
	for _, rule := range Rules {
		row := []string{rule.String()}
		for _, q := range r.Quantities() {
			row = append(row, q.format(r.Rules[rule].Get(q)))
		}
		t.Rows = append(t.Rows, row)
	}
	switch {
	case r.Churn:
		t.Note = i18n.T("Means with 95 %% intervals. Runs: %d, of %d ticks each.", r.Draws, s.Cell.Ticks)
	case s.Cell.Coordinator == nil:
		t.Note = i18n.T("Means with 95 %% intervals. Geometries: %d.", r.Draws)
	default:
		t.Note = i18n.T("SNR is calculated, not measured.")
	}
	return t
}

func (s *Study) title() string {
	if s.Cell.Coordinator != nil {
		return i18n.T("%d members around %s", s.Cell.Size(), s.Cell.Coordinator.Label())
	}
	return i18n.T("%d members within %s", s.Cell.Size(), i18n.Distance(s.Cell.RadiusM))
}

// LadderTable lists the modes with what each needs, and for the disc how far it goes.
func (s *Study) LadderTable() Table {
	t := Table{
		Title:  i18n.T("The SF ladder"),
		Header: []string{i18n.T("SF"), i18n.T("Airtime, ms"), i18n.T("SNR needed, dB"), i18n.T("Range")},
	}
	if s.Cell.Coordinator != nil {
		t.Header[3] = i18n.T("Members")
	}
	fastest := s.Cell.census()
	for rung, m := range s.Ladder {
		last := i18n.Distance(s.Cell.RangeM(m.NeedDB))
		if s.Cell.Coordinator != nil {
			last = i18n.T("%d", fastest[rung])
		}
		t.Rows = append(t.Rows, []string{m.String(), i18n.T("%.1f", m.AirtimeMS), i18n.T("%.1f", m.NeedDB), last})
	}
	return t
}

// WeakestFirst returns the members of a scene in order of SNR.
func (s *Study) WeakestFirst() []Member {
	return slices.SortedStableFunc(slices.Values(s.Cell.Nodes), func(a, b Member) int { return cmp.Compare(a.SNRDB, b.SNRDB) })
}

// MemberHeader names the cells of a MemberRow.
func MemberHeader() []string {
	return []string{i18n.T("Member"), i18n.T("Distance"), i18n.T("SNR, dB"), i18n.T("Fastest SF")}
}

// MemberRow describes a member of a scene. A star marks an SNR that rests on missing terrain.
func (l Ladder) MemberRow(m Member) []string {
	snr := i18n.T("%.1f", link.Tenths(m.SNRDB))
	if m.TerrainMissing {
		snr += "*"
	}
	return []string{m.Node.Label(), i18n.Distance(m.DistanceM), snr, l.Name(l.Rung(m.SNRDB))}
}

// MembersTable lists the members of a scene, the weakest first.
func (s *Study) MembersTable() Table {
	t := Table{Title: i18n.T("Members"), Header: MemberHeader()}
	for _, m := range s.WeakestFirst() {
		if t.Rows = append(t.Rows, s.Ladder.MemberRow(m)); m.TerrainMissing {
			t.Note = i18n.T("* Terrain is missing on this path.")
		}
	}
	return t
}

// SweepTable shows what hysteresis does to the two adaptive rules.
func (s *Study) SweepTable() Table {
	t := Table{Title: i18n.T("Hysteresis under churn"), Header: []string{i18n.T("Hysteresis, dB")}}
	columns := []column{{PerCell, PPS}, {PerLink, PPS}, {PerCell, Flips}, {PerLink, Flips}}
	for _, c := range columns {
		t.Header = append(t.Header, c.String())
	}
	for _, r := range s.Sweep {
		row := []string{i18n.Number(r.HysteresisDB, 2)}
		for _, c := range columns {
			row = append(row, c.quantity.format(r.Rules[c.rule].Get(c.quantity)))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// column is one quantity of one rule.
type column struct {
	rule     Rule
	quantity Quantity
}

func (c column) String() string { return c.rule.String() + ": " + c.quantity.String() }

// Tables returns the published tables with our figures beside them.
func (r *Reproduction) Tables() []Table {
	members := func(c Comparison) string { return i18n.T("%d", c.Members) }
	hysteresis := func(c Comparison) string { return i18n.Number(c.HysteresisDB, 1) }
	rules := compare(i18n.T("The four rules"), i18n.T("Members"), members, r.Rules)
	rules.Note = i18n.T("The study averaged %d geometries, so its figures carry sampling error. Here: geometries %d, runs under churn %d, with 95 %% intervals.",
		PublishedDraws, r.Draws, r.Runs)
	small := compare(i18n.T("Flips of small cells"), i18n.T("Members"), members, r.SmallCells)
	if slices.ContainsFunc(r.SmallCells, func(c Comparison) bool { return c.Ours.Low > c.Published }) {
		small.Note = i18n.T("This claim does not reproduce: in a small cell the worst member changes from tick to tick, and the SF with it.")
	}
	return []Table{
		r.ladderTable(), rules, r.gainTable(),
		compare(i18n.T("Under churn"), i18n.T("Members"), members, r.Churn),
		compare(i18n.T("Hysteresis under churn"), i18n.T("Hysteresis, dB"), hysteresis, r.Sweep),
		small,
	}
}

func compare(title, caseTitle string, caseOf func(Comparison) string, figures []Comparison) Table {
	t := Table{Title: title, Header: []string{caseTitle, i18n.T("Figure"), i18n.T("Published"), "Meshplan"}}
	for _, c := range figures {
		published := i18n.T("%.*f", c.Quantity.decimals(), c.Published)
		if c.AtMost {
			published = "< " + published
		}
		t.Rows = append(t.Rows, []string{caseOf(c), column{c.Rule, c.Quantity}.String(), published, plusMinus(c.Ours, c.Quantity.decimals())})
	}
	return t
}

func (r *Reproduction) ladderTable() Table {
	t := Table{Title: i18n.T("Distance, SNR and SF"), Header: []string{i18n.T("Distance"), i18n.T("Published"), "Meshplan"}}
	describe := func(snrDB float64, sf int) string {
		if sf == 0 {
			return i18n.T("%s dB, %v", i18n.Number(snrDB, 1), i18n.T("unreachable"))
		}
		return i18n.T("%s dB, %v", i18n.Number(snrDB, 1), Mode{SF: sf})
	}
	for _, row := range r.Ladder {
		t.Rows = append(t.Rows, []string{i18n.Distance(row.DistanceM), describe(row.PublishedSNRDB, row.PublishedSF), describe(row.SNRDB, row.SF)})
	}
	return t
}

func (r *Reproduction) gainTable() Table {
	t := Table{Title: i18n.T("Gain of per-link over per-cell"), Header: []string{i18n.T("Members"), i18n.T("Churn"), i18n.T("Published"), "Meshplan"}}
	for _, g := range r.Gains {
		churn := absent
		if g.Churn {
			churn = i18n.T("Fading and movement")
		}
		t.Rows = append(t.Rows, []string{i18n.T("%d", g.Members), churn, i18n.T("×%.2f", g.Published), "×" + plusMinus(g.Ours, 2)})
	}
	return t
}
