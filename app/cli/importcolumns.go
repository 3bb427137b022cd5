package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
	"meshplan/storage/sheet"
)

// parseColumns reads the values of --column.
func parseColumns(pairs []string) (map[string]string, error) {
	columns := map[string]string{}
	for _, pair := range pairs {
		split := strings.LastIndex(pair, "=")
		if split < 0 || strings.TrimSpace(pair[:split]) == "" {
			return nil, i18n.Errorf("%q does not say what a column means; write HEADING=MEANING, such as Top=height_m", pair)
		}
		meaning := strings.TrimSpace(pair[split+1:])
		if err := format.CheckMeaning(meaning); err != nil {
			return nil, err
		}
		columns[strings.TrimSpace(pair[:split])] = meaning
	}
	return columns, nil
}

// checkChoices refuses a --column or a --sheet that applied to nothing, which is most likely mistyped.
func checkChoices(choices format.Choices, batches []*format.Batch) error {
	some := func(test func(*format.Mapping) bool) bool {
		return slices.ContainsFunc(batches, func(b *format.Batch) bool { return b.Mapping != nil && test(b.Mapping) })
	}
	for column := range choices.Columns {
		if !some(func(m *format.Mapping) bool { return m.Names(column) }) {
			return i18n.Errorf("no table here has a column %q", column)
		}
	}
	if choices.Sheet != "" && !some(func(m *format.Mapping) bool { return m.Sheet != "" }) {
		return i18n.Errorf("--sheet is for a workbook, and none of the sources is one")
	}
	return nil
}

var columnHint = i18n.Msg("To read a column otherwise, add --column HEADING=MEANING, such as --column Top=height_m or --column Top=skip.")

// withColumnHint adds to the refusal of a table how its columns were read, unless each is headed by its own key.
func withColumnHint(err error) error {
	refusal, ok := errors.AsType[*format.TableError](err)
	if !ok || !slices.ContainsFunc(refusal.Mapping.Columns, isRenamed) {
		return err
	}
	hint := strings.TrimSpace(mappingLine(refusal.Mapping) + " " + columnHint.String())
	return fmt.Errorf("%w. %s", err, hint)
}

func isRenamed(c format.MappedColumn) bool {
	return c.Heading != "" && sheet.Fold(c.Heading) != sheet.Fold(c.Meaning)
}

// mappingLine lists the columns that were read under another name than their own. It is empty if there are none.
func mappingLine(m *format.Mapping) string {
	var pairs []string
	for _, c := range m.Columns {
		if c.Meaning != format.Skipped && isRenamed(c) {
			pairs = append(pairs, c.Heading+" → "+c.Meaning)
		}
	}
	if pairs == nil {
		return ""
	}
	return i18n.T("Columns were read as: %s.", strings.Join(pairs, ", "))
}

// printMapping gives a line, or in a dry run each column with its first rows.
func (c *importCommand) printMapping(m *format.Mapping) {
	switch {
	case m == nil:
	case c.dryRun:
		table := answer.Titled(i18n.T("Column"), i18n.T("Read as"), i18n.T("First rows"))
		for _, column := range m.Columns {
			table.AddWords(column.Heading, column.Meaning, strings.Join(column.Cells, " | "))
		}
		c.printTable(table)
		c.print("")
	case mappingLine(m) != "":
		c.print(mappingLine(m))
	}
}

// hasDoubtedColumn reports whether a column with a known heading was left out, which the user may want to undo.
func hasDoubtedColumn(b *format.Batch) bool {
	return b.Mapping != nil && slices.ContainsFunc(b.Mapping.Columns, func(c format.MappedColumn) bool { return c.Why != "" })
}

type importColumnJSON struct {
	Source  string `json:"source"`
	Heading string `json:"heading"`
	Meaning string `json:"meaning"`
	Why     string `json:"why,omitempty"`
}

func columnsJSON(batches []*format.Batch) (columns []importColumnJSON) {
	for _, b := range batches {
		if b.Mapping == nil {
			continue
		}
		for _, c := range b.Mapping.Columns {
			columns = append(columns, importColumnJSON{Source: b.Name, Heading: c.Heading, Meaning: c.Meaning, Why: c.Why})
		}
	}
	return columns
}
