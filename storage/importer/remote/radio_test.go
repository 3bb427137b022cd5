package remote

import (
	"bytes"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote/radiotest"
)

const testPatience = time.Second

func sample(t *testing.T, name string) []byte {
	data, err := os.ReadFile("../../../testdata/samples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// playRadio waits for the request, and replies in small pieces.
func playRadio(t *testing.T, line io.ReadWriter, want, reply []byte) {
	got := make([]byte, len(want))
	if _, err := io.ReadFull(line, got); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the request is % x, %v", got, err)
	}
	for piece := range slices.Chunk(reply, 7) {
		if _, err := line.Write(piece); err != nil {
			return
		}
	}
}

// overTCP starts a radio on a loopback port, which hangs up after its reply or waits for the client to.
func overTCP(t *testing.T, reply []byte, hangUp bool) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	request := sample(t, "stream_request.bin")
	go func() {
		if line, err := listener.Accept(); err == nil {
			defer line.Close()
			playRadio(t, line, request, reply)
			if !hangUp {
				_, _ = io.Copy(io.Discard, line)
			}
		}
	}()
	return "tcp://" + listener.Addr().String()
}

func overSerial(t *testing.T, reply []byte) string {
	line, port, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { _, _ = line.Close(), port.Close() })
	go playRadio(t, line, sample(t, "stream_request.bin"), reply)
	return port.Name()
}

func TestReadingARadio(t *testing.T) {
	for _, version := range []string{"2.7", "2.8"} {
		reply := sample(t, "stream_reply_"+version+".bin")
		for kind, start := range map[string]func(*testing.T) string{
			"TCP":         func(t *testing.T) string { return overTCP(t, reply, false) },
			"TCP, closed": func(t *testing.T) string { return overTCP(t, reply, true) },
			"serial":      func(t *testing.T) string { return overSerial(t, reply) },
		} {
			t.Run(version+" "+kind, func(t *testing.T) {
				t.Parallel()
				address := start(t)
				b, err := ReadRadio(t.Context(), address, testPatience, inbox(t))
				if err != nil || !IsRadio(address) {
					t.Fatal(address, err)
				}
				placed := slices.DeleteFunc(slices.Clone(b.Records), func(r format.Record) bool { return !r.Fix.At.Set })
				if len(b.Records) != 6 || len(placed) != 4 || b.Records[0].Name() != "Маяк Север" || len(b.Notes) != 0 {
					t.Errorf("%d nodes, %d placed, notes %v", len(b.Records), len(placed), b.Notes)
				}
			})
		}
	}
}

func TestRadiosThatDoNotDeliver(t *testing.T) {
	reply := sample(t, "stream_reply_2.7.bin")
	for address, want := range map[string]string{
		overTCP(t, reply[:len(reply)/2], true):    "hung up",
		overTCP(t, []byte("log text\n"), false):   "did not answer",
		"serial:" + t.TempDir() + "/no-such-port": "could not be opened",
	} {
		if _, err := ReadRadio(t.Context(), address, testPatience, inbox(t)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func inbox(t *testing.T) Inbox { return Inbox(filepath.Join(t.TempDir(), "data", "texts.txt")) }

func TestADeafRadioIsAskedAgainAndItsTextsAreKept(t *testing.T) {
	t.Parallel()
	radio := &radiotest.Radio{
		Self: 10, Own: radiotest.Node(10, "Mine", nil), Others: [][]byte{radiotest.Node(11, "Anna", nil)}, Deaf: 1,
		Waiting: [][]byte{radiotest.Packet(11, 1, []byte("Back at 6\n\x1b[2J🙂"))},
	}
	kept := inbox(t)
	b, err := ReadRadio(t.Context(), radio.OnLoopback(t), 3*time.Second, kept)
	if err != nil {
		t.Fatal(err)
	}
	const want = "Text from Anna !0000000b: Back at 6  [2J🙂"
	file, _ := os.ReadFile(string(kept))
	if !slices.Contains(b.Notes, want) || !strings.HasSuffix(string(file), want+"\n") {
		t.Errorf("the notes are %q, and the file has %q", b.Notes, file)
	}
}

func TestAPacketReplacesOnlyAnOlderPositionThatIsNoFiner(t *testing.T) {
	here, there := geo.At(50.1234567, 10.1234567), geo.At(50.2345678, 10.2345678)
	packet := func(from, found uint32, more ...[]byte) []byte {
		return radiotest.Packet(from, 3, radiotest.Position(there, found, more...))
	}
	var stream format.Stream
	for _, body := range [][]byte{
		radiotest.Nested(3, radiotest.Number(1, 10)),
		radiotest.Node(10, "Blurred", radiotest.Position(here, 1000)), radiotest.Node(11, "Older", radiotest.Position(here, 1000)),
		radiotest.Node(12, "Newer", radiotest.Position(here, 1000)), radiotest.Node(13, "Unplaced", nil),
		radiotest.Number(7, 12345),
		packet(10, 2000, radiotest.Number(23, 13)), packet(11, 900), packet(12, 1100), packet(13, 0),
	} {
		stream.Take(radiotest.Frame(body))
	}
	b, err := stream.Batch()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []orb.Point{here, here, there, there} {
		if r := b.Records[i]; geo.DistanceM(r.Fix.At.Value, want) > 1 {
			t.Errorf("%s is at %v", r.Name(), r.Fix.At)
		}
	}
}
