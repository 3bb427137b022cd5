//go:build linux

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"

	"meshplan/model/geo"
	"meshplan/storage/importer/feedtest"
)

// playCity starts from an empty scene, and fills it through the Saint Petersburg button from a loopback feed.
func (p player) playCity(only *regexp.Regexp) {
	const nodes = 400
	feed, paths := feedtest.City(geo.At(middle[0], middle[1]), nodes), http.NewServeMux()
	paths.HandleFunc("/api/nodes", func(w http.ResponseWriter, _ *http.Request) { must(w.Write(feed)) })
	server := httptest.NewServer(paths)
	defer server.Close()
	check(os.Setenv("MESHPLAN_SPB_URL", server.URL+"/api/nodes"))
	if only.MatchString("window city") { // each step needs those before it
		p.playActions(p.cityActions, regexp.MustCompile(""))
	}
}

func (p player) cityActions() []action {
	use := func(name string, steps ...step) action { return action{name, steps} }
	return []action{
		use("load the feed", p.menu("Load Saint Petersburg nodes from the internet")),
		use("switch on the live ones", p.menu("Switch on the nodes heard in the last day")),
		use("check against the real mesh", p.menu("Is the simulated mesh as busy as the real one?")),
		use("which routers do harm", p.menu("Which routers do harm?")),
	}
}
