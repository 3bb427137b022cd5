package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/work"
)

const (
	progressSteps = 1000
	progressDelay = 300 * time.Millisecond // quick work shows no bar
)

// progressBar draws on a timer, so that reporting costs the workers one atomic store.
type progressBar struct {
	step    atomic.Int64
	title   atomic.Pointer[string]
	found   atomic.Pointer[[]string] // lines to print above it, each once
	stop    chan struct{}
	drawing sync.WaitGroup
}

// progress shows a bar on standard error, if that is a terminal, until the next bar or any output.
func (s *session) progress(title string) work.Progress {
	s.endProgress()
	if !isTerminal(s.stderr) {
		return nil
	}
	bar := &progressBar{stop: make(chan struct{})}
	bar.title.Store(&title)
	bar.found.Store(new([]string))
	bar.drawing.Go(func() { bar.draw(s.stderr) })
	s.bar = bar
	return func(done float64) { bar.step.Store(int64(done * progressSteps)) }
}

// showInterim puts what a provisional answer has found above the bar, and the start of its headline beside
// the bar, which must keep to one line.
func (s *session) showInterim(describe question.Describe) {
	const room = 46
	if s.bar == nil {
		return
	}
	a := describe()
	s.bar.found.Store(&a.Found)
	headline := a.Summary[0]
	if letters := []rune(headline); len(letters) > room {
		headline = string(letters[:room-1]) + "…"
	}
	s.bar.title.Store(&headline)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (b *progressBar) draw(terminal io.Writer) {
	title := b.title.Load()
	drawn := progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(terminal), progressbar.OptionSetWidth(24),
		progressbar.OptionSetDescription(model.OneLine(*title)), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	printed := map[string]bool{}
	// A bar that cannot be drawn is no reason to stop the work.
	for wait := progressDelay; ; wait = 100 * time.Millisecond {
		select {
		case <-b.stop:
			_ = drawn.Clear()
			return
		case <-time.After(wait):
			for _, line := range *b.found.Load() {
				if !printed[line] {
					printed[line] = true
					_ = drawn.Clear()
					fmt.Fprintln(terminal, model.OneLine(line))
					_ = drawn.RenderBlank()
				}
			}
			_ = drawn.Set64(max(0, min(b.step.Load(), progressSteps-1)))
			if latest := b.title.Load(); latest != title {
				title = latest
				drawn.Describe(model.OneLine(*title))
			}
		}
	}
}

func (s *session) endProgress() {
	if s.bar != nil {
		close(s.bar.stop)
		s.bar.drawing.Wait()
		s.bar = nil
	}
}
