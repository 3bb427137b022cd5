package measured

import (
	"meshplan/app/answer"
	"meshplan/model/calibrate"
)

type listing struct {
	Receptions   map[string]int               `json:"receptions"`
	Misses       listedMisses                 `json:"misses"`
	Places       int                          `json:"places"`
	BiasDB       *float64                     `json:"bias_db"`
	RMSEDB       *float64                     `json:"rmse_db"`
	Calibrations map[string]listedCalibration `json:"calibrations"`
	Points       []listedPoint                `json:"points"`
	Unproven     []string                     `json:"unproven_logs"`
	Assumptions  []string                     `json:"assumptions"`
	Changes      []string                     `json:"changes"`
}

type listedMisses struct {
	Counted  int `json:"counted"`
	Collided int `json:"collided"`
	Unplaced int `json:"unplaced"`
}

type listedCalibration struct {
	Verdict       string         `json:"verdict"`
	Value         *float64       `json:"value"`
	HeldOutRMSEDB *float64       `json:"held_out_rmse_db"`
	Summary       string         `json:"summary"`
	Senders       []listedSender `json:"senders,omitempty"`
}

type listedSender struct {
	Node     string  `json:"node"`
	OffsetDB float64 `json:"offset_db"`
	Places   int     `json:"places"`
}

type listedPoint struct {
	From        string  `json:"from"`
	To          string  `json:"to"`
	Lat         float64 `json:"lat"`
	Lon         float64 `json:"lon"`
	DistanceM   float64 `json:"distance_m"`
	Receptions  int     `json:"receptions"`
	Misses      int     `json:"misses"`
	Reading     string  `json:"reading"`
	MeasuredDB  float64 `json:"measured_db"`
	PredictedDB float64 `json:"predicted_db"`
	Status      string  `json:"status"`
}

func (r result) list(changes []string) listing {
	l := listing{
		Receptions: map[string]int{}, Misses: listedMisses(r.Misses), Places: r.Places,
		Calibrations: map[string]listedCalibration{}, Points: answer.Each(r.Points, listPoint),
		Unproven: append([]string{}, r.unproven...), Assumptions: append([]string{}, r.assumptions()...), Changes: changes,
	}
	for status, count := range r.Receptions {
		l.Receptions[calibrate.Status(status).String()] = count
	}
	if r.Accuracy.Set {
		l.BiasDB, l.RMSEDB = &r.Accuracy.Value.BiasDB, &r.Accuracy.Value.RMSEDB
	}
	for _, method := range calibrate.Methods {
		if r.asked.method.Or(method) == method {
			l.Calibrations[method.String()] = r.listCalibration(r.Calibration(method))
		}
	}
	return l
}

func (r result) listCalibration(k calibrate.Calibration) listedCalibration {
	listed := listedCalibration{Verdict: k.Verdict.String(), Summary: r.verdict(k)}
	if k.HeldOut.Set {
		listed.Value, listed.HeldOutRMSEDB = &k.Value, &k.HeldOut.Value.RMSEDB
	}
	for _, own := range k.Senders {
		listed.Senders = append(listed.Senders, listedSender{Node: own.Node.Label(), OffsetDB: own.OffsetDB, Places: own.Places})
	}
	return listed
}

func listPoint(p calibrate.Point) listedPoint {
	return listedPoint{
		From: p.From.Label(), To: p.To.Label(), Lat: p.ToAt.Lat(), Lon: p.ToAt.Lon(), DistanceM: p.DistanceM,
		Receptions: p.Receptions, Misses: p.Misses, Reading: p.Reading.String(),
		MeasuredDB: p.MeasuredDB, PredictedDB: p.PredictedDB, Status: p.Status.String(),
	}
}
