package tdma

import (
	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/stats"
)

const absent = "—"

var quantityHelp = [...]i18n.Msg{
	capacity.PPS:   i18n.Msg("The members reached in one round of slots, over the time that the round takes."),
	capacity.Reach: i18n.Msg("How many members get their packets through."),
	capacity.SF:    i18n.Msg("The spreading factor in use, on average. Each step up reaches farther and takes about twice as long."),
	capacity.Flips: i18n.Msg("The share of ticks in which the SF changes: the cell's, or under per-link a member's."),
}

var decimals = [...]int{capacity.PPS: 3, capacity.Reach: 1, capacity.SF: 1, capacity.Flips: 3}

func newTable(name string, titles ...string) answer.Table {
	t := answer.Titled(titles...)
	t.Name = name
	return t
}

// section sets a table under its name, and over any notes.
func section(t answer.Table, notes ...string) answer.Section {
	return answer.Section{Heading: t.Name, Table: t, Lines: notes}
}

func fixed(value float64, places int) answer.Cell {
	return answer.Figure(value, i18n.T("%.*f", places, value))
}

func count(n int) answer.Cell { return answer.Figure(float64(n), i18n.T("%d", n)) }

// plusMinus is a mean and the half-width of its interval.
func plusMinus(e stats.Estimate, places int) answer.Cell {
	mean, half := fixed(e.Mean, places), fixed(e.HalfWidth(), places)
	if half.Text == fixed(0, places).Text {
		return mean
	}
	return answer.Interval(model.Some(e), mean.Text+" ± "+half.Text)
}

func cell(r *capacity.Result, rule capacity.Rule, q capacity.Quantity) answer.Cell {
	switch e := r.Rules[rule].Get(q); {
	case q == capacity.SF && e.Mean == 0:
		return answer.NoFigure(absent)
	case q == capacity.Reach && e.Low == e.High:
		return answer.Figure(e.Mean, i18n.Number(e.Mean, 1))
	default:
		return plusMinus(e, decimals[q])
	}
}

func figureName(rule capacity.Rule, q capacity.Quantity) string {
	return rule.String() + ": " + q.String()
}

// rulesSection compares the four rules.
func rulesSection(s *capacity.Study) answer.Section {
	r := &s.Result
	t := newTable(i18n.T("Table"), i18n.T("Rule"))
	for _, q := range r.Quantities() {
		t.Columns = append(t.Columns, answer.Column{Title: q.String(), Help: quantityHelp[q].String(), Detail: q == capacity.SF && r.Churn})
	}
	for _, rule := range capacity.Rules {
		row := []answer.Cell{answer.Words(rule.String())}
		for _, q := range r.Quantities() {
			row = append(row, cell(r, rule, q))
		}
		t.Add(row...)
	}
	heading := i18n.T("%d members within %s", s.Cell.Size(), i18n.Distance(s.Cell.RadiusM))
	note := i18n.T("Means with 95 %% intervals. Geometries: %d.", r.Draws)
	if s.Cell.Coordinator != nil {
		heading = i18n.T("%d members around %s", s.Cell.Size(), s.Cell.Coordinator.Label())
		note = i18n.T("SNR is calculated, not measured.")
	}
	if r.Churn {
		note = i18n.T("Means with 95 %% intervals. Runs: %d, of %d ticks each.", r.Draws, s.Cell.Ticks)
	}
	return answer.Section{Heading: heading, Table: t, Lines: []string{note}}
}

// ladderTable lists the modes with what each needs, and for the disc how far it goes.
func ladderTable(s *capacity.Study) answer.Table {
	t := newTable(i18n.T("The SF ladder"), i18n.T("SF"), i18n.T("Airtime, ms"), i18n.T("SNR needed, dB"), i18n.T("Range"))
	for rung, m := range s.Ladder {
		rangeM := s.Cell.RangeM(m.NeedDB)
		last := answer.Figure(rangeM, i18n.Distance(rangeM))
		if s.Cell.Coordinator != nil {
			t.Columns[3].Title, last = i18n.T("Members"), count(s.OnRung(rung))
		}
		t.Add(answer.Words(m.String()).SortedAs(float64(rung)), fixed(m.AirtimeMS, 1), fixed(m.NeedDB, 1), last)
	}
	return t
}

// membersSection lists the members of a scene, the weakest first. A star marks an SNR that rests on missing terrain.
func membersSection(s *capacity.Study) answer.Section {
	t := newTable(i18n.T("Members"), i18n.T("Member"), i18n.T("Distance"), i18n.T("SNR, dB"), i18n.T("Fastest SF"))
	var notes []string
	for _, m := range s.WeakestFirst() {
		snr, rung := fixed(link.Tenths(m.SNRDB), 1), s.Ladder.Rung(m.SNRDB)
		if m.TerrainMissing {
			snr.Text += "*"
			notes = []string{i18n.T("* Terrain is missing on this path.")}
		}
		t.Add(
			answer.Words(m.Node.Label()), answer.Figure(m.DistanceM, i18n.Distance(m.DistanceM)), snr,
			answer.Words(s.Ladder.Name(rung)).SortedAs(float64(rung)),
		)
		t.Nodes = append(t.Nodes, m.Node.ID)
	}
	return section(t, notes...)
}

// sweepTable shows what hysteresis does to the two adaptive rules.
func sweepTable(s *capacity.Study) answer.Table {
	t := newTable(i18n.T("Hysteresis under churn"), i18n.T("Hysteresis, dB"))
	for _, r := range s.Sweep {
		t.Add(answer.Figure(r.HysteresisDB, i18n.Number(r.HysteresisDB, 2)))
	}
	for _, q := range []capacity.Quantity{capacity.PPS, capacity.Flips} {
		addColumn(&t, s.Sweep, capacity.PerCell, q)
		addColumn(&t, s.Sweep, capacity.PerLink, q)
	}
	return t
}

// sizesTable shows what each rule carries for each number of members.
func sizesTable(s *capacity.Study) answer.Table {
	t := newTable(i18n.T("By size"), i18n.T("Members"))
	for _, r := range s.Sizes {
		t.Add(count(r.Members))
	}
	for _, rule := range capacity.Rules {
		addColumn(&t, s.Sizes, rule, capacity.PPS)
	}
	return t
}

// addColumn gives a table that has a row for each result one more figure.
func addColumn(t *answer.Table, results []capacity.Result, rule capacity.Rule, q capacity.Quantity) {
	t.Columns = append(t.Columns, answer.Column{Title: figureName(rule, q)})
	for i := range results {
		t.Rows[i] = append(t.Rows[i], cell(&results[i], rule, q))
	}
}
