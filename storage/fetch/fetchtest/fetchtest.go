// Package fetchtest serves files by HTTP range on the loopback interface, well or badly.
package fetchtest

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Server serves files by their names.
type Server struct {
	URL      string
	Requests atomic.Int64

	files  sync.Map // name to content
	before atomic.Pointer[Hook]
}

// Hook sees a request and its number, from 1, and reports whether it has dealt with it.
type Hook func(w http.ResponseWriter, r *http.Request, number int64) (done bool)

// Serve starts a server that lasts as long as the test.
func Serve(tb testing.TB) *Server {
	var s Server
	server := httptest.NewServer(&s)
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return &s
}

// Put adds or replaces a file, and returns its address.
func (s *Server) Put(name string, content []byte) string {
	s.files.Store(name, content)
	return s.URL + "/" + name
}

// Before sets the hook, or with nil removes it.
func (s *Server) Before(hook Hook) { s.before.Store(&hook) }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	number := s.Requests.Add(1)
	if hook := s.before.Load(); hook != nil && *hook != nil && (*hook)(w, r, number) {
		return
	}
	stored, found := s.files.Load(path.Base(r.URL.Path))
	if !found {
		http.NotFound(w, r)
		return
	}
	content := stored.([]byte)
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE(content)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// IgnoreRanges makes a server send every file whole.
func IgnoreRanges(_ http.ResponseWriter, r *http.Request, _ int64) bool {
	r.Header.Del("Range")
	return false
}

// StallFrom makes a server fall silent from some request on.
func StallFrom(first int64) Hook {
	return func(_ http.ResponseWriter, r *http.Request, number int64) bool {
		if number >= first {
			<-r.Context().Done()
		}
		return number >= first
	}
}

// variables are the environment variables that name servers, and the path that each needs after a host.
var variables = map[string]string{
	"MESHPLAN_TERRAIN_URL": "/{z}/{x}/{y}.png", "MESHPLAN_BASEMAP_URL": "/{z}/{x}/{y}.png",
	"MESHPLAN_MAP_URL": "/map.pmtiles", "MESHPLAN_COVER_URL": "/cover", "MESHPLAN_SPB_URL": "/api/nodes",
}

// empty has no files, and lasts as long as the process.
var empty = sync.OnceValue(func() string { return httptest.NewServer(new(Server)).URL })

// Offline returns the environment that points every address at a loopback server with no files.
func Offline() map[string]string {
	environment := map[string]string{}
	for name, path := range variables {
		environment[name] = empty() + path
	}
	return environment
}

// StayOffline keeps a test from any public server. An address that the test has given to a loopback
// server of its own stays.
func StayOffline(tb testing.TB) {
	for name, address := range Offline() {
		if !strings.HasPrefix(os.Getenv(name), "http://127.0.0.1:") {
			tb.Setenv(name, address)
		}
	}
}
