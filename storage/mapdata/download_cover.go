package mapdata

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/fetch"
	"meshplan/storage/landcover"
	"meshplan/storage/safefile"
)

// coverCut is the blocks that are to be cut from one of WorldCover's files on a server.
type coverCut struct {
	home   string
	server fetch.Server
	file   landcover.File
	blocks map[image.Point]bool
	parts  *fetch.Parts
}

func (f *Folder) planCover(ctx context.Context, r Request, part *Part) error {
	if _, err := mapTiles(r.Region, landcover.MapZoom); err != nil { // the same limit of size
		return err
	}
	f.Terrain.Refresh()
	ground, _ := f.Ground(r.Packed) // what cannot be used is fetched
	sheets, allBlocks := landcover.Sheets(r.Region, coverFiles(ground))
	part.Stored = len(sheets) == 0
	if part.Stored {
		return nil
	}
	server, err := r.server(r.From.Cover)
	if err != nil {
		return err
	}
	part.Host = server.Host()
	var cuts []coverCut
	absentBlocks := 0
	for _, sheet := range sheets {
		cut, err := f.openSheet(ctx, server, r.From.Cover, sheet)
		switch {
		case errors.Is(err, fetch.ErrNotFound): // the open sea has no files
			absentBlocks += len(sheet.Wanted)
		case err != nil:
			return err
		case len(cut.blocks) > 0:
			cuts, part.Bytes = append(cuts, cut), part.Bytes+cut.parts.MissingBytes()
		}
	}
	if absentBlocks == allBlocks {
		return i18n.Errorf("the server %s has no %s (HTTP 404); unless this is open sea, check its address", server.Host(), sheets[0].Name)
	}
	if len(cuts) > 0 {
		part.fetch = func(ctx context.Context, progress work.Progress) (elevation.Downloaded, error) {
			defer f.Terrain.Refresh()
			return fetchCover(ctx, cuts, progress)
		}
	}
	return nil
}

func (f *Folder) openSheet(ctx context.Context, server fetch.Server, folder string, sheet landcover.Sheet) (coverCut, error) {
	address, _ := url.JoinPath(folder, sheet.Name) // the server has checked it
	remote, err := server.Open(ctx, address, landcover.HeadBytes)
	if err != nil {
		return coverCut{}, err
	}
	file, err := landcover.Open(remote.At(ctx), remote.Bytes())
	if err != nil {
		return coverCut{}, blame(server, err)
	}
	cut := coverCut{home: f.Terrain.CoverPath(sheet.Name), server: server, blocks: file.BlocksIn(sheet.Wanted)}
	var spans []fetch.Span
	for block := range cut.blocks {
		spans = append(spans, file.Span(block))
	}
	cut.parts = remote.Parts(f.unfinished(), spans)
	cut.file = landcover.File{File: file.From(cut.parts)}
	return cut, nil
}

func fetchCover(ctx context.Context, cuts []coverCut, progress work.Progress) (got elevation.Downloaded, failure error) {
	for i, cut := range cuts {
		share := 1 / float64(len(cuts))
		bytes, err := cut.parts.Fetch(ctx, progress.Part(float64(i)*share, float64(i+1)*share))
		got.Bytes += bytes
		if err != nil {
			return got, err
		}
		failure = cmp.Or(failure, cut.keep())
	}
	return got, failure
}

// keep adds the sound blocks to those that earlier downloads cut from the same file.
func (c coverCut) keep() (damage error) {
	stored := map[image.Point][]byte{}
	for block := range c.blocks {
		_, err := c.file.Check(block)
		if err == nil {
			stored[block], err = c.file.Stored(block)
		}
		if err != nil {
			damage = c.server.Blame(i18n.Errorf("%s: %v", filepath.Base(c.home), err))
		}
	}
	if len(stored) > 0 {
		if err := c.merge(stored); err != nil {
			return err
		}
	}
	c.parts.Discard()
	return damage
}

func (c coverCut) merge(stored map[image.Point][]byte) error {
	if err := os.MkdirAll(filepath.Dir(c.home), 0o755); err != nil {
		return safefile.WriteError(c.home, err)
	}
	return safefile.Locked(c.home, func() error {
		if err := c.addEarlier(stored); err != nil {
			return safefile.ReadError(c.home, err)
		}
		return safefile.Write(c.home, func(w io.Writer) error { return c.file.WriteSparse(w, stored) })
	})
}

// addEarlier passes over a file that is absent, damaged or of another edition, which is then replaced.
func (c coverCut) addEarlier(stored map[image.Point][]byte) (failure error) {
	var sizeBytes int64
	if info, err := os.Stat(c.home); err == nil {
		sizeBytes = info.Size()
	}
	earlier, err := landcover.Open(safefile.At(c.home), sizeBytes)
	if err == nil && earlier.LaidOutAs(c.file.File) {
		for _, block := range earlier.Blocks() {
			if stored[block] == nil && failure == nil {
				stored[block], failure = earlier.Stored(block)
			}
		}
	}
	return failure
}
