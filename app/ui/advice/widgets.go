package advice

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model"
)

// newRemark returns small print that takes the lines that it needs.
func newRemark() *kit.Note { return kit.NewNote("", theme.ColorNameForeground) }

// prose is sentences, each on a line of its own, that wrap and scroll.
type prose struct {
	*container.Scroll
	label *widget.Label
}

func newProse() prose {
	label := kit.Paragraph("")
	return prose{kit.Column(label), label}
}

func (p prose) set(sentences ...string) {
	p.label.SetText(strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), "\n"))
	p.Refresh()
	p.ScrollToTop()
}

// reveal selects a node of an answer and brings it into view, if the scene still has it.
func (p *panel) reveal(studied *model.Node) {
	if n := p.Scene().Node(studied.ID); n != nil && n.Position.Set {
		p.Doc.Select(n.ID)
		p.Map.Reveal(n.Position.Value)
	}
}
