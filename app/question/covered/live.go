package covered

// In the window a map follows a drag. Each asking first offers a sketch in large cells, and then works on
// the sharp map, which the next step of the drag cancels. Both start from the last of their kind, so that
// only the nodes that changed are traced again.

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"meshplan/app/jobs"
	"meshplan/app/question"
	"meshplan/canvas/coverageplot"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
)

const (
	// restTime is how long a dragged node must stay put before its sharp map is begun.
	restTime = 150 * time.Millisecond
	// sketchNodes is how many nodes each get a sketch's budget of their own. A drag traces only the node
	// that moves, so a mesh can afford more cells than one node.
	sketchNodes = 10
	// sketchRadiiM is how much the radii of all nodes may add up to in a sketch. Larger cells do not spare
	// reading the ground, and in a large mesh the nearer nodes give nearly all of the coverage.
	sketchRadiiM = 8_000_000
	// sharpRadiiM is the same for the sharp map, unless the user chooses the radius or the finest cells. Any
	// further, and its cells would be larger than the sketch's.
	sharpRadiiM = 30_000_000
)

// earlier is the last maps. A cancelled asking may still be at work when the next begins.
type earlier struct {
	sketch, sharp atomic.Pointer[coverageplot.Plot]
}

func (q *asking) runLive(ctx context.Context, w *question.World) (question.Describe, error) {
	last, r := question.Kept[earlier](w), q.request
	if len(r.Nodes) == 0 {
		r.Nodes = w.Scene.Active()
	}
	sketch, sharp := last.sketch.Load(), last.sharp.Load()
	if sharp == nil || !sameShape(sharp.Request, r) || q.radiusM.Set && q.radiusM.Value != sharp.Request.RadiusM {
		if err := q.offerSketch(ctx, w, r, sketch); err != nil {
			return nil, err
		}
	}
	var err error
	if r.RadiusM, err = q.radius(ctx, w, r); err != nil {
		return nil, err
	}
	if !q.finest {
		r.Budget = coverage.SharpCells
	}
	if !q.finest && !q.radiusM.Set {
		r.RadiusM = min(r.RadiusM, shareM(sharpRadiiM, r))
	}
	if sharp, err = calculate(ctx, w, r, &last.sharp); err != nil {
		return nil, err
	}
	return q.describer(sharp, w.Face), nil
}

// offerSketch keeps the last sketch's radius while it is of the same nodes, since finding one takes longer than a sketch.
func (q *asking) offerSketch(ctx context.Context, w *question.World, r coverage.Request, last *coverageplot.Plot) (err error) {
	affordedM := shareM(sketchRadiiM, r)
	switch {
	case !q.radiusM.Set && last != nil && slices.Equal(model.IDs(last.Request.Nodes), model.IDs(r.Nodes)):
		r.RadiusM = last.Request.RadiusM
	case !q.radiusM.Set && affordedM < coverage.DefaultRequest().RadiusM:
		r.RadiusM = affordedM
	default:
		if r.RadiusM, err = q.radius(ctx, w, r); err != nil {
			return err
		}
	}
	r.RadiusM = min(r.RadiusM, affordedM)
	r.Budget = coverage.CoarseCells * min(len(r.Nodes), sketchNodes)
	sketch, err := calculate(ctx, w, r, &question.Kept[earlier](w).sketch)
	if err != nil {
		return err
	}
	w.Offer(q.describer(sketch, w.Face))
	return jobs.Pause(ctx, restTime)
}

// shareM is each node's share of a sum of radii, rounded up to whole kilometres.
func shareM(radiiM float64, r coverage.Request) float64 {
	return 1000 * math.Ceil(radiiM/1000/float64(max(len(r.Nodes), 1)))
}

func (q *asking) radius(ctx context.Context, w *question.World, r coverage.Request) (radiusM float64, err error) {
	if q.radiusM.Set {
		return q.radiusM.Value, nil
	}
	return coverage.Reach(ctx, w.Scene, w.Ground, r)
}

func sameShape(a, b coverage.Request) bool {
	return a.Receiver == b.Receiver && slices.EqualFunc(a.Nodes, b.Nodes, func(a, b *model.Node) bool {
		return a.ID == b.ID && a.Position == b.Position && a.HeightM == b.HeightM
	})
}

// calculate makes a map from the last of its kind, and keeps it for the next.
func calculate(ctx context.Context, w *question.World, r coverage.Request, last *atomic.Pointer[coverageplot.Plot]) (*coverageplot.Plot, error) {
	var reused *coverage.Map
	if plot := last.Load(); plot != nil {
		site := plot.Sites[0]
		if site.Scene() == w.Scene && site.Ground() == w.Ground && reflect.DeepEqual(plot.Request, r) {
			return plot, nil // only its opacity has changed
		}
		reused = plot.Map
	}
	m, err := coverage.Calculate(ctx, w.Scene, w.Ground, r, reused, w.Stage(i18n.T("Coverage")))
	if err != nil {
		return nil, err
	}
	plot := coverageplot.New(m)
	plot.Prepare()
	last.Store(plot)
	return plot, nil
}
