package fetch

// A download of chosen stretches of a file is kept on disk as it arrives, a file for each request, in a
// folder named after the address and the version. Asking for the same stretches again finds those files,
// which is all that resuming takes. Parts of a file that has since been replaced are never found again,
// and are cleared when they are old.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"meshplan/model/work"
	"meshplan/storage/safefile"
)

const (
	// partBytes is about the most that Cancel or a broken connection loses, for each connection.
	partBytes = 512 << 10
	// mostWaste is the share of a request that may be gaps between the stretches that are wanted.
	mostWaste = 0.05
	keptFor   = 30 * 24 * time.Hour
)

// Parts is some stretches of a File. Once they are fetched it reads them at their offsets in that file.
type Parts struct {
	file   *File
	folder string
	spans  []Span // of the requests, in order
}

// Parts plans to fetch some stretches into a folder of unfinished downloads. It writes nothing yet.
func (f *File) Parts(folder string, wanted []Span) *Parts {
	spans := join(wanted)
	digest := sha256.Sum256(fmt.Append(nil, f.address, f.version, f.head, spans))
	return &Parts{file: f, folder: filepath.Join(folder, fmt.Sprintf("%x", digest[:8])), spans: spans}
}

// join makes few requests of many stretches, each of which lies within one request.
func join(wanted []Span) []Span {
	var spans []Span
	var wasteBytes int64
	for _, next := range slices.SortedFunc(slices.Values(wanted), compareSpans) {
		if len(spans) > 0 {
			last := &spans[len(spans)-1]
			gapBytes := max(next.Offset-last.end(), 0)
			length := max(last.end(), next.end()) - last.Offset
			small := length <= partBytes && float64(wasteBytes+gapBytes) <= mostWaste*float64(length)
			if small || next.Offset < last.end() {
				last.Length, wasteBytes = length, wasteBytes+gapBytes
				continue
			}
		}
		spans, wasteBytes = append(spans, next), 0
	}
	return spans
}

func compareSpans(a, b Span) int { return cmp.Compare(a.Offset, b.Offset) }

func (p *Parts) path(span Span) string { return filepath.Join(p.folder, fmt.Sprint(span.Offset)) }

func (p *Parts) missing() (spans []Span, bytes int64) {
	for _, span := range p.spans {
		if info, err := os.Stat(p.path(span)); err != nil || info.Size() != span.Length {
			spans, bytes = append(spans, span), bytes+span.Length
		}
	}
	return spans, bytes
}

// MissingBytes is how much is still to be fetched.
func (p *Parts) MissingBytes() int64 {
	_, bytes := p.missing()
	return bytes
}

// Fetch gets what is missing, and returns how much arrived, also after a failure.
func (p *Parts) Fetch(ctx context.Context, progress work.Progress) (bytes int64, err error) {
	clearOld(filepath.Dir(p.folder))
	if err := os.MkdirAll(p.folder, 0o755); err != nil {
		return 0, safefile.WriteError(p.folder, err)
	}
	missing, missingBytes := p.missing()
	var arrived atomic.Int64
	group, fetching := errgroup.WithContext(ctx)
	group.SetLimit(Connections)
	for _, span := range missing {
		if fetching.Err() != nil {
			break
		}
		group.Go(func() error {
			data, err := p.file.Read(fetching, span)
			if err != nil {
				return err
			}
			if err := safefile.WriteBytes(p.path(span), data); err != nil {
				return err
			}
			progress.Report(float64(arrived.Add(span.Length)) / float64(max(missingBytes, 1)))
			return nil
		})
	}
	err = group.Wait()
	return arrived.Load(), cmp.Or(ctx.Err(), err)
}

// ReadAt reads from one of the stretches that were wanted.
func (p *Parts) ReadAt(buffer []byte, offset int64) (int, error) {
	at := sort.Search(len(p.spans), func(i int) bool { return p.spans[i].Offset > offset }) - 1
	if at < 0 {
		return 0, io.ErrUnexpectedEOF
	}
	return safefile.At(p.path(p.spans[at])).ReadAt(buffer, offset-p.spans[at].Offset)
}

// Discard deletes the parts, when they have been put to use or never will be.
func (p *Parts) Discard() { _ = os.RemoveAll(p.folder) } // only tidiness is at stake

func clearOld(folder string) {
	downloads, _ := os.ReadDir(folder) // a folder that is not there holds nothing
	for _, download := range downloads {
		if info, err := download.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.RemoveAll(filepath.Join(folder, download.Name())) // only tidiness is at stake
		}
	}
}
