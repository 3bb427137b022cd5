// Package nearby finds the best place for a node near where it is.
package nearby

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// How far a node may be moved.
const (
	DefaultRadiusM = 300
	MinRadiusM     = 10
	MaxRadiusM     = 5000
)

// Request asks for the best place for a node near where it is.
type Request struct {
	Node *model.Node
	// Peers are the nodes whose weakest link should be as strong as it can. With none, the node should
	// have as many dependable links as it can, and lose none that it has.
	Peers   []*model.Node
	RadiusM float64
	// Widen lets a node that must leave a no-go area go further, if there is nowhere for it within the radius.
	Widen    bool
	Anywhere bool // ignore the scene's permitted and no-go areas
}

// Spot is the best place for a node near where it is.
type Spot struct {
	Request  Request    // with the radius that was searched
	From, To *link.Site // the same if no move is worthwhile
	Best     *link.Site // whether or not it is worth the move
	GainDB   float64    // at the best place, on the weakest link with named peers or else as if all gained alike
	Worth    Worth
	NoGo     model.Opt[int] // the index of the area that the node stands in and must leave
	// Footing is To, examined. Its margin is that of the weakest link with named peers, or else of the strongest link.
	Footing siting.Candidate

	Peers    []*link.Site
	Links    []siting.Change
	Lost     []siting.Change // working links with other nodes than the peers, which the move breaks
	SummitDB float64         // the most that a link would lose if the new place had the surroundings of the old
	Heat     *siting.Heat    // of the gain
	Limit    siting.Limit
}

// Find looks for the best place for a node within a radius.
func Find(ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request, progress work.Progress) (*Spot, error) {
	s, now, err := newSpot(ctx, scene, ground, r)
	if err != nil {
		return nil, err
	}
	land := siting.NewLand(scene, ground, r.Anywhere)
	s.Limit = land.Limit()
	s.NoGo.Value, s.NoGo.Set = land.NoGo.At(s.From.At)
	search := &siting.Search{Land: land, Site: s.From, Rate: s.rate(), WantedDB: link.SolidDB}
	disc, best, err := s.search(ctx, search, progress)
	if err != nil {
		return nil, err
	}
	s.judge(best)
	if s.Worth == TooSmall { // no steady place is worth the move, so there is no choice but one on an edge
		search.Daring = true
		daring, err := disc.Best(ctx, search, nil)
		if err != nil {
			return nil, err
		}
		if nowScore := search.Rate(new(link.Tracer), s.From).Score; daring[0].Near.Score >= nowScore+siting.WorthMovingDB {
			best = daring[0]
			s.judge(best)
		}
	}
	s.Footing = best
	if s.Worth == Worthwhile || s.Worth == Required {
		s.To = s.Best
	} else {
		s.Footing = siting.Examine(new(link.Tracer), s.From, search.Rate)
	}
	s.describe(now, disc.gains(search))
	return s, nil
}

// newSpot also returns the node's links as they are.
func newSpot(ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request) (*Spot, []siting.Leg, error) {
	if !(r.RadiusM >= MinRadiusM && r.RadiusM <= MaxRadiusM) {
		return nil, nil, i18n.Errorf("the radius must be from %s to %s", i18n.Distance(MinRadiusM), i18n.Distance(MaxRadiusM))
	}
	site, peers, err := siting.WithPeers(scene, ground, r.Node, r.Peers)
	if err != nil {
		return nil, nil, err
	}
	if err := siting.CheckTerrain(site); err != nil {
		return nil, nil, err
	}
	for _, peer := range peers {
		if siting.NewLeg(site, peer).Terrain != link.Complete {
			return nil, nil, siting.TerrainMissing(site.Node, peer.Node)
		}
	}
	now, err := siting.Neighbours(ctx, site)
	if err != nil {
		return nil, nil, err
	}
	if len(peers) == 0 { // every node that is not hopeless counts, and of few nodes all do
		inPlay := sort.Search(len(now), func(i int) bool { return now[i].MarginDB < -link.ModelErrorDB })
		peers = siting.FarEnds(siting.First(max(inPlay, mostSearchedBy), now))
	}
	if len(peers) == 0 {
		return nil, nil, siting.NoNeighbour(r.Node)
	}
	return &Spot{Request: r, From: site, To: site, Peers: peers}, now, nil
}

// search returns the disc that was searched, and the best place in it.
func (s *Spot) search(ctx context.Context, search *siting.Search, progress work.Progress) (*Disc, siting.Candidate, error) {
	const links, mostPlaces = 80_000, 12_000 // for the map; the climbs add a few thousand links for each peer
	places := min(links/min(len(s.Peers), mostSearchedBy), mostPlaces)
	for {
		disc, err := TryDisc(ctx, search, s.Request.RadiusM, places, progress.Part(0, 0.5))
		if err != nil {
			return nil, siting.Candidate{}, err
		}
		best, err := disc.Best(ctx, search, progress.Part(0.5, 1))
		switch {
		case err != nil:
			return nil, siting.Candidate{}, err
		case len(best) > 0:
			return disc, best[0], nil
		case !s.NoGo.Set || !s.Request.Widen || s.Request.RadiusM == MaxRadiusM:
			return nil, siting.Candidate{}, i18n.Errorf("there is nowhere to move %s within %s: all of it is water, or ruled out by the scene's areas",
				s.From.Node.Label(), i18n.Distance(s.Request.RadiusM))
		}
		s.Request.RadiusM = min(2*s.Request.RadiusM, MaxRadiusM)
	}
}

// Named reports whether the user said which links matter.
func (s *Spot) Named() bool { return len(s.Request.Peers) > 0 }

// mostSearchedBy is the most links by which each place is rated. A node with more is searched by an even sample of
// them, and the place that is found is then judged by them all.
const mostSearchedBy = siting.MaxPeers

// rate rates a place by the weakest link with named peers, or else by the gain that, on every link alike, would
// make as many of them work.
func (s *Spot) rate() siting.Rate {
	if s.Named() {
		return siting.WithAll(s.Peers...)
	}
	sample, keptDB := s.Peers, 0.0
	if len(s.Peers) > mostSearchedBy {
		sample, keptDB = nil, link.SolidDB // among so many, any move loses some marginal link
		for i := range mostSearchedBy {
			sample = append(sample, s.Peers[i*len(s.Peers)/mostSearchedBy])
		}
	}
	now := siting.Changes(s.From, s.From, sample)
	scale := siting.NewGainScale(now)
	return func(t *link.Tracer, trial *link.Site) siting.Rating {
		var all siting.Odds
		rating := siting.Rating{MarginDB: siting.Unjudged}
		for _, c := range now {
			legDB := siting.MarginDB(t, trial, c.B)
			all.Add(legDB)
			rating.MarginDB = max(rating.MarginDB, legDB)
			if legDB < 0 && c.BeforeDB >= keptDB {
				rating.Breaks++
			}
		}
		rating.Score = scale.GainDB(all)
		return rating
	}
}

func (s *Spot) judge(best siting.Candidate) {
	s.Best = best.Site
	links := siting.Changes(s.From, s.Best, s.Peers)
	if s.Named() {
		beforeDB, afterDB := siting.Weakest(links)
		s.GainDB = afterDB - beforeDB
	} else {
		s.GainDB = siting.OverallGainDB(links)
	}
	switch {
	case s.NoGo.Set:
		s.Worth = Required
	case best.Here.Breaks > 0:
		s.Worth, s.GainDB = TooSmall, 0
	default:
		s.Worth = judgeMove(s.GainDB, links, s.Named())
	}
}

// describe works out what the move, if there is one, does to each link.
func (s *Spot) describe(now []siting.Leg, gains *siting.Heat) {
	s.Heat = gains
	s.Links = siting.Changes(s.From, s.To, s.Peers)
	s.Lost = siting.Bystanders(now, s.To, s.Peers)
	if !s.Named() {
		s.Links = notable(s.Links)
	}
	if s.To.Surroundings.Cleared <= s.From.Surroundings.Cleared {
		return
	}
	cluttered := *s.To
	cluttered.Surroundings = s.From.Surroundings
	for _, c := range s.Links {
		s.SummitDB = max(s.SummitDB, c.MarginDB-siting.NewLeg(&cluttered, c.B).MarginDB)
	}
}

// notable sorts links from the strongest down, and drops those that are hopeless both before and
// after, but never the last one.
func notable(all []siting.Change) []siting.Change {
	slices.SortStableFunc(all, func(a, b siting.Change) int { return cmp.Compare(b.MarginDB, a.MarginDB) })
	hopeless := func(c siting.Change) bool { return max(c.BeforeDB, c.MarginDB) < -link.ModelErrorDB }
	return append(all[:1], slices.DeleteFunc(all[1:], hopeless)...)
}

// Moves reports whether the node should move.
func (s *Spot) Moves() bool { return s.To != s.From }

// Apply returns the scene with the node at the best place.
func (s *Spot) Apply(scene *model.Scene) (*model.Scene, error) {
	return siting.Update(scene, s.From.Node, func(n *model.Node) { n.Position = model.Some(s.To.At) })
}
