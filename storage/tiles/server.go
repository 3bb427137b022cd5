package tiles

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
)

// UserAgent names the program to tile servers, as their terms ask.
const UserAgent = "Meshplan/1 (desktop planner for Meshtastic networks)"

// Server is a web server of tiles. Make one with NewServer; its fields may then be adjusted.
type Server struct {
	Tries      uint          // for each tile
	FirstRetry time.Duration // the wait doubles after each failure
	Timeout    time.Duration // for each try

	address string
	host    string // all that messages show of the address, which may hold a key
}

// NewServer checks an address such as https://example.org/{z}/{x}/{y}.png. It may also use {s} for
// a subdomain and {-y} for rows that count from the south. Nothing is sent yet.
func NewServer(address string) (*Server, error) {
	s := &Server{Tries: 5, FirstRetry: 400 * time.Millisecond, Timeout: 30 * time.Second, address: strings.TrimSpace(address)}
	parsed, err := url.Parse(s.url(maptile.Tile{}))
	if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return nil, i18n.Errorf("a tile address must begin with http:// or https:// and a host name")
	}
	has := func(field string) bool { return strings.Contains(s.address, field) }
	if !has("{z}") || !has("{x}") || (!has("{y}") && !has("{-y}")) {
		return nil, i18n.Errorf("a tile address must contain {z}, {x} and {y}, as in https://example.org/{z}/{x}/{y}.png")
	}
	s.host = parsed.Host
	return s, nil
}

// Host is the server's name, and its port if it has one.
func (s *Server) Host() string { return s.host }

// IsOpenStreetMap reports whether the server is one of those whose terms forbid bulk downloads.
func (s *Server) IsOpenStreetMap() bool {
	name := "." + strings.ToLower((&url.URL{Host: s.host}).Hostname())
	return strings.HasSuffix(name, ".openstreetmap.org") || strings.HasSuffix(name, ".osm.org")
}

func (s *Server) url(tile maptile.Tile) string {
	number := func(n uint32) string { return strconv.FormatUint(uint64(n), 10) }
	return strings.NewReplacer("{z}", number(uint32(tile.Z)), "{x}", number(tile.X), "{y}", number(tile.Y),
		"{-y}", number(1<<tile.Z-1-tile.Y), "{s}", "a", "{r}", "").Replace(s.address)
}

// Fetch returns a tile's bytes, which the caller must still decode, or ErrNoTile. Failures that
// may pass are tried again; a refusal is not.
func (s *Server) Fetch(ctx context.Context, tile maptile.Tile) ([]byte, error) {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier = s.FirstRetry, 2
	var failure error // kept aside, as Retry would report a Retry-After in its own words
	data, err := backoff.Retry(ctx, func() ([]byte, error) {
		data, again, err := s.try(ctx, tile)
		if failure = err; err == nil {
			return data, nil
		}
		return nil, again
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

// What a failed try tells Retry.
var (
	errTryAgain = errors.New("try again")
	errGiveUp   = backoff.Permanent(errors.New("give up"))
)

func (s *Server) try(ctx context.Context, tile maptile.Tile) (data []byte, again, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url(tile), http.NoBody)
	if err != nil {
		return nil, errGiveUp, s.unreachable(err)
	}
	request.Header.Set("User-Agent", UserAgent)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, errTryAgain, s.unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		again, err = s.judge(response)
		return nil, again, err
	}
	switch data, err = readAtMost(response.Body, maxTileBytes); {
	case errors.Is(err, errTooLarge):
		return nil, errGiveUp, s.Blame(err)
	case err != nil:
		return nil, errTryAgain, s.unreachable(err)
	default:
		return data, nil, nil
	}
}

// judge explains an answer that is not a tile, whatever its body holds.
func (s *Server) judge(response *http.Response) (again, err error) {
	code := response.StatusCode
	status := strings.TrimSpace(strconv.Itoa(code) + " " + http.StatusText(code))
	switch {
	case code == http.StatusNotFound || code == http.StatusNoContent:
		return errGiveUp, ErrNoTile
	case code == http.StatusTooManyRequests || code == http.StatusRequestTimeout || code >= http.StatusInternalServerError:
		again = errTryAgain
		if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil {
			again = backoff.RetryAfter(int(seconds))
		}
		return again, i18n.Errorf("the tile server %s is busy or broken (HTTP %s); try again later", s.host, status)
	default:
		return errGiveUp, i18n.Errorf("the tile server %s refused the request (HTTP %s)", s.host, status)
	}
}

func (s *Server) unreachable(cause error) error {
	if errors.Is(cause, context.DeadlineExceeded) {
		return i18n.Errorf("the tile server %s took too long to answer", s.host)
	}
	if withAddress, ok := errors.AsType[*url.Error](cause); ok {
		cause = withAddress.Err
	}
	return i18n.Errorf("the connection to the tile server %s failed: %v", s.host, cause)
}

// Blame says that what the server sent is of no use.
func (s *Server) Blame(cause error) error {
	return i18n.Errorf("the answer of the tile server %s cannot be used: %v", s.host, cause)
}
