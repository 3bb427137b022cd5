package tiles

import (
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// decoders each hold a window of megabytes, which takes longer to make than a tile does to unpack.
var decoders = sync.Pool{New: func() any {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20)) // fails only for a bad option
	return decoder
}}

// Zstandard unpacks a stream in bounded memory and without goroutines. Closing it only lets the
// next stream reuse that memory.
func Zstandard(r io.Reader) (io.ReadCloser, error) {
	decoder := decoders.Get().(*zstd.Decoder)
	return pooledDecoder{decoder}, decoder.Reset(r)
}

type pooledDecoder struct{ *zstd.Decoder }

func (d pooledDecoder) Close() error {
	decoders.Put(d.Decoder)
	return nil
}
