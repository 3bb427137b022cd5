// Package fetch gets bytes from web servers: a small file whole, or chosen parts of a large one.
// Failures that may pass are tried again, and messages name only a server's host, since the rest of
// an address may hold a key.
package fetch

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"meshplan/model/i18n"
)

// UserAgent names the program to servers, as their terms ask.
const UserAgent = "Meshplan/1 (desktop planner for Meshtastic networks)"

// Connections is how many requests a download makes of one server at a time.
const Connections = 4

const maxBodyBytes = 16 << 20

// Answers that a caller may expect.
var (
	ErrNotFound    = i18n.Errorf("the server has no such file (HTTP 404)")
	ErrNotModified = i18n.Errorf("the file on the server has not changed")
	ErrChanged     = i18n.Errorf("the file on the server keeps changing during the download; try again later")
)

// Patience is how long a server is waited for.
type Patience struct {
	Tries      uint          // for each request
	FirstRetry time.Duration // the wait doubles after each failure
	Timeout    time.Duration // of silence, so that a slow line still gets there
}

// UsualPatience gives up on a silent server after half a minute.
var UsualPatience = Patience{Tries: 5, FirstRetry: 400 * time.Millisecond, Timeout: 15 * time.Second}

// Server is a web server.
type Server struct {
	Patience
	host string
}

// NewServer checks an address. Nothing is sent yet.
func NewServer(address string) (Server, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return Server{}, i18n.Errorf("an address must begin with http:// or https:// and a host name")
	}
	return Server{Patience: UsualPatience, host: parsed.Host}, nil
}

// Host is the server's name, and its port if it has one.
func (s Server) Host() string { return s.host }

// Blame says that what the server sent is of no use.
func (s Server) Blame(cause error) error {
	return i18n.Errorf("the answer of the server %s cannot be used: %v", s.host, cause)
}

// Unreachable is a failure of the connection, which asking for something else would not mend.
type Unreachable struct {
	error
	silent bool
}

func (u Unreachable) Unwrap() error { return u.error }

// Get returns a file of up to 16 MB. The header may make the request conditional.
func (s Server) Get(ctx context.Context, address string, header http.Header) ([]byte, error) {
	return s.get(ctx, request{address: address, header: header})
}

type request struct {
	address string
	header  http.Header
	accept  func(*http.Response) error // judges a successful answer before its body is read; may be nil
}

// What a failed try tells Retry.
var (
	errTryAgain = errors.New("try again")
	errGiveUp   = backoff.Permanent(errors.New("give up"))
)

func (s Server) get(ctx context.Context, r request) ([]byte, error) {
	const mostSilences = 2
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier = s.FirstRetry, 2
	var failure error // kept aside, as Retry would report a Retry-After in its own words
	silences := 0
	data, err := backoff.Retry(ctx, func() ([]byte, error) {
		data, again, err := s.try(ctx, r)
		failure = err
		if lost, ok := errors.AsType[Unreachable](err); ok && lost.silent {
			silences++
		}
		if silences == mostSilences {
			again = errGiveUp
		}
		return data, again
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(s.Tries), backoff.WithMaxElapsedTime(2*time.Minute))
	switch {
	case err == nil:
		return data, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	default:
		return nil, failure
	}
}

func (s Server) try(ctx context.Context, r request) (data []byte, again, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(s.Timeout, cancel)
	defer watchdog.Stop()

	asked, err := http.NewRequestWithContext(ctx, http.MethodGet, r.address, http.NoBody)
	if err != nil {
		return nil, errGiveUp, s.unreachable(ctx, err)
	}
	maps.Copy(asked.Header, r.header)
	asked.Header.Set("User-Agent", UserAgent)
	response, err := http.DefaultClient.Do(asked)
	if err != nil {
		return nil, errTryAgain, s.unreachable(ctx, err)
	}
	defer response.Body.Close()
	if again, err := s.judge(response); err != nil {
		return nil, again, err
	}
	if r.accept != nil {
		if err := r.accept(response); err != nil {
			return nil, errGiveUp, err
		}
	}
	body := watched{from: response.Body, alive: func() { watchdog.Reset(s.Timeout) }}
	data, err = io.ReadAll(io.LimitReader(body, maxBodyBytes+1))
	switch {
	case err != nil:
		return nil, errTryAgain, s.unreachable(ctx, err)
	case len(data) > maxBodyBytes:
		return nil, errGiveUp, s.Blame(i18n.Errorf("it is larger than 16 MB"))
	default:
		return data, nil, nil
	}
}

// watched tells of every read that returns.
type watched struct {
	from  io.Reader
	alive func()
}

func (w watched) Read(buffer []byte) (int, error) {
	defer w.alive()
	return w.from.Read(buffer)
}

// judge explains an answer that is not the file, whatever its body holds.
func (s Server) judge(response *http.Response) (again, err error) {
	code := response.StatusCode
	switch {
	case code == http.StatusOK || code == http.StatusPartialContent:
		return nil, nil
	case code == http.StatusNotFound || code == http.StatusNoContent:
		return errGiveUp, ErrNotFound
	case code == http.StatusNotModified:
		return errGiveUp, ErrNotModified
	case code == http.StatusPreconditionFailed || code == http.StatusRequestedRangeNotSatisfiable:
		return errGiveUp, ErrChanged
	case code == http.StatusTooManyRequests || code == http.StatusRequestTimeout || code >= http.StatusInternalServerError:
		again = errTryAgain
		if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil {
			again = backoff.RetryAfter(int(seconds))
		}
		return again, i18n.Errorf("the server %s is busy or broken (HTTP %d); try again later", s.host, code)
	default:
		return errGiveUp, i18n.Errorf("the server %s refused the request (HTTP %d)", s.host, code)
	}
}

func (s Server) unreachable(try context.Context, cause error) error {
	if try.Err() != nil {
		return Unreachable{error: i18n.Errorf("the server %s took too long to answer", s.host), silent: true}
	}
	if withAddress, ok := errors.AsType[*url.Error](cause); ok {
		cause = withAddress.Err
	}
	return Unreachable{error: i18n.Errorf("the connection to the server %s failed: %v", s.host, cause)}
}
