package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"go.bug.st/serial"

	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

const (
	radioTCPPort = "4403"
	radioBaud    = 115200
	wakePause    = 100 * time.Millisecond
	// askAgain is how long a radio may ignore a request. One that opening its port has restarted is deaf for a while.
	askAgain = 2 * time.Second
	// Firmware 2.8 sends positions after the end of its database, with no end of their own. This much
	// time without one ends the reply.
	afterglow = 2 * time.Second
)

var serialPortName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(serial:.+|/dev/(tty.+|cu\..+|serial/.+|pts/\d+|rfcomm\d+)|(?i:com)\d+)$`)
})

// IsRadio reports whether an address names a radio: tcp://HOST, a serial port, or serial:PORT.
func IsRadio(address string) bool {
	return strings.HasPrefix(address, "tcp://") || serialPortName().MatchString(address)
}

// SerialPorts lists the ports where a radio may be plugged in. It opens none of them.
func SerialPorts() []string {
	if runtime.GOOS == "windows" {
		ports, _ := serial.GetPortsList() // a port can still be typed in
		return ports
	}
	// Elsewhere the library would try the machine's built-in ports by opening them.
	var ports []string
	for _, pattern := range []string{"ttyACM*", "ttyUSB*", "cu.usb*", "cu.wchusb*", "cu.SLAB*"} {
		found, _ := filepath.Glob("/dev/" + pattern) // the patterns are valid
		ports = append(ports, found...)
	}
	return ports
}

// ReadRadio asks a radio for its node database. It changes no setting and sends nothing on air. The texts
// that were waiting in the radio go to the inbox at once, whatever happens next, and into the batch's notes.
func ReadRadio(ctx context.Context, address string, patience time.Duration, inbox Inbox) (*format.Batch, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, transferFactor*patience, i18n.Errorf("timed out: the radio never finished its list"))
	defer cancel()
	radio, err := open(ctx, address, patience)
	if err != nil {
		return nil, err
	}
	var notes []string
	var unkept error
	stream := &format.Stream{OnText: func(text format.Text) {
		unkept = cmp.Or(unkept, inbox.Keep(text))
		notes = append(notes, text.String())
	}}
	err = gather(ctx, radio, stream, patience)
	radio.hangUp()
	if len(notes) > 0 {
		notes = slices.Insert(notes, 0, inbox.Notice(unkept))
	}
	var batch *format.Batch
	if err == nil {
		batch, err = stream.Batch()
	}
	switch {
	case err != nil && len(notes) > 0:
		return nil, fmt.Errorf("%w. %s", err, strings.Join(notes, " "))
	case err != nil:
		return nil, err
	}
	batch.Notes = append(batch.Notes, notes...)
	return batch, nil
}

// line is an open connection to a radio. Only requests for its database and a goodbye are ever written to it.
type line struct {
	port   io.ReadWriteCloser
	pieces <-chan []byte // closed when the connection ends
	stop   context.CancelFunc
}

func open(ctx context.Context, address string, patience time.Duration) (*line, error) {
	port, err := connect(ctx, address, patience)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	return &line{port: port, pieces: listen(ctx, port), stop: stop}, nil
}

// ask wakes the radio and sends it a request. If the line has broken, its pieces end.
func (l *line) ask(request []byte) {
	_, _ = l.port.Write(format.WakeUp())
	time.Sleep(wakePause)
	_, _ = l.port.Write(request)
}

func (l *line) hangUp() {
	_, _ = l.port.Write(format.Goodbye()) // a courtesy: the radio also notices silence
	l.stop()
	_ = l.port.Close()
}

func errSilent(patience time.Duration) error {
	return i18n.Errorf("timed out: the radio did not answer for %g s; check that it runs Meshtastic and that no app is connected to it", patience.Seconds())
}

var errHungUp = i18n.Errorf("the radio hung up before it had sent its nodes; close other programs that use it, and try again")

func connect(ctx context.Context, address string, patience time.Duration) (io.ReadWriteCloser, error) {
	host, overTCP := strings.CutPrefix(strings.TrimSuffix(address, "/"), "tcp://")
	if !overTCP {
		name := strings.TrimPrefix(strings.TrimPrefix(address, "serial:"), "//")
		defer stayUpOnClose(name)()
		port, err := serial.Open(name, &serial.Mode{BaudRate: radioBaud})
		if err != nil {
			return nil, i18n.Errorf("the port could not be opened (%v); check the cable and your permission to use it, and close other programs that use it", portFailure(err))
		}
		return port, nil
	}
	if _, _, err := net.SplitHostPort(host); err != nil {
		host = net.JoinHostPort(strings.Trim(host, "[]"), radioTCPPort)
	}
	connection, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", host)
	if err != nil {
		return nil, i18n.Errorf("the radio could not be reached (%v); check its address and that its network is on", err)
	}
	return connection, nil
}

// portFailure replaces the serial library's own errors, which are in English and wrap nothing.
func portFailure(err error) error {
	failure, ok := errors.AsType[*serial.PortError](err)
	if !ok {
		return err
	}
	switch failure.Code() {
	case serial.PortBusy:
		return i18n.Errorf("it is in use")
	case serial.PortNotFound:
		return fs.ErrNotExist
	case serial.PermissionDenied:
		return fs.ErrPermission
	case serial.InvalidSerialPort:
		return i18n.Errorf("it is not a serial port")
	}
	return err
}

// listen passes on what the radio sends, and closes the channel when the connection ends.
func listen(ctx context.Context, radio io.Reader) <-chan []byte {
	pieces := make(chan []byte)
	go func() {
		defer close(pieces)
		for {
			buffer := make([]byte, 1024)
			n, err := radio.Read(buffer)
			select {
			case pieces <- buffer[:n]:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return pieces
}

func gather(ctx context.Context, radio *line, stream *format.Stream, patience time.Duration) error {
	radio.ask(format.Request())
	quiet, again := time.NewTimer(patience), time.NewTicker(askAgain)
	defer quiet.Stop()
	defer again.Stop()
	for {
		var ending error
		select {
		case <-ctx.Done():
		case <-again.C:
			if !stream.Answered && !stream.Complete {
				radio.ask(format.Request())
			}
		case <-quiet.C:
			ending = errSilent(patience)
		case piece, open := <-radio.pieces:
			switch news := stream.Take(piece); {
			case !open:
				ending = errHungUp
			case news && stream.Complete:
				quiet.Reset(min(afterglow, patience))
			case news:
				quiet.Reset(patience)
			}
		}
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case ending != nil && stream.Complete:
			return nil
		case ending != nil:
			return ending
		}
	}
}
