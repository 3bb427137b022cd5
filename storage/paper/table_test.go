package paper

import (
	"slices"
	"strings"
	"testing"
)

func onePage() *Document {
	d := New("", "en", bees)
	d.NewPage()
	return d
}

func TestOnlyTheWidestColumnWraps(t *testing.T) {
	d := onePage()
	columns := []Column{{Title: "Name"}, {Title: "Why"}, {Title: "Margin", Align: Right}, {Title: "Yours", Least: 20}}
	row := Plain("Old water tower", strings.Repeat("a long reason ", 14), "-10.5 dB", "")
	fitted := d.newTable(columns, []Row{row})
	var lines []int
	for _, cell := range fitted.layOut(row).cells {
		lines = append(lines, len(cell.lines))
	}
	if !slices.Equal(lines, []int{1, 3, 1, 0}) || fitted.widths[3] < 20 {
		t.Errorf("the cells take %v lines, in widths of %.1f", lines, fitted.widths)
	}
}

func TestATableWithinAHeightStopsThere(t *testing.T) {
	// A row is 5 mm and the header 4.5, with 2 mm below the table.
	d := onePage()
	shown := d.TableWithin(50, []Column{{Title: "Name"}}, slices.Repeat([]Row{Plain("x")}, 30))
	if shown != 8 || d.Y > Margin+50 {
		t.Errorf("%d rows take %.1f mm", shown, d.Y-Margin)
	}
}

func TestTheLastRowIsNotAloneOnAPage(t *testing.T) {
	// A page has room for 52 rows of 5 mm.
	d := onePage()
	d.Table(make([]Column, 1), slices.Repeat([]Row{Plain("x")}, 53))
	if rows := int((d.Y - Margin) / 4.99); d.Page() != 2 || rows != 3 {
		t.Errorf("page %d has %d rows", d.Page(), rows)
	}
}

func TestWhatBelongsTogetherMovesTogetherAndIsDrawnOnce(t *testing.T) {
	d, file := onePage(), new(strings.Builder)
	d.pdf.SetCompression(false)
	d.Y += Height - 10
	lines := func() { d.Paragraph(Body, "1\n2\n3") }
	d.Beside(Pane{Wide: 30, Fill: lines}, Pane{Fill: lines})
	if err := d.Write(file); err != nil {
		t.Fatal(err)
	}
	if shown := strings.Count(file.String(), ") Tj"); shown != 6 || d.Page() != 2 || d.Y < Margin+3*Body.Leading() {
		t.Errorf("%d lines end %.1f mm down page %d", shown, d.Y, d.Page())
	}
}
