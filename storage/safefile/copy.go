package safefile

import (
	"context"
	"io"
)

// Copy replaces or creates the file with all that a reader gives, unless ctx ends first. If the
// fault is the reader's and not the disk's, readErr says so.
func Copy(ctx context.Context, path string, from io.Reader) (readErr, err error) {
	source := &watchedReader{ctx: ctx, from: from}
	err = Write(path, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
	return source.err, err
}

type watchedReader struct {
	ctx  context.Context
	from io.Reader
	err  error
}

func (r *watchedReader) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	count, err := r.from.Read(buffer)
	if err != io.EOF {
		r.err = err
	}
	return count, err
}
