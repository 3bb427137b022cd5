// Package remote gets bytes from a server, and the node database from a radio.
package remote

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/importer/format"
)

// DefaultPatience is how long a server or a radio may stay silent.
const DefaultPatience = 20 * time.Second

// A whole transfer may take this many times as long, so that a trickle cannot last for ever.
const transferFactor = 30

// Fetch returns the reply to a GET. Its errors never repeat the address, which may hold a token.
func Fetch(ctx context.Context, address string, patience time.Duration, progress work.Progress) ([]byte, error) {
	timedOut := i18n.Errorf("timed out: the server was silent for %g s; check the connection, or import a saved reply", patience.Seconds())
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	ctx, stop := context.WithTimeoutCause(ctx, transferFactor*patience, i18n.Errorf("timed out: the server is too slow; save its reply in a browser and import the file"))
	defer stop()
	silence := time.AfterFunc(patience, func() { cancel(timedOut) })
	defer silence.Stop()

	data, err := get(ctx, address, func(done float64) {
		silence.Reset(patience)
		progress.Report(done)
	})
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return data, err
}

func get(ctx context.Context, address string, heard func(done float64)) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return nil, i18n.Errorf("the address is not valid")
	}
	request.Header.Set("User-Agent", "Meshplan")
	request.Header.Set("Accept", "application/json, */*")
	reply, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, i18n.Errorf("the server could not be reached (%v); check the connection, or import a saved reply", failure.Err)
	} else if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, refusal(reply)
	}
	if reply.ContentLength > format.MaxBytes {
		return nil, format.ErrTooLarge
	}
	data, err := ReadAll(&watched{Reader: reply.Body, size: reply.ContentLength, heard: heard})
	if err != nil && !errors.Is(err, format.ErrTooLarge) {
		return nil, i18n.Errorf("the reply was cut short: %v", err)
	}
	return data, err
}

// ReadAll reads to the end, and gives up as soon as it has passed the limit on size.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, format.MaxBytes+1))
	if len(data) > format.MaxBytes {
		return nil, format.ErrTooLarge
	}
	return data, err
}

// watched reports each piece of a reply, with the share done if the size is known.
type watched struct {
	io.Reader
	size, done int64
	heard      func(done float64)
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.done += int64(n)
	if w.size > 0 {
		w.heard(float64(w.done) / float64(w.size))
	} else {
		w.heard(0)
	}
	return n, err
}

func refusal(reply *http.Response) error {
	switch code := reply.StatusCode; {
	case code == http.StatusUpgradeRequired:
		return tooOld(reply)
	case code == http.StatusNotFound:
		return i18n.Errorf("the server has nothing at this address (HTTP 404)")
	case code == http.StatusTooManyRequests || code >= http.StatusInternalServerError:
		return i18n.Errorf("the server is busy or broken (HTTP %d); try again later", code)
	default:
		return i18n.Errorf("the server refused the request (HTTP %d); save the list in a browser, and import the file", code)
	}
}

// tooOld passes on what the server has to say about that.
func tooOld(reply *http.Response) error {
	const maxBodyBytes, maxMessageRunes = 4096, 200
	body, _ := io.ReadAll(io.LimitReader(reply.Body, maxBodyBytes)) // the status says enough without it
	words := strings.FieldsFunc(gjson.GetBytes(body, "message").Str, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	message := []rune(strings.Join(words, " "))
	refused := i18n.Errorf("the server refuses this program as too old (HTTP 426); update Meshplan, or import a saved reply")
	if len(message) == 0 {
		return refused
	}
	return i18n.Errorf("%v. The server says: %s", refused, string(message[:min(len(message), maxMessageRunes)]))
}
