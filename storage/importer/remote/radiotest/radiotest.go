// Package radiotest is a stand-in for a Meshtastic radio, on a pseudo-terminal or on loopback.
package radiotest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/creack/pty"
	"google.golang.org/protobuf/encoding/protowire"
)

// Radio answers requests for its database. It fails its test if a client sends it anything else but a goodbye,
// since that could go on air.
type Radio struct {
	Self    uint32
	Own     []byte   // its own NodeInfo
	Others  [][]byte // the frames of its settings and other nodes
	Waiting [][]byte // packets for the first client
	Deaf    int      // how many requests it ignores at first

	tb       testing.TB
	mutex    sync.Mutex
	line     io.WriteCloser
	answered chan struct{}
	link     string
}

func (r *Radio) start(tb testing.TB) {
	r.tb, r.answered = tb, make(chan struct{}, 100)
	tb.Cleanup(r.Unplug)
}

// OnLoopback starts the radio, and returns its address.
func (r *Radio) OnLoopback(tb testing.TB) string {
	r.start(tb)
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = listener.Close() })
	go func() {
		for line, err := listener.Accept(); err == nil; line, err = listener.Accept() {
			r.serve(line)
		}
	}()
	return "tcp://" + listener.Addr().String()
}

// OnTerminal starts the radio, and returns an address that stays the same when it is plugged in again.
func (r *Radio) OnTerminal(tb testing.TB) string {
	r.start(tb)
	r.link = filepath.Join(tb.TempDir(), "radio")
	r.Plug()
	return "serial:" + r.link
}

// Plug gives a radio on a terminal a new one. One on loopback needs none.
func (r *Radio) Plug() {
	if r.link == "" {
		return
	}
	line, port, err := pty.Open()
	if err != nil {
		r.tb.Skip("no pseudo-terminal:", err)
	}
	r.tb.Cleanup(func() { _ = port.Close() })
	if err := os.Symlink(port.Name(), r.link); err != nil {
		r.tb.Fatal(err)
	}
	go r.serve(line)
}

// Unplug breaks the connection.
func (r *Radio) Unplug() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.link != "" {
		_ = os.Remove(r.link)
	}
	if r.line != nil {
		_ = r.line.Close()
	}
}

// Answered gets a value each time that the radio has sent its whole database.
func (r *Radio) Answered() <-chan struct{} { return r.answered }

// Send hands frames to the client.
func (r *Radio) Send(frames ...[]byte) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, body := range frames {
		_, _ = r.line.Write(Frame(body)) // the client may have left
	}
}

// Frame puts a message into the stream's frame, after some log text.
func Frame(body []byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte("INFO | log\r\n\x94\xc3"), uint16(len(body))), body...)
}

func (r *Radio) serve(line io.ReadWriteCloser) {
	r.mutex.Lock()
	r.line = line
	r.mutex.Unlock()
	defer line.Close()
	in := bufio.NewReader(line)
	for {
		var header [3]byte
		if _, err := in.ReadBytes(0x94); err != nil {
			return
		}
		if _, err := io.ReadFull(in, header[:]); err != nil {
			return
		}
		body := make([]byte, binary.BigEndian.Uint16(header[1:]))
		if _, err := io.ReadFull(in, body); err != nil {
			return
		}
		const wantConfig, disconnect = 3, 4
		switch field, _, size := protowire.ConsumeTag(body); field {
		case wantConfig:
			id, _ := protowire.ConsumeVarint(body[size:])
			r.answer(id)
		case disconnect:
		default:
			r.tb.Errorf("the radio was sent % x", body)
		}
	}
}

func (r *Radio) answer(id uint64) {
	const selfOnly = 69420
	if r.Deaf > 0 {
		r.Deaf--
		return
	}
	r.Send(Nested(3, Number(1, uint64(r.Self))), r.Own)
	if id == selfOnly {
		r.Send(Number(7, id))
		return
	}
	r.Send(slices.Concat(r.Others, [][]byte{Number(7, id)}, r.Waiting)...)
	r.Waiting = nil
	r.answered <- struct{}{}
}

// RangeTest is a direct frame of a range test, as the radio hands it over.
func RangeTest(from uint32, number int, snrDB float32) []byte {
	return Packet(from, 66, []byte(fmt.Sprint("seq ", number)), Direct(snrDB))
}
