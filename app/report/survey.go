package report

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// ErrNoSites refuses a report that would be empty.
var ErrNoSites = i18n.Errorf("a report needs a node that is switched on and has a position")

// survey is what a report picks out of a mesh. Sites are known by their index in the table.
type survey struct {
	table      *link.Table
	links      int   // that are usable
	solid      int   // of those
	neighbours []int // by site: its usable links

	// backbone joins everything that can be joined, by the strongest links, near misses included. No other
	// choice of links has a better weakest one between any two sites. It is sorted, the weakest first.
	backbone [][2]int
	groups   int // of sites that can get messages to each other

	sheets   []int
	profiles [][2]int
}

func newSurvey(ctx context.Context, table *link.Table, options Options) (*survey, error) {
	if len(table.Sites) == 0 {
		return nil, ErrNoSites
	}
	s := &survey{table: table, neighbours: make([]int, len(table.Sites))}
	for pair := range table.Pairs(0) {
		s.links++
		s.neighbours[s.index(pair.A)]++
		s.neighbours[s.index(pair.B)]++
		if pair.Grade() == link.Solid {
			s.solid++
		}
	}
	mesh, err := graph.New(ctx, table)
	if err != nil {
		return nil, err
	}
	s.groups = len(mesh.Groups)
	spanning, err := graph.Spanning(ctx, table, -link.ModelErrorDB)
	if err != nil {
		return nil, err
	}
	for _, edge := range spanning {
		s.backbone = append(s.backbone, [2]int{int(edge.A), int(edge.B)})
	}
	return s, s.choosePages(options)
}

func (s *survey) index(site *link.Site) int {
	i, _ := s.table.Index(site.Node.ID)
	return i
}

// visitable reports whether a sheet for a site is of use. Nobody can walk to a node that a feed places within
// kilometres, but whoever keeps a router knows where it is.
func visitable(site *link.Site) bool { return !site.Uncertain() || site.Node.Role.IsRouter() }

func (s *survey) choosePages(options Options) error {
	wanted := make([]bool, len(s.table.Sites))
	for _, id := range options.Sites {
		i, active := s.table.Index(id)
		if !active {
			return i18n.Errorf("%s is switched off, so it has no sheet", s.table.Scene.Node(id).Label())
		}
		wanted[i] = true
	}
	weight := make([]int, len(wanted)) // routers, then the sites with the most backbone links
	for i, site := range s.table.Sites {
		wanted[i] = wanted[i] || len(options.Sites) == 0 && visitable(site)
		if wanted[i] {
			s.sheets = append(s.sheets, i)
		}
		if site.Node.Role.IsRouter() {
			weight[i] = len(wanted)
		}
	}
	for _, ends := range s.backbone {
		weight[ends[0]]++
		weight[ends[1]]++
		if (wanted[ends[0]] || wanted[ends[1]]) && len(s.profiles) < options.Profiles {
			s.profiles = append(s.profiles, ends)
		}
	}
	slices.SortStableFunc(s.sheets, func(a, b int) int { return weight[b] - weight[a] })
	s.sheets = s.sheets[:min(len(s.sheets), options.Sheets)]
	slices.Sort(s.sheets)
	return nil
}

// neighboursOf returns a site's usable links with it as A, the strongest first. A site with none gets
// its nearest misses, which are where to try.
func (s *survey) neighboursOf(site int) []link.Pair {
	const misses, hopelessDB = 3, 200
	var pairs []link.Pair
	for other := range s.table.Sites {
		if other == site {
			continue
		}
		if pair := s.table.Pair(site, other); pair.Usable() || s.neighbours[site] == 0 && s.table.LossDB(site, other) < hopelessDB {
			pairs = append(pairs, pair)
		}
	}
	slices.SortStableFunc(pairs, func(a, b link.Pair) int { return cmp.Compare(b.Weaker().MarginDB, a.Weaker().MarginDB) })
	if s.neighbours[site] == 0 {
		return pairs[:min(len(pairs), misses)]
	}
	return pairs
}
