package remote

import (
	"context"
	"time"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

const (
	// tickEvery is how often a follower is given a turn, and a lost radio is looked for.
	tickEvery = time.Second
	// locateEvery is how often a radio is asked where it is. Its answers also show that the line is alive.
	locateEvery = 5 * time.Second
)

// Follower is told what a radio reports, all on one goroutine.
type Follower interface {
	format.Listener
	// Lost says that the connection has ended. Answered follows when it is back.
	Lost()
	// Tick comes about once a second. An error ends the following.
	Tick() error
}

// Follow listens to a radio until the context ends, and then returns nil. It fails if the radio does not
// answer at first, and afterwards connects again whenever the line breaks. It sends nothing on air.
func Follow(ctx context.Context, address string, patience time.Duration, follower Follower) error {
	f := &following{Follower: follower, patience: patience, ticks: time.NewTicker(tickEvery)}
	defer f.ticks.Stop()
	f.live.Listener = f
	for {
		radio, broken := open(ctx, address, patience)
		if broken == nil {
			broken = f.listen(ctx, radio)
			radio.hangUp()
		}
		switch {
		case f.failure != nil:
			return f.failure
		case ctx.Err() != nil && (f.everAnswered || !timedOut(ctx)):
			return nil
		case ctx.Err() != nil:
			return i18n.Errorf("the radio had not answered when the time was up")
		case !f.everAnswered:
			return broken
		case f.answered:
			f.answered = false
			follower.Lost()
		}
		select {
		case <-ctx.Done():
			return nil
		case <-f.ticks.C:
			if err := follower.Tick(); err != nil {
				return err
			}
		}
	}
}

func timedOut(ctx context.Context) bool {
	deadline, limited := ctx.Deadline()
	return limited && !time.Now().Before(deadline)
}

type following struct {
	Follower
	patience time.Duration
	ticks    *time.Ticker
	live     format.Live

	answered, everAnswered bool
	failure                error // of the follower
}

// Answered passes on only the first answer of a connection.
func (f *following) Answered(self model.NodeID) {
	if !f.answered {
		f.answered, f.everAnswered = true, true
		f.Follower.Answered(self)
	}
}

// listen returns why the connection ended.
func (f *following) listen(ctx context.Context, radio *line) error {
	f.live.Restart()
	radio.ask(format.Request())
	asked, heard := time.Now(), time.Now()
	for f.failure == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case piece, open := <-radio.pieces:
			if !open {
				return errHungUp
			}
			if f.live.Take(piece) {
				heard = time.Now()
			}
		case <-f.ticks.C:
			f.failure = f.Tick()
			// A new request would cut short a list of nodes that is still coming.
			listing := f.live.Listing && time.Since(heard) < askAgain
			switch {
			case time.Since(heard) > max(f.patience, 2*locateEvery) || !f.answered && time.Since(heard) > f.patience:
				return errSilent(f.patience)
			case !f.answered && time.Since(asked) > askAgain-tickEvery/2:
				asked = time.Now()
				radio.ask(format.Request())
			case f.answered && !listing && time.Since(asked) > locateEvery-tickEvery/2:
				asked = time.Now()
				radio.ask(format.SelfRequest())
			}
		}
	}
	return f.failure
}
