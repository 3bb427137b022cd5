package covered

import (
	"context"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/placewords"
	"meshplan/app/question"
	"meshplan/app/question/linklist"
	"meshplan/canvas"
	"meshplan/canvas/profile"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/places"
)

const handheldName = "handheld"

// carrying asks whom the handheld of the coverage map reaches from one place.
type carrying struct {
	request coverage.Request
	at      string // coordinates, or a place's name
}

// NewHandheld returns that question with its defaults.
func NewHandheld() question.Question { return &carrying{request: coverage.DefaultRequest()} }

func (*carrying) About() question.About {
	return question.About{
		Name: handheldName, Topic: question.Links, Quick: true, Plots: true,
		Title:   i18n.T("Handheld"),
		Asks:    i18n.T("Whom does a handheld reach?"),
		Short:   i18n.T("List the nodes that a handheld reaches from one place"),
		Long:    i18n.T("The handheld is that of the coverage map: it has an antenna of 0 dBi, and is tuned as each node. The scene does not change."),
		Example: "meshplan handheld hills.meshplan --at 36.56,-84.2 --plot best.png",
	}
}

func (q *carrying) Inputs() []question.Input {
	const mostRunes = 200
	position := model.Text(mostRunes)
	position.Kind = model.PositionKind
	return append([]question.Input{{
		Key: "at", Leading: true, Needed: true, Label: i18n.T("Position"),
		Help:  i18n.T("where the handheld stands: coordinates, or a place's name"),
		Value: question.Bind(&q.at, position),
	}}, handheldInputs(&q.request, nil)...)
}

func (q *carrying) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	position, err := placewords.Parse(ctx, w.Workspace.Places(w.Scene), q.at, places.Focus(w.Scene))
	if err != nil {
		return nil, err
	}
	links, err := coverage.HandheldLinks(ctx, w.Scene, w.Ground, q.request, position.At, w.Earlier)
	if err != nil {
		return nil, err
	}
	r := reached{Position: position, best: links[0], face: w.Face}
	r.links = slices.DeleteFunc(links, func(l link.Link) bool { return !l.Usable() })
	return r.describe, nil
}

type reached struct {
	placewords.Position
	links []link.Link // that work in at least one direction
	best  link.Link   // whether or not it works
	face  answer.Face
}

// shown is the links that work or, with none, the one that comes nearest, so that its profile can say why.
func (r reached) shown() []link.Link {
	if len(r.links) == 0 {
		return []link.Link{r.best}
	}
	return r.links
}

func (r reached) describe() *answer.Answer {
	handheld := r.best.A
	a := &answer.Answer{
		Summary: []string{r.headline()}, Rows: r.table(), Explain: r.explain,
		Assumptions: []string{i18n.T("A %s dBi antenna at %s (%s), sending %s dBm and tuned as each node.",
			i18n.Number(handheld.Beam.PeakDBi, 1),
			i18n.Height(handheld.HeightM), strings.ToLower(handheld.Node.Placement.Label().String()), i18n.Number(handheld.TxPowerDBm, 1))},
		Sections: []answer.Section{answer.Calculated()},
		JSON: func(outcome answer.Outcome) any {
			return handheldListing{Lat: r.At.Lat(), Lon: r.At.Lon(), Links: answer.Each(r.links, linklist.List), Outcome: outcome}
		},
	}
	if r.face == answer.InWindow {
		a.Summary = append(a.Summary, i18n.T("Drag the handheld over the map, or click where it should stand."))
	}
	if r.Place.Set {
		a.Assumptions = append(a.Assumptions, placewords.Taken(r.Place.Value))
	}
	least := link.Complete
	for _, l := range r.shown() {
		least = max(least, l.Terrain)
	}
	if least != link.Complete {
		a.Warnings = append(a.Warnings, linkwords.TerrainWarning(least, handheld.Scene().Model))
	}
	return a
}

type handheldListing struct {
	Lat   float64           `json:"lat"`
	Lon   float64           `json:"lon"`
	Links []linklist.Listed `json:"links"`
	answer.Outcome
}

func (r reached) headline() string {
	if len(r.links) == 0 {
		return i18n.T("No node is in reach. %s comes closest.", r.best.B.Node.Label())
	}
	bothWays := 0
	for i := range r.links {
		if !r.links[i].OneWay() {
			bothWays++
		}
	}
	return i18n.T("Nodes in reach: %d, of which both ways: %d.", len(r.links), bothWays)
}

func (r reached) table() answer.Table {
	t := answer.Table{Name: i18n.T("Nodes"), Columns: []answer.Column{
		{Title: i18n.T("Node")}, {Title: i18n.T("Chance")}, {Title: i18n.T("Distance"), Under: true},
		{Title: i18n.T("Margin") + " →", Help: i18n.T("As the node hears the handheld.")},
		{Title: i18n.T("Margin") + " ←", Help: i18n.T("As the handheld hears the node."), Under: true},
	}}
	for _, l := range r.shown() {
		t.Add(answer.Words(l.B.Node.Label()), linklist.PairOdds(&l.Pair),
			answer.Figure(l.DistanceM, i18n.Distance(l.DistanceM)), linklist.Margin(l.Forward), linklist.Margin(l.Reverse))
	}
	return t
}

func (r reached) explain(row int) answer.Evidence {
	chosen := r.shown()[row]
	d := link.Between(chosen.A, chosen.B)
	e := answer.Evidence{
		Lines:    []string{chosen.B.Node.Label() + ". " + linkwords.Summary(&d.Pair), linkwords.Sight(d)},
		Pictures: []answer.Picture{{Name: i18n.T("Profile"), Picture: profile.Plot{Link: d, Titled: r.face == answer.InShell}}},
		Overlay:  canvas.HandheldOverlay(r.shown(), row),
		Extent:   []orb.Point{r.At}, // one point keeps the zoom
	}
	if r.face == answer.InShell {
		e.Extent = append(e.Extent, chosen.B.At)
	}
	return e
}

// tryHandheld is the button that puts a map's own handheld on it, a little way from its one node.
func tryHandheld(m *coverage.Map) answer.Action {
	request, with := m.Request, map[string][]string{}
	for _, in := range handheldInputs(&request, nil) {
		with[in.Key] = slices.DeleteFunc([]string{in.Default}, func(text string) bool { return text == "" })
	}
	if len(m.Sites) == 1 {
		with["at"] = []string{geo.Format(geo.Destination(m.Sites[0].At, 135, request.RadiusM/8))}
	}
	return answer.Action{Label: i18n.T("Try a handheld"), Ask: handheldName, With: with}
}
