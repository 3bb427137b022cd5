package assets

import _ "embed" // for go:embed

// The files below are made by terrain/convert.py, which describes their formats.
var (
	// DemoTerrain is the elevation grid under the demo scene.
	//
	//go:embed terrain/jacksboro.bin
	DemoTerrain []byte

	// Land is the world's land at 1:50 million.
	//
	//go:embed terrain/land-50m.bin
	Land []byte

	// DetailedLand is the world's land at 1:10 million.
	//
	//go:embed terrain/land-10m.bin
	DetailedLand []byte

	// Borders is the borders between countries at 1:50 million.
	//
	//go:embed terrain/borders-50m.bin
	Borders []byte

	// Countries is the country of every tenth of a degree.
	//
	//go:embed terrain/countries.gz
	Countries []byte
)
