package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"meshplan/model/i18n"
)

// Span is a stretch of a file.
type Span struct{ Offset, Length int64 }

func (s Span) end() int64 { return s.Offset + s.Length }

// File is one version of a large file on a server, which is read by HTTP range. If the server's file
// is replaced, reading fails with ErrChanged, so parts of two versions are never mixed.
type File struct {
	Server
	address string
	version version
	head    []byte
}

// version tells one file at an address from the next. A server may give neither tag nor date.
type version struct {
	bytes     int64
	tag, date string
}

// Open reads the first bytes of a file, and keeps them for later reads.
func (s Server) Open(ctx context.Context, address string, headBytes int64) (*File, error) {
	f := &File{Server: s, address: address}
	head, err := f.read(ctx, Span{Length: headBytes}, func(v version) error {
		f.version = v
		return nil
	})
	f.head = head
	return f, err
}

// Bytes is the size of the whole file.
func (f *File) Bytes() int64 { return f.version.bytes }

// Read returns a stretch of up to 16 MB.
func (f *File) Read(ctx context.Context, span Span) ([]byte, error) {
	switch {
	case span.Offset < 0 || span.Length < 0 || span.Length > f.Bytes()-span.Offset:
		return nil, io.ErrUnexpectedEOF
	case span.Length == 0:
		return nil, nil
	case span.end() <= int64(len(f.head)):
		return f.head[span.Offset:span.end()], nil
	}
	return f.read(ctx, span, func(v version) error {
		if v != f.version {
			return ErrChanged
		}
		return nil
	})
}

func (f *File) read(ctx context.Context, span Span, check func(version) error) ([]byte, error) {
	header := http.Header{"Range": {fmt.Sprintf("bytes=%d-%d", span.Offset, span.end()-1)}}
	if strings.HasPrefix(f.version.tag, `"`) { // a weak tag never matches
		header.Set("If-Match", f.version.tag)
	}
	var first, last, total int64
	accept := func(response *http.Response) error {
		// The body of any other answer is the whole file, which may be the planet.
		if response.StatusCode != http.StatusPartialContent {
			return f.wholeFileError(response)
		}
		_, err := fmt.Sscanf(response.Header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &total)
		if err != nil || first != span.Offset || last != min(span.end(), total)-1 {
			return f.wrongPart()
		}
		return check(version{bytes: total, tag: response.Header.Get("ETag"), date: response.Header.Get("Last-Modified")})
	}
	data, err := f.get(ctx, request{address: f.address, header: header, accept: accept})
	if err == nil && int64(len(data)) != last-first+1 {
		return nil, f.wrongPart()
	}
	return data, err
}

func (f *File) wrongPart() error {
	return f.Blame(i18n.Errorf("it is not the part of the file that was asked for"))
}

func (f *File) wholeFileError(response *http.Response) error {
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return f.Blame(i18n.Errorf("it is a web page (HTML); this network may want you to sign in"))
	}
	return i18n.Errorf("the server %s ignores HTTP ranges, so no area can be cut from its file; use another address, or get the file and add it", f.host)
}

// At returns the file as an io.ReaderAt that works until ctx ends.
func (f *File) At(ctx context.Context) io.ReaderAt { return fileAt{ctx: ctx, file: f} }

type fileAt struct {
	ctx  context.Context
	file *File
}

func (f fileAt) ReadAt(buffer []byte, offset int64) (int, error) {
	data, err := f.file.Read(f.ctx, Span{Offset: offset, Length: int64(len(buffer))})
	return copy(buffer, data), err
}
