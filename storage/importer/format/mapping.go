package format

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// A table is read in three steps. Its headings propose a meaning for each column (vocabulary.go). The cells
// then have to bear that out (judge.go). What remains is read as nodes or as a log. The user's choices
// override the first two steps, and whatever is left out is said.

// Choices are the user's corrections to how a table is read.
type Choices struct {
	Sheet string // of a workbook, by name or number
	// Columns maps a heading, or a column's number from 1, to one of Meanings.
	Columns map[string]string
}

// Mapping is how a table was read, for the user to check.
type Mapping struct {
	Sheet   string
	Sheets  []string // of the whole workbook
	Columns []MappedColumn
}

// MappedColumn is one column of a table.
type MappedColumn struct {
	Heading string
	Meaning string   // as Meanings has it
	Why     string   // it was left out although its heading is known
	Cells   []string // of the first rows
}

// Names reports whether this is the column that the user means by a heading or a number.
func (m *Mapping) Names(column string) bool {
	number, err := strconv.Atoi(strings.TrimPrefix(column, "#"))
	return err == nil && number >= 1 && number <= len(m.Columns) ||
		slices.ContainsFunc(m.Columns, func(c MappedColumn) bool { return sameHeading(c.Heading, column) })
}

func sameHeading(a, b string) bool {
	return a == b || sheet.Fold(a) == sheet.Fold(b) && sheet.Fold(a) != ""
}

// TableError refuses a table that another mapping might mend.
type TableError struct {
	Mapping *Mapping
	Cause   error
}

func (e *TableError) Error() string { return e.Cause.Error() }
func (e *TableError) Unwrap() error { return e.Cause }

// CheckMeaning refuses a meaning that no column can be given.
func CheckMeaning(meaning string) error {
	if meaning != Skipped && meaningOf(meaning).Key == "" {
		return i18n.Errorf("%q is not what a column can mean, such as name, lat, height_ft, tx_power_w or skip", meaning)
	}
	return nil
}

func chosen(heading, meaning string) sheet.Column {
	c := meaningOf(meaning)
	c.Heading, c.Fit = heading, sheet.Chosen
	return c
}

// meaningOf lets the user's choice speak before the vocabulary, so that it also helps to find the header.
func (c Choices) meaningOf(heading string) sheet.Column {
	for name, meaning := range c.Columns {
		if _, err := strconv.Atoi(name); err != nil && name[0] != '#' && sameHeading(name, heading) {
			return chosen(heading, meaning)
		}
	}
	return meaningOf(heading)
}

// sampleRows is how many rows a column is judged by.
const sampleRows = 1000

// table is a sheet being read.
type table struct {
	*sheet.Table
	*Batch
	columns []sheet.Column
	why     []string // by column; see MappedColumn
	sample  []sheet.Row

	unitsLine int  // of a row that has units in place of values
	lonFirst  bool // in the pairs of a JSON list

	isLog     bool
	byMachine bool            // a program wrote it from what a radio heard, so that nobody has checked its values
	hexIDs    map[string]bool // by key
	wireUnits bool            // its coordinates count 1e-7 degree
}

// openTable finds the header of a sheet. Its error is sheet.ErrNoHeader if the sheet is no table at all.
func openTable(s *sheet.Sheet, choices Choices) (*table, error) {
	found, err := s.Table(choices.meaningOf)
	if err != nil {
		return nil, err
	}
	t := &table{Table: found, Batch: &Batch{}, columns: found.Columns(), hexIDs: map[string]bool{}}
	t.why = make([]string, len(t.columns))
	for name, meaning := range choices.Columns {
		if n, err := strconv.Atoi(strings.TrimPrefix(name, "#")); err == nil && n >= 1 && n <= len(t.columns) {
			t.columns[n-1] = chosen(t.columns[n-1].Heading, meaning)
		}
	}
	t.SetColumns(t.columns)
	for row, err := range t.Rows() {
		if err != nil || len(t.sample) == sampleRows {
			break // reading the rows meets the error again
		}
		t.sample = append(t.sample, row)
	}
	return t, nil
}

// readWorkbook reads the chosen sheet, or else the one with the most columns that mean something.
func readWorkbook(sheets []*sheet.Sheet, choices Choices) (*Batch, error) {
	var best *table
	var names []string
	for i, s := range sheets {
		names = append(names, s.Name)
		if choices.Sheet != "" && !strings.EqualFold(choices.Sheet, s.Name) && choices.Sheet != strconv.Itoa(i+1) {
			continue
		}
		t, err := openTable(s, choices)
		if err == nil && (best == nil || t.promise() > best.promise()) {
			best = t
		}
	}
	switch {
	case best == nil && choices.Sheet != "":
		cause := i18n.Errorf("there is no table on a sheet called %q; the sheets are %s", choices.Sheet, strings.Join(names, ", "))
		return nil, &TableError{Mapping: &Mapping{Sheet: choices.Sheet, Sheets: names}, Cause: cause}
	case best == nil:
		return nil, i18n.Errorf("none of its sheets has a table")
	}
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == best.Sheet.Name })
	if len(others) > 0 {
		best.note(i18n.T("The sheet “%s” was read. Sheets that were not: %s.", best.Sheet.Name, strings.Join(others, ", ")))
	}
	return best.read(names)
}

// promise ranks the sheets of a workbook: rows with positions before all else.
func (t *table) promise() int {
	if len(t.sample) > 0 && t.Has(LatKey, positionKey, eastingKey, rxLatKey) {
		return t.Known() + 1000
	}
	return t.Known()
}

func (t *table) read(sheets []string) (*Batch, error) {
	err := t.settle()
	t.Mapping = t.mapping(sheets)
	switch {
	case err != nil:
	case t.isLog:
		err = t.readLog()
	default:
		err = t.readNodes()
	}
	if err != nil {
		return nil, t.Mapping.Refusal(err)
	}
	t.noteColumns()
	return t.Batch, nil
}

// Refusal returns the cause with the mapping that led to it. Without a mapping it is the cause alone.
func (m *Mapping) Refusal(cause error) error {
	if m == nil {
		return cause
	}
	return &TableError{Mapping: m, Cause: cause}
}

// leaveOut takes a column's meaning away. With no reason it is merely listed as not used.
func (t *table) leaveOut(column int, why string) {
	if t.columns[column].Fit == sheet.Chosen && why == "" { // it may count once other columns have been chosen
		return
	}
	t.columns[column].Key, t.why[column] = "", why
}

// cells returns the values that a column has in the sample.
func (t *table) cells(column int) (cells []string) {
	for _, row := range t.sample {
		if cell := row.At(column); !isNothing(cell) && (len(row.Cells) > 1 || len(t.columns) == 1) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// keepBest leaves one column for each meaning: the user's choice, else one with values, else the better name.
func (t *table) keepBest() error {
	strength := func(i int) []int {
		c := t.columns[i]
		return []int{int(c.Fit / sheet.Chosen), min(len(t.cells(i)), 1), int(c.Fit), -c.Rank}
	}
	best := map[string]int{}
	for i, c := range t.columns {
		rival, taken := best[c.Key]
		if !taken || c.Key == "" {
			best[c.Key] = i
			continue
		}
		winner, loser := rival, i
		switch order := slices.Compare(strength(i), strength(rival)); {
		case order > 0:
			winner, loser = i, rival
		case order == 0 && sameHeading(c.Heading, t.columns[rival].Heading) && !slices.Equal(t.cells(i), t.cells(rival)):
			return sheet.ErrTwice(t.columns[rival], c)
		}
		best[c.Key] = winner
		if t.columns[loser].Fit == sheet.Loose {
			t.leaveOut(loser, "")
		} else {
			t.leaveOut(loser, i18n.T("“%s” means the same, and is used", t.columns[winner].Heading))
		}
	}
	t.SetColumns(t.columns)
	return nil
}

func (t *table) mapping(sheets []string) *Mapping {
	const shownRows, shownRunes = 3, 40
	m := &Mapping{Sheet: t.Sheet.Name, Sheets: sheets}
	for i, c := range t.columns {
		mapped := MappedColumn{Heading: oneLine(c.Heading, 2*shownRunes), Meaning: cmp.Or(c.Key, Skipped), Why: t.why[i]}
		for _, other := range otherUnits[c.Key] {
			if other.unit == c.Unit {
				mapped.Meaning = other.meaning
			}
		}
		for _, row := range t.sample[:min(len(t.sample), shownRows)] {
			cell := oneLine(row.At(i), shownRunes)
			if cell != "" && mayBeSecret(c) {
				cell = "…"
			}
			mapped.Cells = append(mapped.Cells, cell)
		}
		m.Columns = append(m.Columns, mapped)
	}
	return m
}

// mayBeSecret reports whether a column could hold keys, passwords or private messages, which are never shown.
func mayBeSecret(c sheet.Column) bool {
	heading := sheet.Fold(c.Heading)
	has := func(word string) bool { return strings.Contains(heading, word) }
	return slices.ContainsFunc(strings.Fields("key psk pass secret token channels url link payload ключ парол канал ссылк"), has)
}

// oneLine shortens a stranger's text, and drops the control characters with which it could command a terminal.
func oneLine(text string, mostRunes int) string {
	if IsLink(text) {
		return "…"
	}
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0xa0 }), " "))
	if len(runes) > mostRunes {
		return string(runes[:mostRunes]) + "…"
	}
	return string(runes)
}

// leftOut says why each column with a known heading was not used.
func (m *Mapping) leftOut() (sentences []string) {
	for _, c := range m.Columns {
		if c.Why != "" {
			sentences = append(sentences, i18n.T("The column “%s” was left out: %s.", c.Heading, c.Why))
		}
	}
	return sentences
}

// withReasons adds to the complaint that a column is missing why others were not taken for it.
func (t *table) withReasons(cause error) error {
	if reasons := t.Mapping.leftOut(); reasons != nil {
		return fmt.Errorf("%w. %s", cause, strings.TrimSuffix(strings.Join(reasons, " "), "."))
	}
	return cause
}

func (t *table) noteColumns() {
	var unused []string
	for i, c := range t.Mapping.Columns {
		switch {
		case c.Meaning != Skipped || c.Why != "":
		case c.Heading != "":
			unused = append(unused, c.Heading)
		case len(t.cells(i)) > 0:
			unused = append(unused, "#"+strconv.Itoa(i+1))
		}
	}
	for _, sentence := range t.Mapping.leftOut() {
		t.note(sentence)
	}
	if unused != nil {
		t.note(i18n.T("Columns that were not used: %s.", strings.Join(unused, ", ")))
	}
}
