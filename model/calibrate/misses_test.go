package calibrate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/storage/refdata"
	"meshplan/storage/refdata/refground"
)

const floorDB = -17.5 // of LongFast

var setOff = time.Date(2026, 9, 21, 10, 0, 0, 0, time.UTC)

// spiral drives away from the tower, round and round, and logs the frames that are above the floor.
func spiral(surplusDB float64) (*model.Scene, []model.TrackPoint) {
	s, random := plain(), rand.New(rand.NewPCG(3, 4))
	var track []model.TrackPoint
	bearingDeg := 0.0
	for i := range 1500 {
		distanceM := 2000 + 3*float64(i)
		bearingDeg += 300 / distanceM * 180 / math.Pi
		m := heard(geo.Destination(origin, bearingDeg, distanceM), snrDB(distanceM, 3)+surplusDB+8*random.NormFloat64())
		m.Sequence, m.Time = i+1, setOff.Add(time.Duration(i)*30*time.Second)
		track = append(track, model.TrackPoint{At: m.ToAt.Value, Time: m.Time})
		if m.SNRDB >= floorDB {
			s.Measured = append(s.Measured, m)
		}
	}
	return s, track
}

func changed(s *model.Scene, change func(*model.Measurement)) *model.Scene {
	return s.With(func(s *model.Scene) {
		s.Measured = slices.Clone(s.Measured)
		for i := range s.Measured {
			change(&s.Measured[i])
		}
	})
}

func TestMissesTakeTheLuckOutOfALog(t *testing.T) {
	numbered, track := spiral(-10)
	bare := changed(numbered, func(m *model.Measurement) { m.Sequence = 0 })
	if c := compare(t, bare, flat()); c.Accuracy.Value.BiasDB < -6 || !c.Blind {
		t.Fatalf("the receptions alone give %+v, so this log shows nothing", c.Accuracy)
	}
	walked, timed := flat(), flat()
	walked.Walk = calibrate.Walk{Track: track, Interval: 30 * time.Second}
	timed.Walk = calibrate.Walk{Track: track}
	for name, c := range map[string]*calibrate.Comparison{
		"by numbers":         compare(t, numbered, flat()),
		"by the track":       compare(t, bare, walked),
		"by both":            compare(t, numbered, timed),
		"in another zone":    compare(t, changed(bare, func(m *model.Measurement) { m.Time = m.Time.Add(3 * time.Hour) }), walked),
		"without a GPS":      compare(t, changed(bare, func(m *model.Measurement) { m.ToAt = model.Opt[orb.Point]{} }), walked),
		"in a log, reversed": compare(t, numbered.With(func(s *model.Scene) { s.Measured = slices.Clone(s.Measured); slices.Reverse(s.Measured) }), flat()),
	} {
		k := c.Calibration(calibrate.Offset)
		near(t, name+": offset", k.Value, 10, 1)
		near(t, name+": held-out RMSE", k.HeldOut.Value.RMSEDB, 8, 0.8)
		if c.Blind || c.Misses.Counted+len(numbered.Measured) > 1500 {
			t.Errorf("%s: %+v beside %d receptions, blind: %v", name, c.Misses, len(numbered.Measured), c.Blind)
		}
	}
}

func TestWhichFramesCountAsMissed(t *testing.T) {
	// frame is heard so many steps of 100 m to the north.
	frame := func(number, steps int, snrDB float64) model.Measurement {
		m := heard(geo.Destination(origin, 0, 1000+100*float64(steps)), snrDB)
		m.Sequence = number
		return m
	}
	with := func(m model.Measurement, change func(*model.Measurement)) model.Measurement {
		change(&m)
		return m
	}
	miss := func(m *model.Measurement) { m.Missed = true }
	relayed := func(m *model.Measurement) { m.HopsAway = model.Some(1) }
	unproven := func(m *model.Measurement) { m.HopsAway = model.Opt[int]{} }
	type log = []model.Measurement
	for name, c := range map[string]struct {
		log  log
		want calibrate.Misses
	}{
		"a gap":           {log{frame(1, 1, -15), frame(4, 4, -15)}, calibrate.Misses{Counted: 2}},
		"one, when faint": {log{frame(1, 1, 0), frame(3, 3, -15)}, calibrate.Misses{Counted: 1}},
		"a collision":     {log{frame(1, 1, 0), frame(3, 3, 0)}, calibrate.Misses{Collided: 1}},
		"through a relay": {log{frame(1, 1, -15), with(frame(2, 2, 9), relayed), frame(3, 3, -15)}, calibrate.Misses{Counted: 1}},
		"straight on":     {log{frame(1, 1, -15), frame(2, 2, -15), frame(3, 3, -15), frame(24, 24, -15)}, calibrate.Misses{Counted: 20}},
		"there and back":  {log{frame(1, 1, -15), frame(2, 2, -15), frame(3, 3, -15), frame(24, 4, -15)}, calibrate.Misses{Unplaced: 20}},
		"not vouched for": {log{with(frame(1, 1, -15), unproven), with(frame(4, 4, -15), unproven)}, calibrate.Misses{}},
		"sorted by SNR":   {log{frame(5, 5, -9), frame(1, 1, -10), frame(4, 4, -11), frame(2, 2, -12)}, calibrate.Misses{}},
		"recorded":        {log{frame(1, 1, -15), with(frame(2, 2, 0), miss), frame(3, 3, -15)}, calibrate.Misses{Counted: 1}},
		"switched off":    {log{frame(8, 1, -15), with(frame(9, 2, 0), miss), with(frame(10, 3, 0), miss), frame(1, 4, -15)}, calibrate.Misses{}},
	} {
		s := plain()
		s.Measured = c.log
		if got := compare(t, s, flat()).Misses; got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAWalkSaysWhatItLacks(t *testing.T) {
	s := drive(5, 0, func(float64) float64 { return 0 })
	timed := []model.TrackPoint{{At: origin, Time: setOff}, {At: origin, Time: setOff.Add(time.Minute)}}
	for want, walk := range map[string]calibrate.Walk{
		"no times":   {Track: []model.TrackPoint{{At: origin}, {At: origin}}, Interval: time.Minute},
		"interval":   {Track: timed},
		"which node": {Track: timed, Sender: 999, Interval: time.Minute},
	} {
		if _, err := calibrate.Compare(t.Context(), s, nil, calibrate.Options{Walk: walk}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Two senders are heard at 15 places each, one 8 dB weaker than predicted and one as predicted. The offset of
// all is 4 dB, and each sender gets 15/20 of its difference from that.
func TestEachSenderGetsMostOfItsOwnOffset(t *testing.T) {
	s := plain()
	s.Nodes = append(s.Nodes, s.Nodes[0].With(func(n *model.Node) { n.ID, n.Position = home, model.Some(geo.Destination(origin, 0, 1000)) }))
	for i := range 30 {
		sender := s.Nodes[i%2]
		m := heard(geo.Destination(sender.Position.Value, 12*float64(i), 4000), snrDB(4000, 3)-8*float64(i%2))
		m.From = sender.ID
		s.Measured = append(s.Measured, m)
	}
	k := compare(t, s, flat()).Calibration(calibrate.Senders)
	calibrated := k.Apply(s)
	got := [3]float64{calibrated.LossOffsetDB, calibrated.Nodes[0].SenderOffsetDB.Value, calibrated.Nodes[1].SenderOffsetDB.Value}
	if k.Verdict != calibrate.Helps || got != [3]float64{4, -3, 3} {
		t.Fatalf("%v: %v", k.Verdict, got)
	}
	table, err := link.Build(t.Context(), calibrated, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "from the tower", table.Signal(0, 1).SNRDB, snrDB(1000, 3)-1, 0.01)
	near(t, "from home", table.Signal(1, 0).SNRDB, snrDB(1000, 3)-7, 0.01)
	again := compare(t, calibrated, flat())
	near(t, "RMSE afterwards", again.Accuracy.Value.RMSEDB, 1, 0.01)
	if verdict := again.Calibration(calibrate.Senders).Verdict; verdict != calibrate.InUse {
		t.Errorf("a second calibration is %v", verdict)
	}
	near(t, "RMSE once cleared", compare(t, calibrate.WithoutOffsets(calibrated), flat()).Accuracy.Value.RMSEDB, math.Sqrt(32), 0.01)
}

func TestATypedReadingCountsOnce(t *testing.T) {
	s, n := plain(), model.NewNode(home, "Home")
	n.Position = model.Some(geo.Destination(origin, 0, 4000))
	s.Nodes = append(s.Nodes, n)
	s = s.WithPin(tower, home, model.Some(snrDB(4000, 3)-6))
	c := compare(t, s, flat())
	near(t, "bias", c.Accuracy.Value.BiasDB, -6, 0.01)

	s.Measured = []model.Measurement{{From: home, To: tower, SNRDB: -3, HopsAway: model.Some(0)}}
	s = s.WithPins(compare(t, s, flat()).Pins...)
	if total := compare(t, s, flat()).Total(); total != 2 {
		t.Errorf("a reading and a pinned reception count as %d", total)
	}
	raised := s.Update([]model.NodeID{home}, func(n *model.Node) { n.HeightM = 20 })
	if total := compare(t, raised, flat()).Total(); total != 1 {
		t.Errorf("with lapsed pins there are %d", total)
	}
}

// brno has each gateway as a sender, which by reciprocity loses as much as it would in receiving. Their
// positions are inferred and private, so no message shows one.
func brno(t *testing.T) *model.Scene {
	const powerDBm, quietDBm = 20, -125
	s, gateways := model.NewScene(), map[string]*model.Node{}
	s.Environment, s.Region, s.NoiseFloorDBm = model.Urban, lora.EU868, quietDBm
	gainDBi := s.Resolve(model.NewNode(1, "")).Beam.PeakDBi
	for _, row := range refdata.Table(t, "measurements/field/brno_lora.csv") {
		n := gateways[row["site_id"]]
		if n == nil {
			n = model.NewNode(model.NodeID(100+len(gateways)), "")
			n.Position, n.HeightM = model.Some(geo.At(row.Number("lat_a"), row.Number("lon_a"))), row.Number("height_a_m")
			// The cable takes what makes the margin zero at the gateway's limit.
			n.TxPowerDBm, n.CableLossDB = model.Some[float64](powerDBm), powerDBm+2*gainDBi-quietDBm-floorDB-row.Number("limit_db")
			gateways[row["site_id"]], s.Nodes = n, append(s.Nodes, n)
		}
		m := heard(geo.At(row.Number("lat_b"), row.Number("lon_b")), floorDB+row.Number("limit_db")-row.Number("measured_loss_db"))
		m.From, m.RSSIDBm, m.Missed = n.ID, model.Some(quietDBm+m.SNRDB), row["kind"] != "value"
		s.Measured = append(s.Measured, m)
	}
	return s
}

// An independent fit, on half of the city's 3 km blocks and scored on the other half, went from 11.4 to 9.8 dB.
// Its blocks were not quite these. The half that starts at 11.4 dB is the easier one, so both are scored.
func TestSendersOffsetsHelpInBrno(t *testing.T) {
	whole, ground := brno(t), refground.File(t, "measurements/field/brno.tif")
	score := func(s *model.Scene) *calibrate.Comparison {
		c, err := calibrate.Compare(t.Context(), s, ground, calibrate.DefaultOptions(), nil)
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	var halves [2]model.Scene
	for i := range halves {
		halves[i] = *whole
		halves[i].Measured = slices.DeleteFunc(slices.Clone(whole.Measured), func(m model.Measurement) bool {
			const blocksPerDeg = geo.MetresPerDegree / 3000
			at := m.ToAt.Value
			return (int(at.Lat()*blocksPerDeg)+int(at.Lon()*blocksPerDeg*math.Cos(49.2*math.Pi/180)))%2 == i
		})
	}
	for i, want := range []struct{ beforeDB, mostAfterDB float64 }{{11.4, 10.3}, {11.8, 11.3}} {
		k, unseen := score(&halves[1-i]).Calibration(calibrate.Senders), &halves[i]
		beforeDB, afterDB := score(unseen).Accuracy.Value.RMSEDB, score(k.Apply(unseen)).Accuracy.Value.RMSEDB
		t.Logf("half %d: from %.2f to %.2f dB", i, beforeDB, afterDB)
		near(t, "RMSE before", beforeDB, want.beforeDB, 0.3)
		if k.Verdict != calibrate.Helps || !(afterDB < want.mostAfterDB) {
			t.Errorf("half %d: %v, and the RMSE is then %.2f dB", i, k.Verdict, afterDB)
		}
	}
	c := score(whole)
	k := c.Calibration(calibrate.Senders)
	t.Logf("the whole city, by sectors: from %.2f to %.2f dB", c.Accuracy.Value.RMSEDB, k.HeldOut.Value.RMSEDB)
	if k.Verdict != calibrate.Helps {
		t.Errorf("the whole city's calibration is %v", k.Verdict)
	}
}
