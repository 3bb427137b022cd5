package diagnose

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/plan/whatif"
	"meshplan/model/work"
)

// Shortfall is how far one sender's hop limit falls short.
type Shortfall struct {
	From, Farthest *model.Node
	Limit, Needed  int // its own, and what would reach the farthest
	Beyond         int // the nodes that a chain leads to, but not within the limit
}

// shortfalls leaves out the pairs whose chains are as long as they are only by a guess.
func (c *checkup) shortfalls(ctx context.Context) ([]Shortfall, error) {
	all := make([]Shortfall, len(c.Sites))
	err := work.Each(ctx, len(c.Sites), nil, func(from int) error {
		s := Shortfall{From: c.Node(from), Limit: c.Sites[from].HopLimit}
		for to, needed := range c.LimitsNeeded(from) {
			if needed == graph.Unreachable || needed <= s.Limit || whatif.Guessed(c.Sites[from]) || whatif.Guessed(c.Sites[to]) {
				continue
			}
			s.Beyond++
			if needed > s.Needed {
				s.Farthest, s.Needed = c.Node(to), needed
			}
		}
		all[from] = s
		return nil
	})
	all = slices.DeleteFunc(all, func(s Shortfall) bool { return s.Beyond == 0 })
	slices.SortStableFunc(all, func(a, b Shortfall) int { return cmp.Compare(b.Beyond, a.Beyond) })
	return all, err
}

// findShortfalls reports a risk, which becomes a problem if a higher limit is then confirmed to help.
func (c *checkup) findShortfalls(ctx context.Context) error {
	short, err := c.shortfalls(ctx)
	if err != nil || len(short) == 0 {
		return err
	}
	f := &Finding{Kind: BeyondLimit, Severity: Risk, Shortfalls: short}
	for _, s := range short {
		f.Nodes, f.Pairs = append(f.Nodes, s.From), append(f.Pairs, [2]*model.Node{s.From, s.Farthest})
		f.weight += c.share(s.Beyond) / float64(len(c.Sites)-1) / 2 // as in addFix
	}
	c.add(f)
	return nil
}
