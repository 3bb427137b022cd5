//go:build deps

// Package main pins libraries that no package imports yet.
package main

import (
	_ "codeberg.org/go-pdf/fpdf"
	_ "fyne.io/fyne/v2/app"
	_ "fyne.io/fyne/v2/dialog"
	_ "fyne.io/fyne/v2/test"
	_ "github.com/BurntSushi/toml"
	_ "github.com/cenkalti/backoff/v5"
	_ "github.com/creack/pty"
	_ "github.com/gofrs/flock"
	_ "github.com/google/go-cmp/cmp"
	_ "github.com/hajimehoshi/ebiten/v2"
	_ "github.com/hashicorp/golang-lru/v2"
	_ "github.com/jeandeaual/go-locale"
	_ "github.com/klauspost/compress/zlib"
	_ "github.com/mattn/go-sqlite3"
	_ "github.com/paulmach/orb/geojson"
	_ "github.com/schollz/progressbar/v3"
	_ "github.com/spf13/cobra"
	_ "github.com/tidwall/gjson"
	_ "go.bug.st/serial"
	_ "go.yaml.in/yaml/v3"
	_ "golang.org/x/image/webp"
	_ "golang.org/x/net/html/charset"
	_ "golang.org/x/sync/errgroup"
	_ "golang.org/x/term"
	_ "golang.org/x/text/message"
	_ "gonum.org/v1/gonum/stat/distuv"
	_ "gonum.org/v1/plot/plotter"
	_ "google.golang.org/protobuf/encoding/protowire"
	_ "pgregory.net/rapid"
)
