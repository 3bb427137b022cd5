package importer

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"meshplan/model"
)

// listServer serves whatever a function makes of each request, and counts them.
func listServer(t *testing.T, reply func(r *http.Request) string) (address string, requests *int) {
	requests = new(int)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		*requests++
		if body := reply(r); body != "" {
			_, _ = w.Write([]byte(body))
		} else {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func parameter(r *http.Request, key string, usual int) int {
	value, _ := strconv.Atoi(r.URL.Query().Get(key))
	return cmp.Or(value, usual)
}

func entries(from, to int, entry func(i int) string) string {
	var all []string
	for i := from; i < to; i++ {
		all = append(all, entry(i))
	}
	return "[" + strings.Join(all, ",") + "]"
}

func fetched(t *testing.T, address string) (p *Preview, notes string) {
	t.Helper()
	p = mustImport(t, model.NewScene(), Options{}, must(Loader{}.Load(t.Context(), address))...)
	return p, strings.Join(p.Notes, "\n")
}

// potato gives the newest rows up to and including "before", three to a second.
func potato(total int, entry func(i, at int) string) func(*http.Request) string {
	const newest = 1_764_000_000
	return func(r *http.Request) string {
		from := 3 * (newest - parameter(r, "before", newest))
		to := min(from+min(parameter(r, "limit", 200), 1000), total)
		return entries(from, to, func(i int) string { return entry(i, newest-i/3) })
	}
}

func potatoNode(i, at int) string {
	protocol := "meshtastic"
	if i%10 == 9 {
		protocol = "meshcore"
	}
	return fmt.Sprintf(`{"node_id":"!%08x","long_name":"n%d","role":"CLIENT","protocol":%q,"last_heard":%d}`, i+1, i, protocol, at)
}

func TestPotatoMeshArrivesWhole(t *testing.T) {
	for _, total := range []int{50, 200, 1000, 2350} {
		for _, query := range []string{"", "?limit=30", "?limit=1000"} {
			address, requests := listServer(t, potato(total, potatoNode))
			p, notes := fetched(t, address+"/api/nodes"+query)
			added, skipped := p.Count(Added), p.Count(Skipped)
			if added != total*9/10 || skipped != total/10 || strings.Contains(notes, "list") || *requests > 5 {
				t.Errorf("%d rows%s: %d added and %d skipped in %d requests\n%s", total, query, added, skipped, *requests, notes)
			}
		}
	}
	address, _ := listServer(t, potato(1500, func(i, at int) string {
		return fmt.Sprintf(`{"node_id":"!00000001","neighbor_id":"!%08x","snr":-3,"rx_time":%d}`, i+2, at)
	}))
	if p, _ := fetched(t, address+"/api/neighbors"); p.Measurements != 1500 {
		t.Errorf("%d of 1500 neighbour reports arrived", p.Measurements)
	}
}

const firstNumber = 1_000_000_000

func mallaNode(i int) string {
	return fmt.Sprintf(`{"node_id":%d,"long_name":"n%d","role":"CLIENT","last_packet_time":1764000000.5}`, firstNumber+i, i)
}

func malla(r *http.Request) string {
	if strings.HasSuffix(r.URL.Path, "/locations") {
		return `{"locations":[{"node_id":1000000239,"latitude":40.4,"longitude":-3.7}],"total_count":1}`
	}
	page := parameter(r, "page", 1)
	return fmt.Sprintf(`{"nodes":%s,"total_count":250,"page":%d,"per_page":100}`, entries(100*page-100, min(100*page, 250), mallaNode), page)
}

func TestMallaArrivesWholeAndPlaced(t *testing.T) {
	address, requests := listServer(t, malla)
	p, notes := fetched(t, address+"/api/nodes")
	if p.Count(Added) != 250 || len(p.Entries) != 250 || *requests != 4 || strings.Contains(notes, "list") {
		t.Errorf("%s in %d requests\n%s", p.Summary(), *requests, notes)
	}
	near(t, "the latitude", find(t, p.Scene, "n239").Position.Value.Lat(), 40.4, 1e-9)
}

func TestAnyReplyThatSaysThereIsMoreIsPagedOrSaysSo(t *testing.T) {
	elsewhere, strayed := listServer(t, malla)
	node := func(i int) string { return fmt.Sprintf(`{"nodeNum":%d,"longName":"n%d"}`, firstNumber+i, i) }
	tests := map[string]struct {
		reply func(r *http.Request) string
		added int
		note  string
	}{
		"offsets": {added: 25, reply: func(r *http.Request) string {
			from := parameter(r, "offset", 0)
			return fmt.Sprintf(`{"data":%s,"pagination":{"offset":%d,"total":25}}`, entries(from, min(from+10, 25), node), from)
		}},
		"links, and an empty last page": {added: 20, reply: func(r *http.Request) string {
			from := parameter(r, "cursor", 0)
			return fmt.Sprintf(`{"nodes":%s,"next":"?cursor=%d"}`, entries(from, min(from+10, 20), node), from+10)
		}},
		"a link to another server": {added: 10, note: "the server has more than these 10", reply: func(*http.Request) string {
			return fmt.Sprintf(`{"nodes":%s,"next":%q}`, entries(0, 10, node), elsewhere)
		}},
		"no way to ask": {added: 10, note: "10 of 40", reply: func(*http.Request) string {
			return fmt.Sprintf(`{"nodes":%s,"total":40}`, entries(0, 10, node))
		}},
		"the same page again": {added: 10, note: "10 of 40", reply: func(r *http.Request) string {
			return fmt.Sprintf(`{"nodes":%s,"total":40,"page":%d}`, entries(0, 10, node), parameter(r, "page", 1))
		}},
		"a page that fails": {added: 100, note: "HTTP 500", reply: func(r *http.Request) string {
			if r.URL.Query().Has("page") {
				return ""
			}
			return malla(r)
		}},
		"a server too old to page": {added: 900, note: "may be cut short", reply: func(r *http.Request) string {
			return entries(0, parameter(r, "limit", 200), func(i int) string { return potatoNode(i, 1_764_000_000-i) })
		}},
	}
	for name, test := range tests {
		address, requests := listServer(t, test.reply)
		p, notes := fetched(t, address+"/api/nodes")
		said := strings.Contains(notes, test.note) && strings.Contains(notes, " list") == (test.note != "")
		if p.Count(Added) != test.added || !said || *requests > 4 {
			t.Errorf("%s: %s in %d requests\n%s", name, p.Summary(), *requests, notes)
		}
	}
	if *strayed > 0 {
		t.Error("a server that the user did not name was asked")
	}
	saved := mustImport(t, model.NewScene(), Options{}, text(malla(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))))
	if !strings.Contains(strings.Join(saved.Notes, "\n"), "100 of 250") {
		t.Errorf("a saved first page passes as whole: %v", saved.Notes)
	}
}
