package simulated

import (
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/tune"
	"meshplan/model/plan/whatif"
	"meshplan/model/stats"
)

// DescribeReason says what the trace shows of the fault that a move cures at some nodes.
func DescribeReason(r tune.Reason, nodes []*model.Node) string {
	names, share, missed := answer.Names(nodes), i18n.Percent(r.Share), answer.Names(r.Missed)
	switch r.Cause {
	case tune.Cancels:
		return i18n.T("In %s of broadcasts, %s heard another node pass the message on, and so kept quiet. These nodes then missed it most often: %s.", share, names, missed)
	case tune.Muted:
		return i18n.T("In %s of broadcasts, %s had the message, but a CLIENT_MUTE passes nothing on. These nodes then missed it most often: %s.", share, names, missed)
	case tune.HopsRunOut:
		if len(r.Missed) == 0 {
			break
		}
		return i18n.T("%s of broadcasts run out of hops before they have reached everyone. These nodes miss them most often: %s.", share, missed)
	case tune.Silences:
		return i18n.T("In %s of broadcasts, %s passed the message on first, and so a better placed node kept quiet. These nodes then missed it most often: %s.", share, names, missed)
	case tune.Needless:
		return i18n.T("%s of the rebroadcasts by %s reach only nodes that have the message already.", share, names)
	case tune.RelaysFirst:
		return i18n.T("Nodes hear a message first from %s in %s of deliveries, which makes that a good place for a router.", names, share)
	case tune.HopsUnused:
		return i18n.T("Only %s of deliveries use more hops than the new limit allows, but every broadcast spends airtime on those hops.", share)
	}
	return ""
}

// LateRouterHelp says why ROUTER_LATE is the usual cure.
func LateRouterHelp() string {
	return i18n.T("A ROUTER_LATE always passes a message on. It waits for the other nodes first, so it takes nobody's turn.")
}

// Routers is the audit: a row for each router, the most useful first.
func Routers(routers []tune.Router) answer.Section {
	if len(routers) == 0 {
		return answer.Section{}
	}
	tried := routers[0].AsClient.Runs > 0
	t := answer.Table{Name: i18n.T("Routers"), Columns: []answer.Column{
		{Title: i18n.T("Router")},
		{Title: i18n.T("Only through it"), Detail: tried, Help: i18n.T("The share of all deliveries in which a node got its only copy from this router.")},
		{Title: i18n.T("Airtime"), Help: i18n.T("The share of the time that a node transmits.")},
	}}
	legend := []string{i18n.T("“Only through it” is the share of all deliveries in which a node heard the message from that router alone.")}
	if tried {
		legend = append(legend, i18n.T("“Adds” is the delivery that the mesh would lose if that router were a CLIENT. Below zero, the mesh would gain."))
		t.Columns = slices.Insert(t.Columns, 1, answer.Column{
			Title: i18n.T("Adds, points"), Help: i18n.T("How much more is delivered than if this router alone were a CLIENT."),
		})
		t.Columns = append(t.Columns, answer.Column{
			Title: i18n.T("Needless rebroadcasts"), Detail: true,
			Help: i18n.T("The share of rebroadcasts that reached only nodes which had the message already."),
		})
	}
	percent := func(share float64) answer.Cell { return answer.Figure(share, i18n.Percent(share)) }
	for _, r := range routers {
		name := r.Node.Label()
		if r.Needed {
			name += " †"
		}
		row := []answer.Cell{answer.Words(name), percent(r.Carries), percent(r.Airtime)}
		if tried {
			tone := [...]answer.Tone{whatif.WithinNoise: answer.Faint, whatif.Higher: answer.Good, whatif.Lower: answer.Bad}
			row = slices.Insert(row, 1, answer.Interval(adds(r), Points(adds(r))).In(tone[whatif.Judge(adds(r))]))
			row = append(row, percent(r.Needless))
		}
		t.Add(row...)
		t.Nodes = append(t.Nodes, r.Node.ID)
	}
	if slices.ContainsFunc(routers, func(r tune.Router) bool { return r.Needed }) {
		legend = append(legend, i18n.T("† Keep it a router: handhelds on your routes or in your areas to cover need that. The figures leave them out."))
	}
	return answer.Section{Heading: i18n.T("Routers, the most useful first"), Table: t, Lines: legend}
}

// adds is the delivery that a router's role adds, if that was simulated.
func adds(r tune.Router) model.Opt[stats.Estimate] {
	gain := Gain(r.AsClient)
	gain.Value = stats.Estimate{Mean: 0 - gain.Value.Mean, Low: 0 - gain.Value.High, High: 0 - gain.Value.Low} // never −0
	return gain
}

// ListedRouter is the JSON of a row of the audit.
type ListedRouter struct {
	Node           string          `json:"node"`
	Adds           *stats.Estimate `json:"adds"`
	Carries        float64         `json:"carries"`
	Airtime        float64         `json:"airtime"`
	NeedlessRelays float64         `json:"needless_relays"`
	Needed         bool            `json:"needed_by_handhelds"`
}

// ListRouter returns a row of the audit for JSON.
func ListRouter(r tune.Router) ListedRouter {
	return ListedRouter{
		Node: r.Node.Label(), Adds: answer.OrNull(adds(r)), Needed: r.Needed,
		Carries: answer.FourPlaces(r.Carries), Airtime: answer.FourPlaces(r.Airtime), NeedlessRelays: answer.FourPlaces(r.Needless),
	}
}

// Transition writes the change of a node's setting, from two values as a scene file has them.
func Transition(s *model.Setting[model.Node], scene *model.Scene, from, to string) string {
	show := func(value string) string {
		number, err := model.ParseNumber(value)
		switch {
		case value == "":
			return "–"
		case s.Kind == model.NodesKind:
			return nameAll(scene, value)
		case err == nil && s.Kind == model.LengthKind:
			return i18n.Height(number)
		case err == nil:
			return strings.TrimSpace(i18n.Number(number, 2) + " " + s.Unit.String())
		}
		return s.Display(scene, value)
	}
	return show(from) + " → " + show(to)
}

func nameAll(scene *model.Scene, ids string) string {
	return strings.Join(answer.Each(strings.Split(ids, "; "), func(id string) string {
		if n, err := scene.Find(id); err == nil {
			return n.Label()
		}
		return id
	}), ", ")
}
