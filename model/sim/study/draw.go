package study

// Where a feed leaves heights and positions unknown, each run has a mesh of its own, which package guess
// draws. The placed nodes keep their places in it, and the stand-ins for unplaced ones follow them.

import (
	"context"
	"sync"

	"meshplan/model/guess"
	"meshplan/model/link"
	"meshplan/model/sim/dice"
)

// Paths keeps the links of drawn meshes for later studies of the same runs. Tracing them is most of a
// run's time, and few changes to a scene move them. It never changes a result. The zero value is ready.
type Paths struct {
	mutex sync.Mutex
	byRun map[dice.Stream]*link.Table
	bytes int
}

func (p *Paths) earlier(run dice.Stream) *link.Table {
	if p == nil {
		return nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.byRun[run]
}

// keep holds the first table of a run, which is the baseline's, as long as there is room.
func (p *Paths) keep(run dice.Stream, table *link.Table) {
	const mostBytes, bytesPerPair, bytesPerSite = 96 << 20, 5, 2000
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	sites := len(table.Sites)
	bytes := sites*sites/2*bytesPerPair + sites*bytesPerSite
	if p.byRun[run] != nil || p.bytes+bytes > mostBytes {
		return
	}
	if p.byRun == nil {
		p.byRun = map[dice.Stream]*link.Table{}
	}
	p.byRun[run] = table
	p.bytes += bytes
}

// inRun returns the study as one run has it. That is the study itself, unless the scene has guesses.
func (s *study) inRun(ctx context.Context, run dice.Stream) (*study, error) {
	if !s.draws {
		return s, nil
	}
	known := s.network.Table
	earlier := s.Paths.earlier(run)
	if earlier == nil {
		earlier = known
	}
	table, err := link.BuildWhole(ctx, guess.Draw(known.Scene, run), known.Ground, earlier, nil)
	if err != nil {
		return nil, err
	}
	s.Paths.keep(run, table)
	network, err := s.network.Over(ctx, table)
	if err != nil {
		return nil, err
	}
	drawn := &study{Options: s.Options, network: network}
	return drawn, drawn.prepare()
}
