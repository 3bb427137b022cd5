package imports

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/importer"
)

// rank puts first the entries that need a look.
func rank(e importer.Entry) int {
	if e.Why != nil && e.Outcome != importer.Skipped {
		return -1
	}
	return [...]int{importer.Updated: 0, importer.Added: 1, importer.Skipped: 2, importer.Unchanged: 3}[e.Outcome]
}

func newEntryTable() *kit.Table[importer.Entry] {
	type column = kit.TableColumn[importer.Entry]
	return kit.NewTable(
		column{
			Title: i18n.T("Outcome"), Width: 100, Text: func(e importer.Entry) string { return e.Outcome.Label().String() },
			Compare: func(a, b importer.Entry) int { return int(a.Outcome) - int(b.Outcome) },
			Colour: func(e importer.Entry) fyne.ThemeColorName {
				return [...]fyne.ThemeColorName{theme.ColorNameSuccess, theme.ColorNamePrimary, kit.Muted, theme.ColorNameWarning}[e.Outcome]
			},
		},
		column{
			Title: i18n.T("Name"), Width: 160, Text: func(e importer.Entry) string { return strings.Join(strings.Fields(e.Name), " ") },
			Compare: func(a, b importer.Entry) int { return strings.Compare(a.Name, b.Name) },
		},
		column{Title: i18n.T("Details"), Text: details, Colour: func(e importer.Entry) fyne.ThemeColorName {
			if e.Detail() == "" {
				return kit.Muted
			}
			return theme.ColorNameForeground
		}},
	)
}

// details shows a node about which there is nothing to say, so that swapped columns can be seen.
func details(e importer.Entry) string {
	if detail := e.Detail(); detail != "" {
		return detail
	}
	return strings.Join([]string{geo.Format(e.Node.Position.Value), i18n.Height(e.Node.HeightM), e.Node.Role.String()}, "  ·  ")
}
