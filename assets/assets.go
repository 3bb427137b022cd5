// Package assets holds the files that are built into the program.
package assets

import "embed"

// Translations holds a folder per language, with a TOML file per feature.
//
//go:embed translations
var Translations embed.FS

// Devices is the device catalogue, in TOML.
//
//go:embed devices.toml
var Devices string

// Gazetteer is the world's towns, as places/convert writes them.
//
//go:embed places/gazetteer.bin
var Gazetteer string

// Icon is the program's icon, as a PNG drawn from icon.svg.
//
//go:embed icon.png
var Icon []byte

// Icons holds the toolbar's own icons, as SVG.
//
//go:embed icons
var Icons embed.FS
