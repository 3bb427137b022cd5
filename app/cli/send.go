package cli

import (
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
)

const maxRepeats = 100

type sendCommand struct {
	*session
	textBytes, repeat       *int
	hopLimit                func() model.Opt[int]
	start                   *sim.Start
	ack, traceroute, events bool
	plot                    *string
	switchOff               []string
}

func newSendCommand(s *session) *cobra.Command {
	c := &sendCommand{session: s}
	cmd := &cobra.Command{
		Use:   "send SCENE FROM [TO]",
		Short: i18n.T("Send one message, and see whom it reaches and why not"),
		Long:  i18n.T("Without TO the message is a broadcast. Hops are radio transmissions: A → B → C is 2 hops. Routes that one message teaches serve the next, so --repeat 3 --switch-off RELAY shows the retries and the return to flooding."),
		Example: "meshplan send hills.meshplan School\n" +
			"meshplan send hills.meshplan School \"River farm\" --traceroute\n" +
			"meshplan send hills.meshplan School \"River farm\" --repeat 3 --switch-off \"East ridge\" --events",
		RunE: c.run,
	}
	c.textBytes = countFlag(cmd, "text-bytes", strconv.Itoa(sim.DefaultTextBytes), 0, math.MaxInt32, i18n.T("the length of the text"))
	c.hopLimit = hopLimitFlag(cmd)
	c.plot = timelineFlag(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&c.ack, "ack", false, i18n.T("ask for an ACK, and retry without one; a direct message does unless --ack=false"))
	flags.BoolVar(&c.traceroute, "traceroute", false, i18n.T("send a traceroute instead of a text"))
	c.start = parsedFlag(cmd, "start", "learned|chain|nothing", sim.FromLearned.String(),
		i18n.T("the routes to start from: those of earlier repeats, the best chain (first message only), or none"),
		func(text string) (sim.Start, error) { return enum.Parse(text, sim.Starts) })
	c.repeat = countFlag(cmd, "repeat", "1", 1, maxRepeats, i18n.T("send the message this many times"))
	flags.StringArrayVar(&c.switchOff, "switch-off", nil, i18n.T("switch this `NODE` off before the last message"))
	flags.BoolVar(&c.events, "events", false, i18n.T("list every event, with the sum behind each delay"))
	return cmd
}

func (c *sendCommand) run(cmd *cobra.Command, args []string) error {
	scene, ground, err := c.loadWithTerrain(args[0])
	if err != nil {
		return err
	}
	request, err := c.request(scene, args[1:])
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("ack") {
		request.WantAck = c.ack
	}
	switchedOff, err := findNodes(scene, c.switchOff...)
	if err != nil {
		return err
	}
	network, err := c.buildNetwork(scene, ground)
	if err != nil {
		return err
	}
	return c.sendAll(network, request, switchedOff)
}

func (c *sendCommand) request(scene *model.Scene, names []string) (sim.Request, error) {
	if len(names) == 2 && names[1] == "*" {
		names = names[:1]
	}
	nodes, err := findNodes(scene, names...)
	if err != nil {
		return sim.Request{}, err
	}
	ids := append(model.IDs(nodes), model.Broadcast)
	request := sim.NewRequest(ids[0], ids[1])
	request.TextBytes, request.Traceroute, request.HopLimit, request.Start = *c.textBytes, c.traceroute, c.hopLimit(), *c.start
	return request, request.Check(request.From)
}

// sendAll reports each message as it goes, since a large mesh's traces are too large to keep.
func (c *sendCommand) sendAll(network *sim.Network, request sim.Request, switchedOff []*model.Node) error {
	last, err := c.without(network, switchedOff)
	if err != nil {
		return err
	}
	if _, err := last.Place(request.From); err != nil {
		return err
	}
	var memory sim.Memory
	var earlier []sendListing
	for number := 1; number < *c.repeat; number++ {
		r, err := network.Send(c.ctx, request, memory)
		if err != nil {
			return err
		}
		if c.json {
			earlier = append(earlier, listSend(r, c.events))
		} else {
			c.printResult(r, number)
		}
		if memory = r.Memory; request.Start == sim.FromChain {
			request.Start = sim.FromLearned
		}
	}
	r, err := last.Send(c.ctx, request, memory)
	if err != nil {
		return err
	}
	if err := writeTimeline(*c.plot, r); err != nil {
		return err
	}
	listing := listSend(r, c.events)
	listing.Earlier = earlier
	return c.result(listing, func() { c.printResult(r, *c.repeat) })
}

func (c *sendCommand) without(network *sim.Network, nodes []*model.Node) (*sim.Network, error) {
	if len(nodes) == 0 {
		return network, nil
	}
	before := network.Table
	scene := before.Scene.Update(model.IDs(nodes), func(n *model.Node) { n.Enabled = false })
	table, err := link.Build(c.ctx, scene, before.Ground, before, nil)
	if err != nil {
		return nil, err
	}
	return sim.NewNetwork(c.ctx, table)
}

func (c *sendCommand) printResult(r *sim.Result, number int) {
	if number > 1 {
		c.print("")
	}
	if *c.repeat > 1 {
		c.print(i18n.T("Message %d of %d", number, *c.repeat))
	}
	c.print(r.Account()...)
	c.print(sim.Allows(r.HopLimit()))
	c.print(r.TracerouteLines()...)
	c.print(r.Warnings()...)
	c.printOutcome(r)
	if c.events {
		c.printEvents(r)
	}
}

func (c *sendCommand) printOutcome(r *sim.Result) {
	var reached, missed, routes [][]string
	for _, a := range r.Reached {
		reached = append(reached, []string{a.Node.Label(), strconv.Itoa(a.Hops), sim.Seconds(a.At), a.Via.Label(), i18n.Number(a.SNRDB, 2)})
	}
	for _, miss := range r.Missed {
		missed = append(missed, []string{miss.Node.Label(), r.Why(miss)})
	}
	for _, hop := range r.Network.NextHops(r.Memory) {
		routes = append(routes, []string{hop.Node.Label(), hop.Toward.Label(), labelOrEmpty(hop.Via)})
	}
	c.printSpacedTable([]string{i18n.T("Reached"), i18n.T("Hops"), i18n.T("After"), i18n.T("Heard from"), i18n.T("Calculated SNR, dB")}, reached)
	c.printSpacedTable([]string{i18n.T("Missed"), i18n.T("Why?")}, missed)
	c.printSpacedTable([]string{i18n.T("Routes of"), i18n.T("Destination"), i18n.T("Next hop")}, routes)
}

func (c *sendCommand) printEvents(r *sim.Result) {
	milliseconds := func(t mesh.Time) string { return i18n.Number(float64(t), 0) }
	var events, delays [][]string
	for _, entry := range r.Log() {
		events = append(events, []string{milliseconds(entry.At), r.Network.Node(entry.Node).Label(), r.Describe(entry)})
	}
	for _, d := range r.Delays() {
		delays = append(delays, []string{milliseconds(d.Queued), r.Network.Node(d.Node).Label(), r.Sum(d)})
	}
	c.printSpacedTable([]string{i18n.T("At, ms"), i18n.T("Node"), i18n.T("Event")}, events)
	c.printSpacedTable([]string{i18n.T("Queued at, ms"), i18n.T("Node"), i18n.T("Delay")}, delays)
}
