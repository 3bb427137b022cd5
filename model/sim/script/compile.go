package script

import (
	"cmp"
	"maps"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// What the recordings have in common: a Linux build with the default hop limit.
const (
	configuredHopLimit = 3
	databaseSize       = 200
)

// Limits on a scenario. A radio reports SNR within −32 to +31.75 dB (F-23).
const (
	maxSends   = 10_000
	latestSend = 24 * mesh.Hour
	maxSNRDB   = 32
)

// program is a scenario that has been checked, with its names resolved.
type program struct {
	places  map[string]int
	configs []mesh.Config
	draws   map[int]float64
	medium  medium
	sends   []engine.Submission
}

func compile(s *Scenario) (*program, error) {
	count := len(s.Nodes)
	if count == 0 || count > engine.MaxNodes || len(s.Sends) > maxSends {
		return nil, i18n.Errorf("a scenario has from 1 to %d nodes and at most %d sends", engine.MaxNodes, maxSends)
	}
	p := &program{
		places: map[string]int{}, draws: map[int]float64{},
		medium: medium{listeners: make([][]engine.Reception, count), linked: map[pair]bool{}, drops: map[loss]bool{}, sent: make([]int, count)},
	}
	directory := map[model.NodeID]mesh.Profile{}
	if err := each("nodes", s.Nodes, func(n Node) error { return p.addNode(n, directory, s.Introductions) }); err != nil {
		return nil, err
	}
	err := cmp.Or(
		each("nodes", s.Nodes, p.relate), each("links", s.Links, p.addLink),
		each("drops", s.Drops, p.addDrop), each("sends", s.Sends, p.addSend),
	)
	engine.SortSubmissions(p.sends)
	return p, err
}

// each stops at the first item that fails, and says which it was.
func each[T any](list string, items []T, do func(T) error) error {
	for i, item := range items {
		if err := do(item); err != nil {
			return i18n.Errorf("entry %d of %s: %v", i+1, list, err)
		}
	}
	return nil
}

func (p *program) addNode(n Node, directory map[model.NodeID]mesh.Profile, introduces bool) error {
	id := model.NodeID(n.Number)
	role, roleErr := lora.ParseRole(cmp.Or(n.Role, lora.Client.String()))
	mode, modeErr := lora.ParseRebroadcastMode(cmp.Or(n.Rebroadcast, lora.RebroadcastAll.String()))
	_, nameTaken := p.places[n.Name]
	_, numberTaken := directory[id]
	switch {
	case roleErr != nil || modeErr != nil:
		return cmp.Or(roleErr, modeErr)
	case nameTaken || n.Name == "" || n.Name == Everyone:
		return i18n.Errorf("every node needs a name of its own")
	case numberTaken || !id.Valid():
		return i18n.Errorf("every node needs a number of its own")
	case n.Draw != nil && (*n.Draw < 0 || *n.Draw >= 1):
		return i18n.Errorf("a draw is at least 0 and less than 1")
	case n.Draw != nil:
		p.draws[len(p.configs)] = *n.Draw
	}
	tuning := lora.Tune(lora.US, lora.Config{}, "")
	config := mesh.Config{
		ID: id, Profile: mesh.Profile{Role: role, Licensed: n.Licensed}, NameBytes: len(n.Name),
		Rebroadcast: mode, HopLimit: configuredHopLimit, Tuning: tuning,
		Channels: tuning.Effective([]lora.Channel{{Name: n.Channel, Key: lora.DefaultKey}}),
		DutyPct:  cmp.Or(n.DutyPct, 100), AirtimeUsed: min(mesh.Time(n.AirtimeUsedMS), mesh.Hour),
		Directory: directory, DatabaseSize: databaseSize, NextHops: mesh.NextHops{}, Introduces: introduces,
	}
	directory[id], p.places[n.Name] = config.Profile, len(p.configs)
	p.configs = append(p.configs, config)
	return nil
}

// relate fills in the settings that name other nodes.
func (p *program) relate(n Node) error {
	var firstErr error
	numbers := func(names []string) (ids []model.NodeID) {
		for _, name := range names {
			place, err := p.place(name)
			ids, firstErr = append(ids, p.configs[place].ID), cmp.Or(firstErr, err)
		}
		return ids
	}
	c := &p.configs[p.places[n.Name]]
	c.Favourites, c.Strangers, c.Ignored = numbers(n.Favourites), numbers(n.Strangers), numbers(n.Ignored)
	destinations := slices.Sorted(maps.Keys(n.NextHops))
	for i, id := range numbers(destinations) {
		if via := n.NextHops[destinations[i]]; via != 0 {
			c.NextHops[id] = via
		}
	}
	return firstErr
}

func (p *program) place(name string) (int, error) {
	place, found := p.places[name]
	if !found {
		return 0, i18n.Errorf("no node is called %q", name)
	}
	return place, nil
}

func (p *program) pair(from, to string) (pair, error) {
	a, fromErr := p.place(from)
	b, toErr := p.place(to)
	return pair{a, b}, cmp.Or(fromErr, toErr)
}

func (p *program) addLink(l Link) error {
	ends, err := p.pair(l.From, l.To)
	switch {
	case err != nil:
		return err
	case ends.from == ends.to || p.medium.linked[ends]:
		return i18n.Errorf("a link joins two different nodes, and is given once for each direction")
	case l.SNRDB < -maxSNRDB || l.SNRDB > maxSNRDB:
		return i18n.Errorf("a radio reports an SNR from −32 to +32 dB, not %v", l.SNRDB)
	}
	p.medium.linked[ends] = true
	listeners := &p.medium.listeners[ends.from]
	*listeners = append(*listeners, engine.Reception{Node: int32(ends.to), SNRDB: float32(l.SNRDB)})
	return nil
}

func (p *program) addDrop(d Drop) error {
	ends, err := p.pair(d.From, d.To)
	if err == nil && d.Frame < 1 {
		return i18n.Errorf("frames are counted from 1")
	}
	p.medium.drops[loss{ends, d.Frame}] = true
	return err
}

func (p *program) addSend(s Send) error {
	from, err := p.place(s.From)
	if err != nil {
		return err
	}
	m := mesh.Message{To: model.Broadcast, Traceroute: s.Traceroute, TextBytes: s.TextBytes, WantAck: s.WantAck}
	if s.To != Everyone {
		to, err := p.place(s.To)
		if err != nil {
			return err
		}
		m.To = p.configs[to].ID
	}
	if s.HopLimit != nil {
		m.HopLimit = model.Some(*s.HopLimit)
	}
	p.sends = append(p.sends, engine.Submission{At: mesh.Time(s.AtMS), Node: from, Message: m})
	return cmp.Or(engine.CheckTime(mesh.Time(s.AtMS), latestSend), m.Check(p.configs[from].ID))
}

// Check says what is wrong with a scenario, if anything.
func (s *Scenario) Check() error {
	_, err := compile(s)
	return err
}
