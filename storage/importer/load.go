package importer

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote"
)

// SaintPetersburgFeed is where the EtoHost feed is unless the user's preferences say otherwise.
const SaintPetersburgFeed = "https://m.etohost.ru/api/nodes"

// Source is something that has been fetched but not yet read, so that it can be read again in another
// encoding without asking for it twice.
type Source struct {
	Name string // safe to show and to store: never a link's keys or an address's password

	Choices format.Choices // of how to read it, if it is a table

	data  []byte
	batch *format.Batch // of a radio, whose reply is no text, or of a list that may have come in pages
}

// Loader gets sources. The zero value is ready.
type Loader struct {
	Patience time.Duration // how long a server or a radio may stay silent; else remote.DefaultPatience
	Progress work.Progress
	Inbox    remote.Inbox // for the texts that a radio hands over
}

// Load gets files, web addresses, radios (see remote.IsRadio), and links that carry their own data.
// Only a web address or a radio uses the network.
func (l Loader) Load(ctx context.Context, locations ...string) ([]Source, error) {
	sources := make([]Source, len(locations))
	for i, location := range locations {
		var err error
		if sources[i], err = l.load(ctx, strings.TrimSpace(location)); err != nil {
			return nil, i18n.Errorf("%s: %v", sources[i].Name, err)
		}
	}
	return sources, nil
}

func (l Loader) load(ctx context.Context, location string) (s Source, err error) {
	patience := cmp.Or(l.Patience, remote.DefaultPatience)
	scheme, _, _ := strings.Cut(strings.ToLower(location), "://")
	switch {
	case format.IsLink(location):
		s.Name, s.data = i18n.T("the link"), []byte(location)
	case remote.IsRadio(location):
		s.Name = location
		s.batch, err = remote.ReadRadio(ctx, location, patience, l.Inbox)
	case scheme == "http" || scheme == "https":
		s.Name = i18n.T("the address")
		if address, bad := url.Parse(location); bad == nil && address.Host != "" {
			s.Name = address.Host
		}
		s.data, s.batch, err = l.download(ctx, location, patience)
	default:
		s.Name = filepath.Base(location)
		s.data, err = readFile(location)
		if errors.Is(err, errNoFile) && lacksScheme(location) {
			err = i18n.Errorf("%v; a web address begins with https://, and a radio's with tcp://", err)
		}
	}
	return s, err
}

// LoadSaintPetersburg gets the EtoHost feed and, if the server has them, its current spoofing zones.
// The address may also be a saved reply, or empty for the built-in one.
func (l Loader) LoadSaintPetersburg(ctx context.Context, address string) ([]Source, error) {
	address = cmp.Or(address, SaintPetersburgFeed)
	sources, err := l.Load(ctx, address)
	if err != nil {
		return nil, err
	}
	if feed, err := url.Parse(address); err == nil && feed.Host != "" && path.Base(feed.Path) == "nodes" {
		const zonesPatience = 3 * time.Second // the built-in zone will do
		if zones, err := (Loader{Patience: zonesPatience}).load(ctx, beside(feed, "jammer-zones").String()); err == nil {
			zones.batch, err = zones.Read("")
			if err == nil && len(zones.batch.SpoofZones) > 0 {
				sources = append(sources, zones)
			}
		}
	}
	return sources, ctx.Err()
}

// lacksScheme reports whether a text seems to be an address, such as map.example.org/nodes or 192.168.1.20.
func lacksScheme(location string) bool {
	host, _, hasPath := strings.Cut(location, "/")
	return net.ParseIP(host) != nil || hasPath && strings.Contains(strings.Trim(host, "."), ".")
}

var errNoFile = i18n.Errorf("there is no such file")

func readFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errNoFile
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, i18n.Errorf("it is a folder; choose the files in it")
	case info.Size() > format.MaxBytes:
		return nil, format.ErrTooLarge
	case info.Mode().IsRegular():
		return os.ReadFile(name)
	}
	pipe, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer pipe.Close()
	return remote.ReadAll(pipe)
}

// Read finds the source's format and reads it. See sheet.Decode for the encoding.
func (s Source) Read(encoding string) (b *format.Batch, err error) {
	b = s.batch
	if b == nil || s.data != nil && len(s.Choices.Columns) > 0 {
		if b, err = format.Read(s.data, encoding, s.Choices); err != nil {
			return nil, i18n.Errorf("%s: %v", s.Name, err)
		}
	}
	named := *b
	named.Name = s.Name
	return &named, nil
}

// ReadAll reads every source, and fails if any does.
func ReadAll(sources []Source, encoding string) ([]*format.Batch, error) {
	batches := make([]*format.Batch, len(sources))
	for i, s := range sources {
		var err error
		if batches[i], err = s.Read(encoding); err != nil {
			return nil, err
		}
	}
	return batches, nil
}

// LoadTrack reads the track in a GPX file.
func LoadTrack(name string) (track []model.TrackPoint, err error) {
	data, err := readFile(name)
	if err == nil {
		track, err = format.ReadTrack(data)
	}
	if err != nil {
		return nil, i18n.Errorf("%s: %v", filepath.Base(name), err)
	}
	return track, nil
}
