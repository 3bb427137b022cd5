package whatif

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/work"
)

// Guessed reports whether a site's place or height is not really known.
func Guessed(site *link.Site) bool { return site.Uncertain() || site.Node.IsAssumed("height_m") }

// WeakPoint is a node that the main mesh depends on, with those that it would lose.
type WeakPoint struct {
	Node *model.Node
	Lost []*model.Node
}

// WeakPoints lists the single points of failure of a mesh, the gravest first.
func WeakPoints(ctx context.Context, g *graph.Graph) ([]WeakPoint, error) {
	main := g.Main()
	suspects := g.Backbone(main)
	points := make([]WeakPoint, len(suspects))
	err := work.Each(ctx, len(suspects), nil, func(i int) error {
		points[i] = WeakPoint{Node: g.Node(suspects[i]), Lost: g.Nodes(g.CutOffWithout(main, suspects[i]))}
		return nil
	})
	points = slices.DeleteFunc(points, func(p WeakPoint) bool { return len(p.Lost) == 0 })
	slices.SortStableFunc(points, func(a, b WeakPoint) int { return len(b.Lost) - len(a.Lost) })
	return points, err
}

// Exposed returns the single points of failure that come of muting relays: those of a later version with
// fewer Servers, that more nodes hang on than did before.
func Exposed(ctx context.Context, before, after *graph.Graph) (nodes []*model.Node, err error) {
	if len(Servers(after)) >= len(Servers(before)) {
		return nil, nil
	}
	was, err := WeakPoints(ctx, before)
	if err != nil {
		return nil, err
	}
	is, err := WeakPoints(ctx, after)
	for _, p := range is {
		if !slices.ContainsFunc(was, func(old WeakPoint) bool { return old.Node.ID == p.Node.ID && len(old.Lost) >= len(p.Lost) }) {
			nodes = append(nodes, p.Node)
		}
	}
	return nodes, err
}

// Job is what has to be done at one node to get from one version to the other.
type Job struct {
	Before, After *model.Node // nil for a node that is put up, or taken down
	// Of a node that stays, the settings that differ: those that take a visit with parts, and the others.
	Hardware, Settings []*model.Setting[model.Node]
}

// Keys of node settings that are a matter of hardware, and those that need no work at all.
var (
	hardwareKeys = []string{
		"position", "height_m", "device", "antenna", "gain_dbi", "azimuth_deg", "cable_loss_db",
		"placement", "facing_deg", "battery_mah", "panel_w",
	}
	radioKeys = []string{"role", "tx_power_dbm", "preset", "hop_limit", "rebroadcast_mode", "favourites", "channels", "frequency_slot"}
)

// Jobs lists the work between two versions: new nodes first, then those that change, then those that go.
func Jobs(before, after *link.Table) []Job {
	var added, changed, gone []Job
	for _, site := range after.Sites {
		place, kept := before.Index(site.Node.ID)
		if !kept {
			added = append(added, Job{After: site.Node})
			continue
		}
		job := Job{Before: before.Sites[place].Node, After: site.Node}
		differing := func(keys []string) (settings []*model.Setting[model.Node]) {
			for _, key := range keys {
				setting := model.NodeSettings.Find(key)
				if setting.InEffect(before.Scene, job.Before) != setting.InEffect(after.Scene, job.After) {
					settings = append(settings, setting)
				}
			}
			return settings
		}
		job.Hardware, job.Settings = differing(hardwareKeys), differing(radioKeys)
		if len(job.Hardware)+len(job.Settings) > 0 {
			changed = append(changed, job)
		}
	}
	for _, site := range before.Sites {
		if _, kept := after.Index(site.Node.ID); !kept {
			gone = append(gone, Job{Before: site.Node})
		}
	}
	return slices.Concat(added, changed, gone)
}
