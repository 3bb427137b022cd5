package inspector

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/jobs"
	"meshplan/app/question/linklist"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/work"
)

const (
	neighboursSlot = "neighbours"
	mostNeighbours = 5 // rows, beyond which the table scrolls
)

// neighbours shows the answer of links --of. A click on a row opens that link.
type neighbours struct {
	shell         *shell.Shell
	content, rows *fyne.Container
	headline      *kit.Text
	warnings, key *kit.Note
	table         ask.Table // made for the first answer that has rows, and kept for its order
	answer        *answer.Answer
	of            asked
	// onGrown is told how far new figures of the same node have pushed down what is below them.
	onGrown func(height float32)
}

// asked is what an answer was worked out from.
type asked struct {
	table *link.Table
	node  *model.Node
}

func newNeighbours(s *shell.Shell) *neighbours {
	n := &neighbours{
		shell: s, rows: container.NewStack(), headline: kit.Heading(""),
		warnings: kit.NewNote("", theme.ColorNameWarning), key: kit.NewNote("", kit.Muted),
	}
	n.content = tight(kit.Inset(4, 2, n.headline), n.warnings, n.rows, n.key)
	return n
}

// show works the links out in the background, and then tells placed of the node's site. While a node
// is dragged the map shows its margins, and the table waits.
func (n *neighbours) show(selected *model.Node, fresh bool, placed func(*link.Site)) {
	of := asked{table: n.shell.Links()}
	if of.table != nil {
		of.node = of.table.Scene.Node(selected.ID)
	}
	if of.node == nil || !of.node.Position.Set {
		n.shell.Jobs.Cancel(neighboursSlot)
		n.of = asked{}
		n.content.Hide()
		return
	}
	if !fresh && (of == n.of || n.shell.Map.Lifting()) {
		return
	}
	n.of = of
	var site *link.Site
	shell.Follow(n.shell, jobs.Job[[]link.Link]{
		Slot: neighboursSlot,
		Work: func(ctx context.Context, _ work.Progress) ([]link.Link, error) {
			site = link.NewSite(of.table.Scene, of.table.Ground, of.node)
			return of.table.LinksOf(ctx, of.node)
		},
		Done: func(links []link.Link) {
			before := n.content.MinSize().Height
			placed(site)
			n.present(linklist.Neighbours(of.table, of.node, links))
			if !fresh {
				n.onGrown(n.content.MinSize().Height - before)
			}
			if fresh && n.table.Table != nil {
				n.table.ScrollTo(0)
			}
		},
	})
}

func (n *neighbours) present(a *answer.Answer) {
	n.answer = a
	n.headline.SetText(a.Summary[0])
	n.warnings.SetText(kit.Bulleted(a.Warnings))
	kit.ShowIf(n.content, true)
	kit.ShowIf(n.rows, len(a.Rows.Rows) > 0)
	if len(a.Rows.Rows) == 0 {
		n.key.SetText("")
		return
	}
	n.key.SetText(a.Sections[0].Lines[0])
	if n.table.Table == nil {
		n.table = ask.NewTable(a.Rows.Brief())
		n.table.OnSelected = func(row int) { n.shell.Doc.Select(n.answer.Evidence(row).Actions[0].Select...) }
	}
	n.table.Update(a.Rows.Brief())
	if height := n.table.HeightFor(min(len(a.Rows.Rows), mostNeighbours)); height != n.rows.MinSize().Height {
		kit.Swap(n.rows, kit.Tall(height, n.table.Table))
	}
}
