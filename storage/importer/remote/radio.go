package remote

import (
	"context"
	"io"
	"net"
	"path/filepath"
	"regexp"
	"runtime"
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

// ReadRadio asks a radio for its node database. It changes nothing on the radio and sends nothing on air.
func ReadRadio(ctx context.Context, address string, patience time.Duration) (*format.Batch, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, transferFactor*patience, i18n.Errorf("timed out: the radio never finished its list"))
	defer cancel()
	radio, err := connect(ctx, address, patience)
	if err != nil {
		return nil, err
	}
	defer radio.Close() // which also ends the listener
	pieces := listen(ctx, radio)

	if _, err = radio.Write(format.WakeUp()); err == nil {
		time.Sleep(wakePause)
		_, err = radio.Write(format.Request())
	}
	if err != nil {
		return nil, errHungUp
	}
	stream, err := gather(ctx, pieces, patience)
	_, _ = radio.Write(format.Goodbye()) // a courtesy: the radio also notices silence
	if err != nil {
		return nil, err
	}
	return stream.Batch()
}

var errHungUp = i18n.Errorf("the radio hung up before it had sent its nodes; close other programs that use it, and try again")

func connect(ctx context.Context, address string, patience time.Duration) (io.ReadWriteCloser, error) {
	host, overTCP := strings.CutPrefix(strings.TrimSuffix(address, "/"), "tcp://")
	if !overTCP {
		name := strings.TrimPrefix(strings.TrimPrefix(address, "serial:"), "//")
		port, err := serial.Open(name, &serial.Mode{BaudRate: radioBaud})
		if err != nil {
			return nil, i18n.Errorf("the port could not be opened (%v); check the cable and your permission to use it, and close other programs that use it", err)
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

func gather(ctx context.Context, pieces <-chan []byte, patience time.Duration) (*format.Stream, error) {
	stream, quiet := &format.Stream{}, time.NewTimer(patience)
	defer quiet.Stop()
	for {
		var ending error
		select {
		case <-ctx.Done():
		case <-quiet.C:
			ending = i18n.Errorf("timed out: the radio did not answer for %g s; check that it runs Meshtastic and that no app is connected to it", patience.Seconds())
		case piece, open := <-pieces:
			if !open {
				ending = errHungUp
			} else if news := stream.Take(piece); news && stream.Complete {
				quiet.Reset(min(afterglow, patience))
			} else if news {
				quiet.Reset(patience)
			}
		}
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case ending != nil && stream.Complete:
			return stream, nil
		case ending != nil:
			return nil, ending
		}
	}
}
