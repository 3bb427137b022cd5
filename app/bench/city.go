//go:build linux

package main

import (
	"net/http"
	"net/http/httptest"
	"os"

	"meshplan/storage/importer/feedtest"
)

// playCity starts from an empty scene, and fills it through the Saint Petersburg button from a loopback feed.
// Each step needs those before it.
func (p player) playCity() {
	const nodes = 400
	feed, paths := feedtest.City(middle, nodes), http.NewServeMux()
	paths.HandleFunc("/api/nodes", func(w http.ResponseWriter, _ *http.Request) { must(w.Write(feed)) })
	server := httptest.NewServer(paths)
	defer server.Close()
	check(os.Setenv("MESHPLAN_SPB_URL", server.URL+"/api/nodes"))
	p.rest()
	for _, action := range []action{
		use("load the feed", p.menu("Load Saint Petersburg nodes from the internet")),
		use("switch on the live ones", p.menu("Switch on the nodes heard in the last day")),
		use("check against the real mesh", p.menu("Is the simulated mesh as busy as the real one?")),
		use("which routers do harm", p.menu("Which routers do harm?")),
	} {
		p.perform(action)
	}
}
