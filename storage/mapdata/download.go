package mapdata

// Getting an area has two steps. Planning finds what the folder lacks and, by reading the indexes of the
// map and of the land cover on their servers, how large that is. Running the plan fetches it. Each kind
// of data is planned and fetched on its own, so that one server's failure costs the others nothing.
// Whatever has arrived is kept, and planning again finds only the rest.

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/paulmach/orb/maptile"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/fetch"
)

// Addresses is where each kind of data comes from.
type Addresses struct {
	Terrain string   // of Terrarium tiles, with {z}, {x} and {y}
	Maps    []string // of PMTiles files, or of lists of builds; each is tried if the one before fails
	Cover   string   // of the folder of WorldCover's files
}

// Request asks for some kinds of data about a region.
type Request struct {
	Region terrain.Region
	Kinds  []Kind
	From   Addresses
	Packed []model.TerrainBlob // of the scene; what they hold is not fetched again

	// Zoom is that of terrain tiles. If it is given, they are fetched even where files have good terrain.
	Zoom model.Opt[int]
	// Patience replaces the usual one, if it is set.
	Patience fetch.Patience
}

// Part is the download of one kind of data.
type Part struct {
	Kind      Kind
	Host      string
	Bytes     int64 // still to fetch
	Estimated bool  // Bytes is a guess
	Stored    bool  // the folder lacks nothing of this kind
	Err       error // why it cannot be planned, or did not finish
	GotBytes  int64

	Tiles    elevation.Plan // of terrain
	GotTiles int

	fetch func(ctx context.Context, progress work.Progress) (elevation.Downloaded, error) // nil for nothing
}

// Wanted reports whether running the part would add anything.
func (p Part) Wanted() bool { return p.fetch != nil && p.Err == nil }

// Plan is a download that has not started or, after Run, its outcome.
type Plan struct {
	Parts []Part

	folder  *Folder
	request Request
}

// Plan works out a download. It contacts the servers of the map and the land cover if the folder lacks those.
func (f *Folder) Plan(ctx context.Context, r Request) (Plan, error) {
	if len(r.Region) == 0 {
		return Plan{}, elevation.ErrNoRegion
	}
	r.Patience = cmp.Or(r.Patience, fetch.UsualPatience)
	plan := Plan{Parts: make([]Part, len(r.Kinds)), folder: f, request: r}
	var group sync.WaitGroup
	for i, kind := range r.Kinds {
		group.Go(func() { plan.Parts[i] = f.planPart(ctx, r, kind) })
	}
	group.Wait()
	return plan, ctx.Err()
}

// mostAttempts is for a file that is replaced on its server meanwhile.
const mostAttempts = 3

func (f *Folder) planPart(ctx context.Context, r Request, kind Kind) (part Part) {
	planner := [kinds]func(context.Context, Request, *Part) error{f.planTerrain, f.planMap, f.planCover}[kind]
	for range mostAttempts {
		part = Part{Kind: kind}
		part.Err = work.Guard(func() error { return planner(ctx, r, &part) })
		if !errors.Is(part.Err, fetch.ErrChanged) {
			break
		}
	}
	return part
}

// Bytes is the size of the download.
func (p Plan) Bytes() (bytes int64) {
	for _, part := range p.Parts {
		if part.Wanted() {
			bytes += part.Bytes
		}
	}
	return bytes
}

// Wanted reports whether running the plan would add anything.
func (p Plan) Wanted() bool { return slices.ContainsFunc(p.Parts, Part.Wanted) }

// Err names each kind of data that failed, and why.
func (p Plan) Err() error {
	var failures []error
	for _, part := range p.Parts {
		if part.Err != nil {
			failures = append(failures, i18n.Errorf("%v: %v", part.Kind.Label(), part.Err))
		}
	}
	return errors.Join(failures...)
}

// Run fetches all parts side by side, and returns the plan with what each got and how it failed.
func (p Plan) Run(ctx context.Context, progress work.Progress) Plan {
	allBytes := float64(max(p.Bytes(), 1))
	p.Parts = slices.Clone(p.Parts)
	var mutex sync.Mutex
	var doneBytes [kinds]float64
	var group sync.WaitGroup
	for i, part := range p.Parts {
		report := func(done float64) {
			mutex.Lock()
			defer mutex.Unlock()
			doneBytes[part.Kind] = done * float64(part.Bytes)
			progress.Report((doneBytes[Terrain] + doneBytes[Map] + doneBytes[Cover]) / allBytes)
		}
		group.Go(func() { p.runPart(ctx, &p.Parts[i], report) })
	}
	group.Wait()
	return p
}

func (p Plan) runPart(ctx context.Context, part *Part, progress work.Progress) {
	current := *part
	for attempt := 1; current.Wanted(); attempt++ {
		part.Err = work.Guard(func() error {
			got, err := current.fetch(ctx, progress)
			part.GotBytes, part.GotTiles = part.GotBytes+got.Bytes, part.GotTiles+got.Tiles
			return err
		})
		if !errors.Is(part.Err, fetch.ErrChanged) || attempt == mostAttempts {
			return
		}
		current = p.folder.planPart(ctx, p.request, part.Kind)
		part.Err = current.Err
	}
}

func (f *Folder) unfinished() string { return filepath.Join(f.library.DataDir, "cache", "downloads") }

func (r Request) server(address string) (fetch.Server, error) {
	server, err := fetch.NewServer(address)
	server.Patience = r.Patience
	return server, err
}

func (f *Folder) planTerrain(_ context.Context, r Request, part *Part) (err error) {
	part.Tiles, err = f.Terrain.Plan(r.Region, r.Zoom.Or(elevation.DefaultZoom))
	if err != nil {
		return err
	}
	if !r.Zoom.Set {
		ground, _ := f.Ground(r.Packed) // what cannot be used is fetched
		part.Tiles.Missing = slices.DeleteFunc(part.Tiles.Missing, func(tile maptile.Tile) bool {
			return WellKnown(ground, within(r.Region, tile))
		})
	}
	part.Bytes, part.Estimated, part.Stored = part.Tiles.Bytes(), true, len(part.Tiles.Missing) == 0
	if part.Stored {
		return nil
	}
	server, err := elevation.NewServer(r.From.Terrain)
	if err != nil {
		return err
	}
	server.Patience, part.Host = r.Patience, server.Host()
	tiles := part.Tiles
	part.fetch = func(ctx context.Context, progress work.Progress) (elevation.Downloaded, error) {
		return f.Terrain.Download(ctx, server, tiles, progress)
	}
	return nil
}

// within is the part of a region that lies in a tile, or the whole tile if that is on another turn of the globe.
func within(region terrain.Region, tile maptile.Tile) (part terrain.Region) {
	edges := tile.Bound()
	for _, box := range region {
		if box.Intersects(edges) {
			box.Min[0], box.Min[1] = max(box.Left(), edges.Left()), max(box.Bottom(), edges.Bottom())
			box.Max[0], box.Max[1] = min(box.Right(), edges.Right()), min(box.Top(), edges.Top())
			part = append(part, box)
		}
	}
	if part == nil {
		return terrain.Region{edges}
	}
	return part
}

// WellKnown reports whether a small region has terrain of 3″ or finer throughout. Fetching slightly finer
// tiles there would change the results on the user's own files without their asking.
func WellKnown(ground *terrain.Map, region terrain.Region) bool {
	const fineEnoughM = 100
	spot, known := ground.Elevation(region[0].Center())
	return known && spot.ResolutionM <= fineEnoughM && ground.KnownShare(region) == 1
}
