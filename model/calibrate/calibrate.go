package calibrate

import (
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

const (
	// MinPlaces is the fewest places with more than a bound that support a calibration.
	MinPlaces = 8
	// A calibration helps if it cuts the held-out RMSE by both of these.
	leastGainDB, leastGainShare = 0.5, 0.05
)

// Method is what a calibration changes.
type Method uint8

// An Offset is added to every path loss of the scene's model. Senders also gives each sender one of its
// own. Exponent fits the classic model's.
const (
	Offset Method = iota
	Senders
	Exponent
)

// Methods lists them all.
var Methods = []Method{Offset, Senders, Exponent}

func (m Method) String() string { return [...]string{"offset", "senders", "exponent"}[m] }

// Label is the method for people.
func (m Method) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Path loss offset"), i18n.Msg("An offset for each sender"), i18n.Msg("Classic model's exponent")}[m]
}

// Verdict says whether a calibration should be used.
type Verdict uint8

// Only one that Helps can be applied.
const (
	TooThin   Verdict = iota
	Lopsided          // every exact reading is in one sector
	OneSender         // fewer than two senders were heard at enough places
	TooCoarse
	Implausible
	InUse
	NoBetter
	Flattering
	Helps
)

// String is the verdict for scripts, which need not tell the kinds of thin data apart.
func (v Verdict) String() string {
	return [...]string{
		TooThin: "too_thin", Lopsided: "too_thin", OneSender: "too_thin", TooCoarse: "too_coarse", Implausible: "implausible",
		InUse: "no_better", NoBetter: "no_better", Flattering: "flattering", Helps: "helps",
	}[v]
}

// SenderOffset is the loss of one sender beyond the scene's offset.
type SenderOffset struct {
	Node     *model.Node
	OffsetDB float64
	Places   int // where it was heard
}

// Calibration is one method fitted to the measurements.
type Calibration struct {
	Method      Method
	Verdict     Verdict
	ExactPlaces int
	HeldOut     model.Opt[Accuracy] // on places that the fit had not seen; if absent, so is all below
	Value       float64             // the scene's whole offset in dB, or its exponent
	Senders     []SenderOffset

	measured []model.NodeID // the senders whose earlier offsets it replaces
}

// Calibration returns what a method makes of the measurements.
func (c *Comparison) Calibration(m Method) Calibration { return c.calibrations[m] }

// Apply returns the scene with the calibration, whatever its verdict.
func (k Calibration) Apply(scene *model.Scene) *model.Scene {
	if k.Method == Exponent {
		return asClassic(scene).With(func(s *model.Scene) { s.Exponent = model.Some(k.Value) })
	}
	offsetsDB := map[model.NodeID]float64{}
	for _, own := range k.Senders {
		offsetsDB[own.Node.ID] = own.OffsetDB
	}
	scene = scene.Update(k.measured, func(n *model.Node) {
		n.SenderOffsetDB = model.Opt[float64]{Value: offsetsDB[n.ID], Set: offsetsDB[n.ID] != 0}
	})
	return scene.With(func(s *model.Scene) { s.LossOffsetDB = k.Value })
}

// WithOffsets lists the nodes that have an offset as senders.
func WithOffsets(scene *model.Scene) []*model.Node {
	return slices.DeleteFunc(slices.Clone(scene.Nodes), func(n *model.Node) bool { return !n.SenderOffsetDB.Set })
}

// WithoutOffsets returns the scene without its own offset, and without those of its senders.
func WithoutOffsets(scene *model.Scene) *model.Scene {
	return scene.Update(model.IDs(WithOffsets(scene)), clearOffset).With(func(s *model.Scene) { s.LossOffsetDB = 0 })
}

func clearOffset(n *model.Node) { n.SenderOffsetDB = model.Opt[float64]{} }

func (c *Comparison) calibrate(m Method, samples []sample) Calibration {
	k := Calibration{Method: m, ExactPlaces: exactPlaces(samples)}
	if k.ExactPlaces < MinPlaces {
		if c.Receptions[Coarse] > c.Receptions[Counted] {
			k.Verdict = TooCoarse
		}
		return k
	}
	f := m.fit(samples)
	if m == Senders && len(f.senders) < 2 {
		k.Verdict = OneSender
		return k
	}
	k.HeldOut = heldOut(m, samples)
	if !k.HeldOut.Set {
		k.Verdict = Lopsided
		return k
	}
	k.Value, k.Senders = link.Tenths(c.Scene.LossOffsetDB-f.surplus), f.senders
	switch m {
	case Exponent:
		k.Value = math.Round(100*(c.Scene.Exponent.Or(c.Scene.Environment.Exponent())-f.surplus)) / 100
	case Senders:
		for _, own := range bySender(samples) {
			k.measured = append(k.measured, own[0].From.ID)
		}
	case Offset:
	}
	k.Verdict = c.judge(k, samples)
	return k
}

func (c *Comparison) judge(k Calibration, samples []sample) Verdict {
	now, thenDB := c.Accuracy.Value, k.HeldOut.Value.RMSEDB
	switch {
	case !k.plausible():
		return Implausible
	case sameCalibration(c.Scene, k.Apply(c.Scene)):
		return InUse
	case now.RMSEDB-thenDB < max(leastGainDB, leastGainShare*now.RMSEDB):
		return NoBetter
	case now.BiasDB > 0 && flatters(samples, sample.errorDB, now.BiasDB):
		return Flattering
	}
	return Helps
}

// plausible reports whether every value is within the range of its setting.
func (k Calibration) plausible() bool {
	key := "loss_offset_db"
	if k.Method == Exponent {
		key = "exponent"
	}
	refused := func(own SenderOffset) bool {
		return model.NodeSettings.Find("sender_offset_db").Set(nil, new(model.Node), model.FormatNumber(own.OffsetDB)) != nil
	}
	err := model.SceneSettings.Find(key).Set(nil, new(model.Scene), model.FormatNumber(k.Value))
	return err == nil && !slices.ContainsFunc(k.Senders, refused)
}

func sameCalibration(a, b *model.Scene) bool {
	sameOffset := func(a, b *model.Node) bool { return a.SenderOffsetDB == b.SenderOffsetDB }
	return a.Model == b.Model && a.Exponent == b.Exponent && a.LossOffsetDB == b.LossOffsetDB &&
		slices.EqualFunc(a.Nodes, b.Nodes, sameOffset)
}
