// Package sim sends messages through a scene as its nodes' firmware would, and finds whom they reach,
// and why not. Package chronicle sets a message out in time, and package study runs a mesh under load.
//
// Nodes are known by their places in the link table's Sites, and frames by their numbers from 1.
package sim

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/mesh/firmware"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
	"meshplan/model/sim/radio"
)

// Patience is how long a simulation waits for a free channel.
const Patience = 10 * mesh.Minute

// Network is a scene made ready to simulate. It never changes, and is safe for concurrent use.
type Network struct {
	Table *link.Table
	Field *radio.Field
	Graph func() *graph.Graph // worked out when it is first needed

	configs   []mesh.Config
	directory map[model.NodeID]mesh.Profile
}

// NewNetwork prepares the nodes of a link table as a settled mesh, in which each knows every other's
// NodeInfo and public key.
func NewNetwork(ctx context.Context, table *link.Table) (*Network, error) {
	field, err := radio.NewField(ctx, table)
	if err != nil {
		return nil, err
	}
	return networkOf(table, field, directoryOf(table.Scene)), nil
}

// NewLazyNetwork gives the same results as NewNetwork. It is the quicker for a few messages, and the slower
// for a study.
func NewLazyNetwork(ctx context.Context, table *link.Table) (*Network, error) {
	field, err := radio.NewLazyField(ctx, table)
	if err != nil {
		return nil, err
	}
	return networkOf(table, field, directoryOf(table.Scene)), nil
}

// Over returns the network of another table of the same nodes, which stand elsewhere in it.
func (n *Network) Over(ctx context.Context, table *link.Table) (*Network, error) {
	field, err := radio.NewField(ctx, table)
	if err != nil {
		return nil, err
	}
	return networkOf(table, field, n.directory), nil
}

func directoryOf(scene *model.Scene) map[model.NodeID]mesh.Profile {
	directory := make(map[model.NodeID]mesh.Profile, len(scene.Nodes))
	for _, node := range scene.Nodes {
		directory[node.ID] = mesh.Profile{Role: node.Role, Licensed: node.Licensed}
	}
	return directory
}

func networkOf(table *link.Table, field *radio.Field, directory map[model.NodeID]mesh.Profile) *Network {
	n := &Network{Table: table, Field: field, directory: directory, configs: make([]mesh.Config, len(table.Sites))}
	n.Graph = sync.OnceValue(func() *graph.Graph {
		g, _ := graph.New(context.Background(), table) // which fails only if it is cancelled
		return g
	})
	for place, site := range table.Sites {
		node := site.Node
		n.configs[place] = mesh.Config{
			ID: node.ID, Profile: directory[node.ID], NameBytes: len(node.Label()),
			Rebroadcast: site.Rebroadcast, HopLimit: site.HopLimit, Tuning: site.Tuning, Channels: site.Channels,
			DefaultSlot: site.Tuning.OnDefaultSlot(table.Scene.Region), DutyPct: site.DutyPct, Favourites: node.Favourites,
			Directory: directory, DatabaseSize: databaseSize(site.Device), BackgroundLoadPct: table.Scene.BackgroundLoadPct,
			Introduces: true,
		}
	}
	return n
}

// nRF52Boards are the catalogue's hardware models with that processor.
var nRF52Boards = []string{
	"SEEED_SOLAR_NODE", "TRACKER_T1000_E", "SEEED_WIO_TRACKER_L1", "HELTEC_MESH_NODE_T114", "RAK4631", "RAK3401", "T_ECHO",
	"XIAO_NRF52_KIT", "HELTEC_MESH_POCKET", "HELTEC_MESH_NODE_T096", "WISMESH_TAG",
}

// databaseSize takes every board that is not known to be an nRF52 for a plain ESP32 (F-62).
func databaseSize(device model.Device) int {
	if slices.Contains(nRF52Boards, device.Hardware) {
		return 80
	}
	return 100
}

// Node returns the node at a place.
func (n *Network) Node(place int) *model.Node { return n.Table.Sites[place].Node }

// Place finds a node that has to take part, or says why it does not.
func (n *Network) Place(id model.NodeID) (int, error) {
	if place, active := n.Table.Index(id); active {
		return place, nil
	}
	switch node := n.Table.Scene.Node(id); {
	case node == nil:
		return 0, i18n.Errorf("no node is called %q", id.String())
	case !node.Enabled:
		return 0, i18n.Errorf("the node %s is switched off", node.Label())
	default:
		return 0, i18n.Errorf("the node %s has no position", node.Label())
	}
}

// Boot starts a simulation over a field, which is the network's or a variant of it. Prepare adds what
// a node remembers, or sends unasked, to a copy of its settings.
func (n *Network) Boot(field *radio.Field, run dice.Stream, observer engine.Observer, prepare func(place int, c *mesh.Config)) *engine.Engine {
	configs := slices.Clone(n.configs)
	for place := range configs {
		prepare(place, &configs[place])
	}
	return engine.New(engine.Setup{
		Firmware: firmware.Boot, Nodes: configs, Medium: radio.NewMedium(field, run), Observer: observer, Dice: run,
	})
}

// bestLink finds the sender that a node hears best. The field answers quickly, but leaves out the
// faintest signals.
func (n *Network) bestLink(senders []int, to int) (from int, marginDB float64) {
	from = n.Field.Strongest(senders, to)
	if n.Field.Level(from, to) == 0 {
		from = slices.MinFunc(senders, func(a, b int) int {
			if order := cmp.Compare(n.Table.LossDB(a, to), n.Table.LossDB(b, to)); order != 0 {
				return order
			}
			sites := n.Table.Sites // all that are out of reach tie
			return cmp.Compare(geo.DistanceM(sites[a].At, sites[to].At), geo.DistanceM(sites[b].At, sites[to].At))
		})
	}
	return from, n.Table.MarginDB(from, to)
}
