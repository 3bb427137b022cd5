package survey

import (
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/paulmach/orb"

	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/geo"
	"meshplan/storage/importer"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote/radiotest"
)

const self, tower = 10, 77

var origin = geo.At(50, 10)

// outing is a survey on a clock of its own. It drives north from 1 km out, at 10 m/s.
type outing struct {
	*Survey
	tb      testing.TB
	ws      *workspace.Workspace
	scene   *model.Scene
	live    format.Live
	seconds int
	gps     bool
}

func setOut(tb testing.TB) *outing {
	o := &outing{tb: tb, ws: &workspace.Workspace{Dir: tb.TempDir()}, scene: model.NewScene(), gps: true}
	n := model.NewNode(tower, "Tower")
	n.Position, n.TxPowerDBm = model.Some(origin), model.Some(20.0)
	o.scene.Nodes, o.scene.Model = []*model.Node{n}, model.ClassicModel
	o.scene.Exponent, o.scene.ReferenceLossDB = model.Some(3.0), model.Some(40.0)
	var err error
	if o.Survey, err = Begin(o.ws, "town.meshplan", Setup{Scene: o.scene}); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(o.Journal.Release)
	o.now = func() time.Time { return time.Unix(int64(o.clock()), 0) }
	o.live.Listener = follower{o.Survey}
	o.send(radiotest.Nested(3, radiotest.Number(1, self)))
	o.pass(0)
	return o
}

func (o *outing) clock() uint32 { return 1_790_000_000 + uint32(o.seconds) }

func placeAfter(seconds int) orb.Point {
	return geo.Destination(origin, 0, 1000+10*float64(seconds%2000))
}

func (o *outing) send(frames ...[]byte) {
	for _, body := range frames {
		o.live.Take(radiotest.Frame(body))
	}
}

// pass lets time go by, with a fix and a tick each second.
func (o *outing) pass(seconds int) {
	for end := o.seconds + seconds; ; o.seconds++ {
		if o.gps {
			o.send(radiotest.Node(self, "Mine", radiotest.Position(placeAfter(o.seconds), o.clock()), radiotest.Fixed(5, o.clock())))
		}
		o.Journal.unsynced = false // the disk is not what is being tested
		o.locate()
		o.missOverdue()
		if o.seconds == end {
			return
		}
	}
}

func (o *outing) result() *model.Scene {
	added, err := o.Journal.AddTo(o.tb.Context(), o.scene)
	if err != nil {
		o.tb.Fatal(err)
	}
	return added.Scene
}

// misses returns what a calibration makes of the survey.
func (o *outing) misses() calibrate.Misses {
	options := calibrate.DefaultOptions()
	options.Flat = true
	c, err := calibrate.Compare(o.tb.Context(), o.result(), nil, options, nil)
	if err != nil {
		o.tb.Fatal(err)
	}
	return c.Misses
}

func TestFramesAreMissedWhereTheyWereDue(t *testing.T) {
	o := setOut(t)
	for _, step := range [][2]int{{0, 1}, {60, 3}, {30, 4}} { // a frame every 30 s; 2 is lost, and all after 4
		o.pass(step[0])
		o.send(radiotest.RangeTest(tower, step[1], -12.25))
	}
	o.pass(110)
	frames := o.result().Measured
	if len(frames) != 7 || o.state.Heard != 3 || o.state.Missed != 4 || o.misses() != (calibrate.Misses{Counted: 4}) {
		t.Fatalf("%s, %+v: %+v", o.state.Tally(), o.misses(), frames)
	}
	for i, m := range frames {
		heard := slices.Contains([]int{1, 3, 4}, i+1)
		if m.Sequence != i+1 || m.Missed == heard || heard && m.SNRDB != -12.25 || geo.DistanceM(m.ToAt.Value, placeAfter(30*i)) > 1 {
			t.Errorf("frame %d is %+v", i+1, m)
		}
	}
	// 20 dBm and two antennas of 2 dBi, less 40 + 30·log(1000), over a floor of −114 dBm.
	if first := o.state.Frames[0]; math.Abs(first.PredictedDB.Value-8) > 0.01 || first.Sender != "Tower" {
		t.Errorf("the first event is %+v", first)
	}
}

func TestNothingIsMissedWhileNobodyListens(t *testing.T) {
	for name, deafen := range map[string]func(*outing){
		"the cable is out": func(o *outing) {
			follower{o.Survey}.Lost()
			o.pass(290)
			o.send(radiotest.Nested(3, radiotest.Number(1, self)))
			o.pass(10)
		},
		"the sender restarts": func(o *outing) {
			o.pass(300)
			o.send(radiotest.RangeTest(tower, 1, -15))
		},
	} {
		o := setOut(t)
		o.send(radiotest.RangeTest(tower, 1, -15))
		o.pass(30)
		o.send(radiotest.RangeTest(tower, 2, -15))
		deafen(o)
		if name == "the cable is out" {
			o.send(radiotest.RangeTest(tower, 12, -15))
		}
		if o.state.Missed != 0 || o.misses() != (calibrate.Misses{}) {
			t.Errorf("%s: %s, %+v", name, o.state.Tally(), o.misses())
		}
	}
}

func TestASenderWithoutNumbersIsMissedByItsInterval(t *testing.T) {
	o := setOut(t)
	o.Steer(Setup{Scene: o.scene, Sender: tower, Interval: time.Minute})
	o.pass(200) // it may be off
	o.send(radiotest.Packet(tower, 67, nil, radiotest.Direct(-15)))
	o.pass(220)
	if o.state.Missed != 3 {
		t.Error(o.state.Tally())
	}
}

func TestOnlyWhatWasHeardHereIsRecorded(t *testing.T) {
	o := setOut(t)
	direct, again := radiotest.Direct(-5), radiotest.Fixed(6, 99)
	o.send(
		radiotest.Node(88, "Stranger", radiotest.Position(geo.At(50.1234567, 10.1234567), 1)),
		radiotest.Packet(88, 67, nil, direct, again),
		radiotest.Packet(88, 67, nil, direct, again),
		radiotest.Packet(tower, 1, []byte("Waiting since noon"), direct, radiotest.Fixed(7, o.clock()-3600)),
		radiotest.Packet(tower, 67, nil, direct, radiotest.Number(14, 1)), // MQTT
		radiotest.Packet(tower, 67, nil, direct, radiotest.Number(9, 1)),  // relayed twice
		radiotest.Packet(self, 3, radiotest.Position(geo.At(50.02, 10.02), o.clock(), radiotest.Number(23, 13))),
	)
	if geo.DistanceM(o.state.Here.Value, placeAfter(0)) > 1 {
		t.Errorf("its own blurred broadcast has moved the radio to %v", o.state.Here)
	}
	o.gps = false
	o.pass(200)
	o.send(radiotest.Packet(tower, 67, nil, direct))
	scene := o.result()
	if len(scene.Measured) != 1 || scene.Node(88).Label() != "Stranger" || !scene.Node(88).Position.Set || o.state.Heard != 3 {
		t.Errorf("%s: %+v", o.state.Tally(), scene.Measured)
	}
	if kept, _ := os.ReadFile(o.ws.InboxPath()); !strings.Contains(string(kept), "Waiting since noon") {
		t.Errorf("the inbox has %q", kept)
	}
}

func TestACrashLosesAtMostItsLastLine(t *testing.T) {
	o := setOut(t)
	o.send(radiotest.RangeTest(tower, 1, -3))
	o.pass(30)
	o.send(radiotest.RangeTest(tower, 2, -4))
	if found := Interrupted(o.ws.SurveyDir(), "town.meshplan"); len(found) > 0 {
		t.Fatal("a running survey counts as interrupted")
	}
	_, _ = o.Journal.file.WriteString(`{"frame":{"Fr`)
	o.Journal.Release()
	found := Interrupted(o.ws.SurveyDir(), "town.meshplan")
	if len(found) != 1 || len(Interrupted(o.ws.SurveyDir(), "other.meshplan")) > 0 {
		t.Fatalf("%d journals", len(found))
	}
	o.Journal = found[0]
	o.scene = o.result()
	if len(o.scene.Measured) != 2 || o.result() != o.scene {
		t.Errorf("%d measurements, and then %d", len(o.scene.Measured), len(o.result().Measured))
	}
	path, err := o.Journal.Finish()
	if err != nil {
		t.Fatal(err)
	}
	track, err := importer.LoadTrack(path)
	if err != nil || len(track) != 31 || geo.DistanceM(track[30].At, placeAfter(30)) > 1 || track[30].Time.Unix() != int64(o.clock()) {
		t.Errorf("the track has %d points: %v", len(track), err)
	}
	if len(Interrupted(o.ws.SurveyDir(), "town.meshplan")) > 0 {
		t.Error("a finished survey is offered again")
	}
}

// BenchmarkEightHours has a fix each second and a packet every three, from a range test and 100 other nodes.
// It fails unless the memory after eight hours is that after one.
func BenchmarkEightHours(b *testing.B) {
	liveKB := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1024
	}
	for b.Loop() {
		o, afterOneKB := setOut(b), 0.0
		for i := range 8 * 1200 {
			o.pass(3)
			o.send(radiotest.Packet(uint32(100+i%100), 67, nil, radiotest.Direct(-5), radiotest.Fixed(6, uint32(i+1))))
			if i%10 == 0 && i%70 > 20 {
				o.send(radiotest.RangeTest(tower, 1+i/10, -12))
			}
			if i == 1200 {
				afterOneKB = liveKB()
			}
		}
		grownKB := liveKB() - afterOneKB
		b.ReportMetric(grownKB, "KB-grown")
		b.ReportMetric(float64(o.state.Recorded), "frames")
		if grownKB > 100 {
			b.Errorf("memory grew by %.0f KB", grownKB)
		}
	}
}
