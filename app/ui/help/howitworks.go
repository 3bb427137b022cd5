package help

import (
	"regexp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/assets"
	"meshplan/model/i18n"
)

// ruleLine is a line of the page that gives a figure, its basis and its rule: "- **Name** (basis). Rule".
var ruleLine = regexp.MustCompile(`^- \*\*(.+?)\*\* \((.+?)\)\. (.*)`)

// showHowItWorks sets the page's rules as a table, which Fyne's Markdown would set as one dense list.
func showHowItWorks(s *shell.Shell) {
	_, body, _ := strings.Cut(assets.HowItWorks(string(i18n.Current())), "\n") // the dialog has the title
	page := container.NewVBox()
	for line := range strings.Lines(body) {
		switch rule := ruleLine.FindStringSubmatch(line); {
		case rule != nil:
			basis := kit.NewNote(strings.ReplaceAll(rule[2], "*", ""), kit.Muted)
			name := container.New(layout.NewCustomPaddedVBoxLayout(-8), markdown("**"+rule[1]+"**"), basis)
			page.Add(widget.NewSeparator())
			page.Add(container.NewBorder(nil, nil, kit.Wide(230, name), nil, markdown(rule[3])))
		case strings.HasPrefix(line, "#"):
			page.Add(container.New(layout.NewCustomPaddedLayout(10, 0, 0, 0), markdown(line)))
		case strings.TrimSpace(line) != "":
			page.Add(markdown(line))
		}
	}
	kit.Inform(s.Window, i18n.T("How it works"), fyne.NewSize(880, 900), kit.Column(page))
}

func markdown(text string) *widget.RichText {
	block := widget.NewRichTextFromMarkdown(text)
	block.Wrapping = fyne.TextWrapWord
	return block
}
