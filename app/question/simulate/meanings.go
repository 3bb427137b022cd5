package simulate

import (
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
)

// meanings says how each figure of the mesh is counted.
var meanings = [len(study.Figures)]i18n.Msg{
	study.Messages:        i18n.Msg("Texts and periodic broadcasts that the nodes created. ACKs do not count."),
	study.Texts:           i18n.Msg("The chat, or the messages of the traffic file."),
	study.Frames:          i18n.Msg("Transmissions, with relays, retries and answers."),
	study.Receptions:      i18n.Msg("Frames received, once for each node that received them, duplicates too."),
	study.Collisions:      i18n.Msg("Receptions that another frame destroyed."),
	study.Reach:           i18n.Msg("Nodes that received a packet, as a share of those that it was for. NodeInfo, position and telemetry count too."),
	study.TextReach:       i18n.Msg("Nodes that received a text, as a share of those that it was for. Other packets do not count."),
	study.DirectDelivery:  i18n.Msg("Direct messages that reached their destinations, as a share of all of them."),
	study.MeanLatency:     i18n.Msg("From the creation of a message to each delivery."),
	study.MedianLatency:   i18n.Msg("Half of the deliveries take less time than this."),
	study.SlowLatency:     i18n.Msg("One delivery in twenty takes longer than this."),
	study.MeanHops:        i18n.Msg("Transmissions from the sender to each delivery."),
	study.NeedlessRelays:  i18n.Msg("The share of rebroadcasts that reached only nodes which had the message already."),
	study.MeanUtilisation: i18n.Msg("The share of the time that a node transmits or receives, with the background load."),
	study.PeakUtilisation: i18n.Msg("The share of the time that a node transmits or receives, with the background load."),
	study.PeakAirtime:     i18n.Msg("The share of the time that a node transmits."),
	study.DutyCycleDrops:  i18n.Msg("Packets that a node did not queue, because it had used the region's airtime for the hour."),
	study.QueueDrops:      i18n.Msg("Packets that found no room among the 16 of a transmit queue."),
}

// nodeMeanings says how each figure of a node is counted.
var nodeMeanings = [len(study.NodeFigures)]i18n.Msg{
	study.NodeUtilisation:    i18n.Msg("The share of the time that a node transmits or receives, with the background load."),
	study.NodeAirtime:        i18n.Msg("The share of the time that a node transmits."),
	study.NodeHears:          i18n.Msg("Broadcasts of other nodes that it received, as a share of all of them."),
	study.NodeReach:          i18n.Msg("Nodes that received its broadcasts, as a share of all other nodes."),
	study.NodeFrames:         i18n.Msg("Transmissions, with relays, retries and answers."),
	study.NodeNeedlessRelays: i18n.Msg("The share of rebroadcasts that reached only nodes which had the message already."),
	study.NodeCollisions:     i18n.Msg("Receptions that another frame destroyed."),
	study.NodeDrops:          i18n.Msg("Refused by the duty cycle, or lost to a full queue."),
}

// byNode is the figure that shows on the map where a figure of the mesh comes from.
func byNode(f study.Figure) study.NodeFigure {
	switch f {
	case study.Reach:
		return study.NodeReach
	case study.Frames:
		return study.NodeFrames
	case study.Collisions:
		return study.NodeCollisions
	case study.NeedlessRelays:
		return study.NodeNeedlessRelays
	case study.MeanUtilisation, study.PeakUtilisation:
		return study.NodeUtilisation
	case study.PeakAirtime:
		return study.NodeAirtime
	case study.DutyCycleDrops, study.QueueDrops:
		return study.NodeDrops
	default:
		return study.NodeHears
	}
}
