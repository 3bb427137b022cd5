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

	whole whole
	sweep sweep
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

func (m *terrainModel) Sweep(radial *terrain.Profile, tx End) Sweep {
	m.sweep.start(m, radial, tx)
	return &m.sweep
}

// over is the loss over a whole profile.
func (m *terrainModel) over(ground *terrain.Profile, tx, rx *End) (l TerrainLoss) {
	heightsM, km, step := ground.HeightsM, lengthKm(ground), stepKm(ground)
	last := len(heightsM) - 1
	txSide := foreground{endM: heightsM[0], heightsM: heightsM[1:last], firstKm: step, stepKm: step, pathKm: km}
	rxSide := txSide
	rxSide.endM, rxSide.backward = heightsM[last], true
	m.terminal(&l.Tx, tx, &txSide)
	m.terminal(&l.Rx, rx, &rxSide)

	m.whole.survey(ground, m.environment, tx, rx)
	p := m.whole.reduce(l.Tx.RaisedM, l.Rx.RaisedM)
	climate := climateOf(ground)
	m.finish(&l, &p, &climate, tx, rx)
	l.Nu = p.nu(p.edge, m.wavelengthM)
	return l
}

// finish fills in the terms of a loss that follow from its terminals and its path.
func (m *terrainModel) finish(l *TerrainLoss, p *path, c *climate, tx, rx *End) {
	l.Basic, l.StreetDB, l.ShortDB = m.median(p, c), 0, 0
	if tx.InCity() || rx.InCity() {
		l.StreetDB = m.streetDB(tx, rx, p.rxGroundM-p.txGroundM, p.km, l.TotalDB())
	}
	if share := p.km * (1000.0 / ShortPathM); share < 1 {
		l.ShortDB = (share - 1) * (l.TotalDB() - l.FreeSpaceDB)
	}
}
