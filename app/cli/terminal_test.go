//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"meshplan/app/answer"
)

func TestATerminalShowsProgressAndCtrlCCancels(t *testing.T) {
	newShell(t)
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer screen.Close()
	addTestCommand(t, func(s *session) error {
		s.progress("Thinking").Report(0.5)
		select {
		case <-s.ctx.Done():
		case <-time.After(time.Minute):
		}
		return s.ctx.Err()
	})
	status := make(chan int, 1)
	go func() {
		defer terminal.Close()
		status <- Run(t.Context(), []string{"trial"}, io.Discard, terminal, nil)
	}()

	shown := bufio.NewReader(screen)
	bar, _ := shown.ReadString('%')
	for strings.HasSuffix(bar, " 0%") { // on a busy machine the bar may be drawn before the first report
		bar, _ = shown.ReadString('%')
	}
	if !strings.Contains(bar, "Thinking") || !strings.HasSuffix(bar, "50%") {
		t.Fatalf("the terminal shows %q", bar)
	}
	if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if rest, _ := shown.ReadString('\n'); !strings.HasSuffix(rest, "\rmeshplan: cancelled\r\n") || <-status != exitInterrupted {
		t.Errorf("the terminal shows %q", rest)
	}
}

func TestATerminalShowsEachFindingOnceAsItComes(t *testing.T) {
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer screen.Close()
	defer terminal.Close()
	s, shown := &session{stderr: terminal}, bufio.NewReader(screen)
	s.progress("Thinking")
	defer s.endProgress()
	all := []string{"an island", "a weak point", "a crowd"}
	for i, newest := range all {
		s.showInterim(func() *answer.Answer { return &answer.Answer{Summary: []string{"So far"}, Found: all[:i+1]} })
		if line, _ := shown.ReadString('\n'); !strings.HasSuffix(line, newest+"\r\n") {
			t.Fatalf("the terminal shows %q, want %q", line, newest)
		}
	}
}

func TestAPipeShowsNoProgress(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	defer writer.Close()
	if (&session{stderr: writer}).progress("Thinking") != nil {
		t.Error("a bar was started")
	}
}
