package importer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/url"
	"path"
	"time"

	"meshplan/model/i18n"
	"meshplan/storage/cause"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote"
)

// mostPages holds 100,000 nodes at the usual hundred a page.
const mostPages = 1000

// download gets what a web address gives. A list in JSON also comes back read, and whole as far as its
// server allows.
func (l Loader) download(ctx context.Context, location string, patience time.Duration) ([]byte, *format.Batch, error) {
	data, err := remote.Fetch(ctx, location, patience, l.Progress)
	text := bytes.TrimLeft(data, "\ufeff \t\r\n")
	if err != nil || len(text) == 0 || text[0] != '[' && text[0] != '{' {
		return data, nil, err
	}
	first, unread := format.Read(data, "", format.Choices{})
	address, invalid := url.Parse(location)
	if unread != nil || invalid != nil {
		return data, nil, nil //nolint:nilerr // reading the source says what is wrong with it
	}
	s := server{patience: patience, bytes: len(data)}
	if err := s.turnPages(ctx, address, first, l); err != nil {
		return nil, nil, err
	}
	if first.Format == format.Malla && path.Base(address.Path) == "nodes" {
		s.place(ctx, beside(address, "locations"), first)
	}
	return data, first, ctx.Err()
}

// server is the further requests for one source.
type server struct {
	patience time.Duration
	bytes    int // so far
}

func (s *server) read(ctx context.Context, address *url.URL) (*format.Batch, error) {
	data, err := remote.Fetch(ctx, address.String(), s.patience, nil)
	if err != nil {
		return nil, err
	}
	s.bytes += len(data)
	if s.bytes > format.MaxBytes {
		return nil, format.ErrTooLarge
	}
	return format.Read(data, "", format.Choices{})
}

// turnPages adds the later pages to the first. If one cannot be had, the batch keeps what came, and says so.
func (s *server) turnPages(ctx context.Context, address *url.URL, first *format.Batch, l Loader) error {
	// A limit of the user's own can cut a list at any length.
	if !first.Paging.More && (!first.Paging.Blind || !address.Query().Has("limit")) {
		return nil
	}
	pages := format.NewPages(first)
	for range mostPages {
		address = nextAddress(address, pages.Paging)
		if address == nil {
			return nil
		}
		page, err := s.read(ctx, address)
		switch {
		case errors.Is(err, format.ErrEmptyList):
			pages.Paging.More = false
			return nil
		case errors.Is(err, format.ErrTooLarge) || ctx.Err() != nil:
			return cmp.Or(ctx.Err(), err)
		case err != nil:
			pages.Notes = append(pages.Notes, i18n.T("The next page of the list could not be had: %v.", cause.Text(err)))
			return nil
		}
		before := pages.Paging.Listed
		if err := pages.Add(page); err != nil {
			return err
		}
		if pages.Paging.Listed == before || !pages.Paging.More && !pages.Paging.Blind {
			return nil
		}
		l.Progress.Report(float64(pages.Paging.Listed) / float64(max(pages.Paging.Total, 2*pages.Paging.Listed-before)))
	}
	return nil
}

// nextAddress is nil if the reply does not say, or points to a server other than the one that the user named.
func nextAddress(address *url.URL, p format.Paging) *url.URL {
	if p.Query != nil {
		next, query := *address, address.Query()
		for key, value := range p.Query {
			query.Set(key, value)
		}
		next.RawQuery = query.Encode()
		return &next
	}
	next, err := address.Parse(p.Address)
	if p.Address == "" || err != nil || next.Scheme != address.Scheme || next.Host != address.Host {
		return nil
	}
	next.User = address.User
	return next
}

// place fetches the positions of a list whose server keeps them apart.
func (s *server) place(ctx context.Context, address *url.URL, nodes *format.Batch) {
	locations, err := s.read(ctx, address)
	if err != nil {
		nodes.Notes = append(nodes.Notes, i18n.T("The nodes' positions could not be had: %v.", cause.Text(err)))
		return
	}
	nodes.Place(locations)
}

// beside is the address of another list of the same server.
func beside(address *url.URL, name string) *url.URL {
	other := *address
	other.Path, other.RawQuery = path.Join(path.Dir(path.Clean(address.Path)), name), ""
	return &other
}
