// Package compare sets two versions of a scene side by side.
package compare

import (
	"context"
	"path/filepath"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
	"meshplan/model/work"
	"meshplan/storage/scenefile"
)

// The question's name, and the key of the input that names the earlier version's file in the window.
const (
	Name        = "compare"
	BaselineKey = "baseline"
)

// In the shell the scene is the earlier version, and a file the later. In the window the open scene is
// the later one, and the earlier is a file or the pinned version.
type asking struct {
	laterPath, earlierPath string
	traffic                simulated.Traffic
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{traffic: simulated.NewTraffic(whatif.DefaultOptions(), whatif.MinRuns)}
}

func (*asking) About() question.About {
	return question.About{
		Name: Name, Topic: question.Advice, Plots: true,
		Title:   i18n.T("Two versions"),
		Asks:    i18n.T("Is this version better?"),
		Short:   i18n.T("Compare two versions of a scene"),
		Long:    i18n.T("Simulates both on the same random draws, and says what the second gains and loses against the first: delivery, handheld coverage and single points of failure, with the hardware that it needs. Nodes are matched by their numbers."),
		Example: "meshplan compare today.meshplan with-relay.meshplan --runs 50",
	}
}

func (q *asking) Inputs() []question.Input {
	return append([]question.Input{{
		Key: "OTHER", Argument: true, Only: answer.InShell,
		Value: question.BindFile(&q.laterPath, scenefile.Extension),
	}, {
		Key: BaselineKey, Label: i18n.T("Baseline"), Leading: true, Only: answer.InWindow,
		Help: i18n.T("The version to compare with"), Empty: i18n.T("The pinned version"),
		Value: question.BindFile(&q.earlierPath, scenefile.Extension),
	}}, q.traffic.Inputs()...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	path := q.laterPath + q.earlierPath // only one is ever given
	if path == "" && (w.Pinned == nil || w.Pinned.Scene == w.Scene) {
		return func() *answer.Answer { return invitation(w.Pinned != nil) }, nil
	}
	before, options, err := q.traffic.Prepare(ctx, w)
	if err != nil {
		return nil, err
	}
	after, err := otherVersion(ctx, w, path, before)
	if err != nil {
		return nil, err
	}
	if q.laterPath == "" {
		before, after = after, before
	}
	found, err := whatif.Compare(ctx, before, after, options, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	v, err := examine(ctx, found, w.Stage(i18n.T("Coverage")))
	if err != nil {
		return nil, err
	}
	return func() *answer.Answer { return v.describe(q.named(w, found)) }, nil
}

// versions is what is known of two versions besides their simulation.
type versions struct {
	footprint *whatif.Footprint // nil without terrain
	texture   *draw.Texture     // of the footprint
	weak      [2][]whatif.WeakPoint
	jobs      []whatif.Job
	routes    []walked
	links     [2]*link.Table
}

func examine(ctx context.Context, c *whatif.Comparison, progress work.Progress) (v *versions, err error) {
	v = &versions{}
	for i, o := range c.Outcomes() {
		v.links[i] = o.Links()
		if v.weak[i], err = whatif.WeakPoints(ctx, o.Graph); err != nil {
			return nil, err
		}
	}
	if v.routes, err = walkRoutes(ctx, v.links[0], v.links[1]); err != nil {
		return nil, err
	}
	v.jobs = whatif.Jobs(v.links[0], v.links[1])
	v.footprint, err = whatif.NewFootprint(ctx, c.Baseline.Graph, c.Variants[0].Graph, progress)
	if v.footprint != nil {
		v.texture = footprintTexture(v.footprint)
	}
	return v, err
}

// otherVersion returns the links of the scene in a file or, with no path, of the pinned one.
func otherVersion(ctx context.Context, w *question.World, path string, like *link.Table) (_ *link.Table, err error) {
	var scene *model.Scene
	ground := w.Ground
	if path == "" {
		scene = w.Pinned.Scene
	} else if scene, _, err = scenefile.Open(path); err != nil {
		return nil, err
	}
	if path != "" && len(scene.Terrain) > 0 {
		if ground, err = w.Workspace.Terrain(scene); err != nil {
			return nil, err
		}
	}
	return link.Build(ctx, scene, ground, like, w.Stage(i18n.T("Links")))
}

func (q *asking) named(w *question.World, found *whatif.Comparison) simulated.Comparison {
	c := simulated.Comparison{Comparison: found}
	switch {
	case q.laterPath != "":
		c.Before, c.After = w.Name, filepath.Base(q.laterPath)
	case q.earlierPath != "":
		c.Before = filepath.Base(q.earlierPath)
	default:
		c.Before = i18n.T("Pinned at %s", w.Pinned.At.Format("15:04"))
	}
	return c
}
