package propagation

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/terrain"
)

// ShortPathM is the length under which less and less can stand between two antennas.
const ShortPathM = 100

// TerrainLoss is the terrain model's result, as terms that add up.
type TerrainLoss struct {
	Basic
	Tx, Rx   Terminal
	StreetDB float64 // Okumura-Hata's excess, for an antenna below the roofs of a city
	ShortDB  float64 // what a path under ShortPathM is spared: zero or less

	Nu float64 // of the Bullington edge
}

// TotalDB is the path loss.
func (l *TerrainLoss) TotalDB() float64 {
	return l.Basic.TotalDB() + l.Tx.LossDB + l.Rx.LossDB + l.StreetDB + l.ShortDB
}

// terrainModel is P.1812 between antennas raised out of their clutter, P.2108 for each end, and
// Okumura-Hata in city streets.
type terrainModel struct {
	method
	environment    model.Environment
	logGHz, logMHz float64
	standing       standing

	whole  whole
	single [1]reckoning // of a whole profile
	sweep  sweep
}

func (m *terrainModel) tune(s Settings) {
	m.method, m.environment, m.standing = newMethod(s.FrequencyMHz/1000), s.Environment, standing{}
	m.logGHz, m.logMHz = log10(m.ghz), log10(s.FrequencyMHz)
}

func (m *terrainModel) Sample(into *terrain.Profile, ground *terrain.Map, a, b orb.Point) {
	ground.Sample(into, a, b)
}

func (m *terrainModel) Loss(ground *terrain.Profile, tx, rx End) Loss {
	l := m.over(ground, &tx, &rx)
	return Loss{TotalDB: l.TotalDB(), DiffractionDB: l.EdgeDB + l.SphereDB}
}

func (m *terrainModel) Explain(ground *terrain.Profile, tx, rx End) Terms {
	return new(m.over(ground, &tx, &rx))
}

func (m *terrainModel) Obstacles(ground *terrain.Profile, tx, rx End) Obstacles {
	l := m.over(ground, &tx, &rx)
	o := Obstacles{ClutterM: make([]float64, len(ground.HeightsM)), TxHeightM: l.Tx.RaisedM, RxHeightM: l.Rx.RaisedM}
	for run := range m.whole.runs {
		for i, p := range m.whole.run(run) {
			o.ClutterM[1+run*runPoints+i] = p.clutterM
		}
	}
	return o
}

// over is the loss over a whole profile.
func (m *terrainModel) over(ground *terrain.Profile, tx, rx *End) TerrainLoss {
	heightsM, last, r := ground.HeightsM, len(ground.HeightsM)-1, &m.single[0]
	txSide := foreground{endM: heightsM[0], heightsM: heightsM[1:last], stepKm: stepKm(ground), pathKm: lengthKm(ground)}
	rxSide := txSide
	rxSide.endM, rxSide.backward = heightsM[last], true
	m.terminal(&r.loss.Tx, tx, &txSide)
	m.terminal(&r.loss.Rx, rx, &rxSide)

	m.whole.survey(ground, m.environment, tx, rx)
	r.tx, r.rx = &m.whole.tx, &m.whole.rx
	r.path, r.climate = m.whole.reduce(r.loss.Tx.RaisedM, r.loss.Rx.RaisedM), climateOf(ground)
	m.finish(m.single[:])
	return r.loss
}

// reckoning is a path on its way through the formulas.
type reckoning struct {
	tx, rx  *End
	path    path
	climate climate
	loss    TerrainLoss

	sphere    sphere
	angleMrad float64 // θ, the angular distance
	groundDB  float64 // Lbam: by diffraction or through a duct
}

// finish fills in the terms of losses that follow from their terminals and their paths.
func (m *terrainModel) finish(batch []reckoning) {
	m.median(batch)
	for i := range batch {
		r := &batch[i]
		l, p := &r.loss, &r.path
		l.StreetDB, l.ShortDB = 0, 0
		if r.tx.InCity() || r.rx.InCity() {
			l.StreetDB = m.streetDB(r.tx, r.rx, p.rxGroundM-p.txGroundM, p.km, l.TotalDB())
		}
		if share := p.km * (1000.0 / ShortPathM); share < 1 {
			l.ShortDB = (share - 1) * (l.TotalDB() - l.FreeSpaceDB)
		}
	}
}
