package diagnose

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/plan/whatif"
)

// mostAlike islands, or single points of failure, get a finding each. The lesser ones share one, so that
// they do not bury the other findings.
const mostAlike = 8

// splitLesser parts ranked faults into those that get a finding each and those, never just one, that share one.
func splitLesser[T any](faults []T) (each, shared []T) {
	if len(faults) <= mostAlike+1 {
		return faults, nil
	}
	return faults[:mostAlike], faults[mostAlike:]
}

func (c *checkup) findSinglePoints(ctx context.Context) error {
	weak, err := whatif.WeakPoints(ctx, c.Graph)
	if err != nil {
		return err
	}
	var points []*Finding
	for _, p := range weak {
		f := &Finding{Kind: SinglePoint, Severity: Risk, Nodes: []*model.Node{p.Node}, Affected: p.Lost, weight: dependent * c.share(len(p.Lost))}
		c.findSecondPath(f)
		if f.Gap.A != nil && restsOnGuess(f.Gap) {
			c.guessed = append(c.guessed, f)
		} else {
			points = append(points, f)
		}
	}
	points, lesser := splitLesser(points)
	c.findings = append(c.findings, points...)
	if len(lesser) > 0 {
		c.add(lesserPoints(lesser))
	}
	return nil
}

// findSecondPath gives a single point of failure the best link that would get around it.
func (c *checkup) findSecondPath(f *Finding) {
	var lost, rest []int
	for _, place := range c.Main() {
		switch n := c.Node(place); {
		case slices.Contains(f.Affected, n):
			lost = append(lost, place)
		case n != f.Nodes[0] && c.Relays(place):
			rest = append(rest, place)
		}
	}
	if len(rest) > 0 {
		f.Gap = c.narrowestGap(lost, rest)
	}
}

func lesserPoints(points []*Finding) *Finding {
	f, listed := &Finding{Kind: SinglePoint, Severity: Risk, Lesser: points, weight: points[0].weight}, map[*model.Node]bool{}
	for _, point := range points {
		f.Nodes = append(f.Nodes, point.Nodes...)
		for _, n := range point.Affected {
			if !listed[n] {
				f.Affected, listed[n] = append(f.Affected, n), true
			}
		}
	}
	return f
}

// oneWay is a link that works from one place to another, and not back.
type oneWay struct {
	from, to    int
	imbalanceDB float64
}

func (c *checkup) findOneWayLinks() {
	table := c.Table
	guessed := func(place int) bool { return c.Sites[place].Uncertain() || c.Node(place).IsAssumed("tx_power_dbm") }
	var links []oneWay
	for from := range c.Sites {
		for _, to := range c.OneWayListeners(from) {
			if guessed(from) || guessed(to) {
				continue
			}
			links = append(links, oneWay{from: from, to: to, imbalanceDB: table.SNRDB(from, to) - table.SNRDB(to, from)})
		}
	}
	if len(links) == 0 {
		return
	}
	slices.SortFunc(links, func(a, b oneWay) int {
		return cmp.Or(cmp.Compare(b.imbalanceDB, a.imbalanceDB), a.from-b.from, a.to-b.to)
	})
	f := &Finding{Kind: OneWay, Severity: Note, weight: bothered * c.share(min(len(links), len(c.Sites)))}
	for _, l := range links {
		f.Pairs = append(f.Pairs, [2]*model.Node{c.Node(l.from), c.Node(l.to)})
	}
	c.add(f)
}

// findSharedBytes looks for two relays with one last byte, of which one hears the other or both hear a third node (F-61).
func (c *checkup) findSharedBytes() {
	var byByte [256][]int
	var pairs [][2]*model.Node
	for b, site := range c.Table.Sites {
		if !c.Relays(b) {
			continue
		}
		last := site.Node.ID.LastByte()
		for _, a := range byByte[last] {
			if c.Works(b, a) || c.Works(a, b) || c.ShareSender(a, b) {
				pairs = append(pairs, [2]*model.Node{c.Node(a), site.Node})
			}
		}
		byByte[last] = append(byByte[last], b)
	}
	if len(pairs) == 0 {
		return
	}
	c.add(&Finding{Kind: SharedByte, Severity: Note, Pairs: pairs, weight: bothered * c.share(min(len(pairs), len(c.Sites)))})
}
