package scenefile

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"meshplan/model/work"
)

// rowSource calls visit with each row in turn, and may reuse the slice.
type rowSource func(visit func(row []cell) error) error

// relay hands rows of a width from a source to visit, in order, with each of the two on a core of its
// own. SQLite and the checking of values take about as long as each other.
func relay(width int, source rowSource, visit func(row []cell) error) error {
	const batchRows, queued = 32, 2
	batches := make(chan []cell, queued)
	group, ctx := errgroup.WithContext(context.Background())
	produce := func() error {
		defer close(batches)
		var batch []cell
		var ring [queued + 2][]cell // those in the queue, the one being visited and the one being filled
		sent := 0
		send := func() error {
			select {
			case batches <- batch:
				ring[sent%len(ring)], sent = batch, sent+1
				batch = ring[sent%len(ring)][:0]
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if err := source(func(row []cell) error {
			if batch = append(batch, row...); len(batch) < batchRows*width {
				return nil
			}
			return send()
		}); err != nil {
			return err
		}
		return send()
	}
	consume := func() error {
		for batch := range batches {
			for row := range slices.Chunk(batch, width) {
				if err := visit(row); err != nil {
					return err
				}
			}
		}
		return nil
	}
	group.Go(func() error { return work.Guard(produce) })
	group.Go(func() error { return work.Guard(consume) })
	return group.Wait()
}
