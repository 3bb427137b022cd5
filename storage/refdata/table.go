package refdata

import (
	"encoding/csv"
	"os"
	"strconv"
	"testing"
)

// Row is a line of a reference table, by column name.
type Row map[string]string

// Number reads a cell as a number. It panics if the reference table has none there.
func (r Row) Number(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(column + ": " + err.Error())
	}
	return value
}

// Table reads a CSV file of the reference data.
func Table(tb testing.TB, name string) []Row {
	tb.Helper()
	file, err := os.Open(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	rows := make([]Row, len(lines)-1)
	for i := range rows {
		rows[i] = Row{}
		for j, column := range lines[0] {
			rows[i][column] = lines[i+1][j]
		}
	}
	return rows
}
