package fw27

import (
	"math/rand/v2"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

const self, peer model.NodeID = 0x10a, 0x20b

// bench is a host whose channel is always busy, so that packets stay in the queue.
type bench struct {
	*node
	ids    uint32
	events []mesh.Event
}

func newBench(change func(*mesh.Config)) *bench {
	tuning := lora.Tune(lora.US, lora.Config{}, "")
	config := &mesh.Config{
		ID: self, HopLimit: 3, Tuning: tuning, Channels: tuning.Effective([]lora.Channel{lora.DefaultChannel}),
		DutyPct: 100, DatabaseSize: 80,
	}
	change(config)
	b := &bench{}
	b.node = Boot(config, b).(*node)
	return b
}

func (b *bench) Draw(n int) int       { return n / 2 }
func (b *bench) Receiving() bool      { return false }
func (b *bench) ChannelBusy() bool    { return true }
func (b *bench) Transmit(mesh.Packet) {}
func (b *bench) Wants() mesh.Kinds    { return mesh.AllKinds }
func (b *bench) Note(e mesh.Event)    { b.events = append(b.events, e) }

func (b *bench) NewPacket() (uint32, *mesh.Journey) {
	b.ids++
	return b.ids, &mesh.Journey{}
}

// hear gives the node a broadcast on its channel, by way of a relay.
func (b *bench) hear(from model.NodeID, id uint32, port mesh.Port) {
	b.Received(b.now+1, 0, &mesh.Packet{
		From: from, To: model.Broadcast, ID: id, HopStart: 3, HopLimit: 2, Relay: 0x0c,
		Body: &mesh.Body{Port: port, FrameBytes: 40, Hash: 8, Key: lora.DefaultKey},
	}, 0)
}

func (b *bench) queuedIDs() (ids []uint32) {
	for _, o := range b.queue {
		ids = append(ids, o.ID)
	}
	return ids
}

func (b *bench) count(kind mesh.Kind) (count int) {
	for _, e := range b.events {
		if e.Kind == kind {
			count++
		}
	}
	return count
}

func TestQueueOrder(t *testing.T) { // F-35, F-36
	b := newBench(func(c *mesh.Config) { c.Role = lora.RouterLate })
	b.hear(peer, 101, mesh.Text)
	b.hear(peer, 101, mesh.Text) // makes it late
	b.hear(peer, 102, mesh.Position)
	b.Submit(b.now, mesh.Message{To: model.Broadcast})
	b.hear(peer, 103, mesh.Text)
	b.hear(peer, 104, mesh.Text)
	if got, want := b.queuedIDs(), []uint32{103, 104, 1, 102, 101}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFullQueueMakesRoomOnlyForAHigherPriority(t *testing.T) { // F-37
	b := newBench(func(*mesh.Config) {})
	for id := range uint32(17) {
		b.hear(peer, 101+id, mesh.Position)
	}
	b.hear(peer, 200, mesh.Text)
	if got := b.queuedIDs(); len(got) != 16 || got[0] != 200 || got[15] != 115 || b.count(mesh.Refused) != 1 {
		t.Errorf("queue %v after %d refusals", got, b.count(mesh.Refused))
	}
}

func TestAFullQueueDropsAnOverdueLatePacket(t *testing.T) { // F-37
	b := newBench(func(c *mesh.Config) { c.Role = lora.RouterLate })
	b.hear(peer, 100, mesh.Text)
	b.hear(peer, 100, mesh.Text)
	for id := range uint32(16) {
		b.hear(peer, 101+id, mesh.Text)
	}
	if last := b.queuedIDs()[15]; last != 100 {
		t.Errorf("the late packet went before it was due; the last is %d", last)
	}
	b.now += 10 * mesh.Second
	b.hear(peer, 200, mesh.Text)
	if last := b.queuedIDs()[15]; last != 200 {
		t.Errorf("the overdue packet stayed; the last is %d", last)
	}
}

func TestChannelUtilisationCoversTheLast50To60Seconds(t *testing.T) { // F-38
	b := newBench(func(*mesh.Config) {})
	b.Garbled(8_999, 6_000)
	b.Garbled(9_000, 12_000)
	for _, c := range []struct {
		at   mesh.Time
		want float64
	}{{58_999, 30}, {59_000, 20}, {68_999, 20}, {69_000, 0}, {mesh.Hour, 0}} {
		b.now = c.at
		if b.utilisationPct() != c.want {
			t.Errorf("at %d ms: %v %%, want %v", c.at, b.utilisationPct(), c.want)
		}
	}
}

func TestUtilisationWidensTheWindowOfOwnPackets(t *testing.T) { // F-21, F-24
	b := newBench(func(c *mesh.Config) { c.BackgroundLoadPct = 30 })
	b.Garbled(100, 6_000)
	b.Submit(100, mesh.Message{To: model.Broadcast})
	if got, want := b.NextWake(), mesh.Time(100+32/2*28); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestTheDutyCycleRecoversAfterAnHour(t *testing.T) { // F-39, F-40
	b := newBench(func(c *mesh.Config) { c.DutyPct, c.AirtimeUsed = 1, 36_001 })
	b.Submit(59*mesh.Minute, mesh.Message{To: model.Broadcast})
	b.Submit(mesh.Hour, mesh.Message{To: model.Broadcast})
	if got := b.queuedIDs(); !slices.Equal(got, []uint32{2}) {
		t.Errorf("queued %v, want the second message alone", got)
	}
}

func TestCorePortsOnlyDropsOtherPorts(t *testing.T) { // F-46, F-47
	b := newBench(func(c *mesh.Config) { c.Rebroadcast = lora.RebroadcastCorePortsOnly })
	b.hear(peer, 101, mesh.ATAK)
	b.hear(peer, 102, mesh.Telemetry)
	if got := b.queuedIDs(); !slices.Equal(got, []uint32{102}) {
		t.Errorf("queued %v", got)
	}
}

func TestAFullHistoryForgetsAPacket(t *testing.T) { // F-53
	b := newBench(func(c *mesh.Config) { c.Role = lora.ClientMute })
	for id := range uint32(161) {
		b.hear(peer, 1+id, mesh.Text)
	}
	b.hear(peer, 2, mesh.Text)
	b.hear(peer, 1, mesh.Text)
	if b.count(mesh.Duplicate) != 1 || b.count(mesh.Delivered) != 162 {
		t.Errorf("%d duplicates and %d deliveries", b.count(mesh.Duplicate), b.count(mesh.Delivered))
	}
}

func TestTheLast50TextsOutlastTheHistory(t *testing.T) { // F-53
	for texts, wantDuplicates := range map[uint32]int{50: 1, 51: 0} {
		b := newBench(func(c *mesh.Config) { c.Role = lora.ClientMute })
		for id := range texts {
			b.hear(peer, 1+id, mesh.Text)
		}
		for id := range uint32(160) {
			b.hear(peer, 1000+id, mesh.Position)
		}
		b.hear(peer, 1, mesh.Text)
		if b.count(mesh.Duplicate) != wantDuplicates {
			t.Errorf("the first of %d texts came again: %d duplicates, want %d", texts, b.count(mesh.Duplicate), wantDuplicates)
		}
	}
}

func TestARouteGoesWithItsDatabaseEntry(t *testing.T) { // F-62
	b := newBench(func(c *mesh.Config) { c.NextHops = mesh.NextHops{peer: 0x0c} })
	b.hear(peer, 1, mesh.Text)
	for i := range uint32(80) {
		if len(b.NextHops()) != 1 {
			t.Fatalf("the route went after %d other nodes", i)
		}
		b.hear(model.NodeID(0x1000+i), 2+i, mesh.Text)
	}
	if len(b.NextHops()) != 0 {
		t.Error("the route outlived its entry")
	}
}

func TestARouteGoesThoughNobodyLooksMeanwhile(t *testing.T) { // F-62
	for others, routes := range map[uint32]int{79: 1, 80: 0} {
		b := newBench(func(c *mesh.Config) { c.NextHops = mesh.NextHops{peer: 0x0c} })
		b.hear(peer, 1, mesh.Text)
		for i := range others {
			b.hear(model.NodeID(0x1000+i), 2+i, mesh.Text)
		}
		b.hear(peer, 100, mesh.Text)
		if got := len(b.NextHops()); got != routes {
			t.Errorf("%d routes after %d other nodes, want %d", got, others, routes)
		}
	}
}

func TestFrameSizes(t *testing.T) { // F-15
	b := newBench(func(*mesh.Config) {})
	for _, c := range []struct {
		to          model.NodeID
		text, frame int
	}{{model.Broadcast, 127, 149}, {model.Broadcast, 128, 151}, {model.Broadcast, 232, 255}, {peer, 127, 161}, {peer, 220, 255}} {
		if got := b.text(c.to, c.text).FrameBytes; got != c.frame {
			t.Errorf("%d bytes to %v make a frame of %d, want %d", c.text, c.to, got, c.frame)
		}
	}
}

func TestRingAgreesWithAPlainList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	r, list := ring{capacity: 7}, []key{}
	for step := range 5000 {
		k := keyFor(model.NodeID(random.IntN(2)), uint32(step/20+random.IntN(6)))
		i := slices.Index(list, k)
		record, known := r.touch(k)
		if known != (i >= 0) || known && record.firstNextHop != byte(k.id()) {
			t.Fatalf("step %d: key %d is known: %v, with %v; the list is %v", step, k, known, record, list)
		}
		record.firstNextHop = byte(k.id())
		if known {
			list = slices.Delete(list, i, i+1)
		}
		list = append(list, k)
		list = list[max(len(list)-7, 0):]
	}
}
