package coveragepanel

import (
	"context"
	"reflect"
	"slices"
	"time"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

const (
	coarseSlot, sharpSlot = "coarse coverage", "sharp coverage"
	// restTime is how long a dragged node must stay put before its sharp map is begun.
	restTime = 150 * time.Millisecond
	// coarseNodes is how many nodes each get a coarse budget of their own. A drag traces only the
	// node that moves, so a mesh can afford more cells than one node.
	coarseNodes = 10
)

// state is how the map on show stands to the scene and the controls.
type state uint8

const (
	finished state = iota
	working
	stopped // by the user, so the map is coarse or out of date
)

// calculation is the maps, and the work on the next one.
type calculation struct {
	state         state
	shown         *picture      // nil if there is none
	obstacle      string        // why there is none
	coarse, sharp *coverage.Map // the latest of each, whose fields the next one reuses
	asked         *question     // the latest, or nil
}

// question is all that a map depends on.
type question struct {
	scene   *model.Scene
	ground  *terrain.Map
	request coverage.Request
	finest  bool
}

func (q *question) same(other *question) bool {
	return other != nil && q.scene == other.scene && q.ground == other.ground && q.finest == other.finest &&
		reflect.DeepEqual(q.request, other.request)
}

// calculate brings the map up to date. If its shape changes, a coarse one comes first.
func (p *panel) calculate() {
	if !p.Side.Has(p.tab) {
		return
	}
	r := p.request
	var advice string
	if r.Nodes, advice = p.nodes(); len(r.Nodes) == 0 {
		p.giveUp(advice)
		return
	}
	q := &question{p.Scene(), p.Terrain(), r, p.finest}
	if q.same(p.asked) {
		return
	}
	p.Jobs.Cancel(sharpSlot)
	if p.asked != nil && p.asked.request.RadiusM != r.RadiusM {
		p.Jobs.Cancel(coarseSlot) // it may be of a far wider area, and is no step of a drag
	}
	p.asked = q
	if p.shown != nil && sameShape(p.shown.Request, r) {
		p.Jobs.Cancel(coarseSlot)
		p.sharpen(r, 0)
	} else {
		p.sketch(r)
	}
	p.setState(working)
}

// finish takes up a calculation that the user stopped.
func (p *panel) finish() {
	p.asked = nil
	p.calculate()
}

func sameShape(a, b coverage.Request) bool {
	return a.RadiusM == b.RadiusM && a.Receiver == b.Receiver && slices.EqualFunc(a.Nodes, b.Nodes, func(a, b *model.Node) bool {
		return a.ID == b.ID && a.Position == b.Position && a.HeightM == b.HeightM
	})
}

func (p *panel) sketch(r coverage.Request) {
	r.Budget = coverage.CoarseCells * min(len(r.Nodes), coarseNodes)
	job, asked := p.job(coarseSlot, r, p.coarse, 0), p.asked
	job.Done = func(drawn *picture) {
		p.coarse, p.shown = drawn.Map, drawn
		if p.showOnMap(); asked == p.asked {
			p.sharpen(r, restTime)
			p.showResults()
		}
	}
	// A drag may pass a place where no map can be made, and the next one must still be tried.
	giveUp := job.Failed
	job.Failed = func(err error) {
		if asked == p.asked {
			giveUp(err)
		}
	}
	shell.Follow(p.Shell, job)
}

func (p *panel) sharpen(r coverage.Request, after time.Duration) {
	if r.Budget = coverage.SharpCells; p.finest {
		r.Budget = 0
	}
	job := p.job(sharpSlot, r, p.sharp, after)
	job.Done = func(drawn *picture) {
		p.sharp, p.shown = drawn.Map, drawn
		p.showOnMap()
		p.setState(finished)
	}
	shell.Start(p.Shell, job)
}

func (p *panel) job(slot string, r coverage.Request, earlier *coverage.Map, after time.Duration) jobs.Job[*picture] {
	scene, ground := p.Scene(), p.Terrain()
	return jobs.Job[*picture]{
		Slot: slot, Title: i18n.T("Calculating coverage"),
		Work: func(ctx context.Context, progress work.Progress) (*picture, error) {
			if err := jobs.Pause(ctx, after); err != nil {
				return nil, err
			}
			m, err := coverage.Calculate(ctx, scene, ground, r, earlier, progress)
			if err != nil {
				return nil, err
			}
			return newPicture(m), nil
		},
		Failed:    func(err error) { p.giveUp(kit.Sentence(err.Error()) + ".") },
		Cancelled: func() { p.setState(stopped) },
	}
}

func (p *panel) setState(s state) {
	if p.state != s {
		p.state = s
		p.UpdateMenus()
	}
	p.obstacle = ""
	p.showResults()
}

// giveUp takes the map away, and says why there is none.
func (p *panel) giveUp(obstacle string) {
	p.clear()
	p.obstacle = obstacle
	p.showResults()
}

func (p *panel) clear() {
	p.Jobs.Cancel(coarseSlot)
	p.Jobs.Cancel(sharpSlot)
	p.calculation = calculation{}
	p.showOnMap()
	p.UpdateMenus()
}
