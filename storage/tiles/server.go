package tiles

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/storage/fetch"
)

// Server is a web server of tiles. Make one with NewServer; its patience may then be adjusted.
type Server struct {
	fetch.Server
	address string
}

// NewServer checks an address such as https://example.org/{z}/{x}/{y}.png. It may also use {s} for
// a subdomain and {-y} for rows that count from the south. Nothing is sent yet.
func NewServer(address string) (s *Server, err error) {
	s = &Server{address: strings.TrimSpace(address)}
	s.Server, err = fetch.NewServer(s.url(maptile.Tile{}))
	if err != nil {
		return nil, err
	}
	has := func(field string) bool { return strings.Contains(s.address, field) }
	if !has("{z}") || !has("{x}") || (!has("{y}") && !has("{-y}")) {
		return nil, i18n.Errorf("a tile address must contain {z}, {x} and {y}, as in https://example.org/{z}/{x}/{y}.png")
	}
	return s, nil
}

// IsOpenStreetMap reports whether the server is one of those whose terms forbid bulk downloads.
func (s *Server) IsOpenStreetMap() bool {
	name := "." + strings.ToLower((&url.URL{Host: s.Host()}).Hostname())
	return strings.HasSuffix(name, ".openstreetmap.org") || strings.HasSuffix(name, ".osm.org")
}

func (s *Server) url(tile maptile.Tile) string {
	number := func(n uint32) string { return strconv.FormatUint(uint64(n), 10) }
	return strings.NewReplacer("{z}", number(uint32(tile.Z)), "{x}", number(tile.X), "{y}", number(tile.Y),
		"{-y}", number(1<<tile.Z-1-tile.Y), "{s}", "a", "{r}", "").Replace(s.address)
}

// Fetch returns a tile's bytes, which the caller must still decode, or ErrNoTile.
func (s *Server) Fetch(ctx context.Context, tile maptile.Tile) ([]byte, error) {
	return s.Renew(ctx, tile, time.Time{})
}

// Renew is Fetch for a tile that was fetched at some time. If that copy is still the server's, it
// returns fetch.ErrNotModified.
func (s *Server) Renew(ctx context.Context, tile maptile.Tile, fetched time.Time) ([]byte, error) {
	header := http.Header{}
	if !fetched.IsZero() {
		header.Set("If-Modified-Since", fetched.UTC().Format(http.TimeFormat))
	}
	data, err := s.Get(ctx, s.url(tile), header)
	if errors.Is(err, fetch.ErrNotFound) {
		return nil, ErrNoTile
	}
	return data, err
}
