package survey

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// Prediction is what the model expects of a frame.
type Prediction struct {
	PredictedDB model.Opt[float64] // absent unless the frame was direct, and both ends have positions
	DistanceM   float64
	Guessed     bool // the ground is missing or too coarse
}

// Predict gives the SNR of a sender at a frame's receiver, whatever is pinned.
func Predict(scene *model.Scene, ground *terrain.Map, sender *model.Node, m *model.Measurement) Prediction {
	if !m.ToAt.Set || !m.FromAt.Else(sender.Position).Set || m.HopsAway.Value > 0 {
		return Prediction{}
	}
	receiver := calibrate.DefaultOptions().Receiver
	receiver.Node = m.To
	from, to := calibrate.Ends(scene, ground, sender, receiver.In(scene), m)
	path := new(link.Tracer).Path(from, to)
	return Prediction{
		PredictedDB: model.Some(link.Receive(from, to, path.LossDB).SNRDB),
		DistanceM:   path.DistanceM, Guessed: path.Terrain != link.Complete,
	}
}

// typedSource is the source of readings that the user types.
const typedSource = "typed"

// Typed is a direct reading of a sender at a place or, without an SNR, that it could not be heard there.
func Typed(sender *model.Node, at orb.Point, snrDB model.Opt[float64]) model.Measurement {
	return model.Measurement{
		From: sender.ID, ToAt: model.Some(at), SNRDB: snrDB.Value, Missed: !snrDB.Set, HopsAway: model.Some(0), Source: typedSource,
	}
}

// WithReading returns the scene with a measurement added.
func WithReading(scene *model.Scene, m model.Measurement) *model.Scene {
	return scene.With(func(s *model.Scene) { s.Measured = append(slices.Clip(s.Measured), m) })
}

// Reading is the event of a typed reading.
func Reading(scene *model.Scene, ground *terrain.Map, sender *model.Node, m model.Measurement) Event {
	e := Event{Kind: Heard, Frame: m, Sender: sender.Label(), Prediction: Predict(scene, ground, sender, &m)}
	if m.Missed {
		e.Kind = Missed
	}
	return e
}
