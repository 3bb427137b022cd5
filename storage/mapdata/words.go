package mapdata

import (
	"context"
	"errors"
	"strings"

	"meshplan/model/i18n"
	"meshplan/storage/elevation"
)

// Offer says what downloading a part would do.
func (p Part) Offer() string {
	size := elevation.FormatBytes(p.Bytes)
	switch {
	case p.Err != nil:
		return i18n.T("cannot be downloaded")
	case p.Stored:
		return i18n.T("already stored")
	case !p.Wanted():
		return i18n.T("%s has no more for this area", p.Host)
	case p.Estimated:
		return i18n.T("about %s from %s", size, p.Host)
	default:
		return i18n.T("%s from %s", size, p.Host)
	}
}

// Outcome says how downloading a part went.
func (p Part) Outcome() string {
	size := elevation.FormatBytes(p.GotBytes)
	switch {
	case p.Err != nil && p.GotBytes > 0:
		return i18n.T("not finished; %s arrived", size)
	case errors.Is(p.Err, context.Canceled):
		return i18n.T("not finished")
	case p.Wanted():
		return i18n.T("downloaded, %s", size)
	default:
		return p.Offer()
	}
}

// Lines describes each part on a line of its own, with Part.Offer or Part.Outcome.
func (p Plan) Lines(describe func(Part) string) string {
	var lines []string
	for _, part := range p.Parts {
		lines = append(lines, part.Kind.Label()+": "+describe(part))
	}
	return strings.Join(lines, "\n")
}

// Summary says in a sentence how large the download is.
func (p Plan) Summary() string {
	if !p.Wanted() {
		return i18n.T("There is nothing to download.")
	}
	return i18n.T("To download: about %s.", elevation.FormatBytes(p.Bytes()))
}

// Summary says in a sentence what was packed.
func (p Packed) Summary() string {
	if len(p.Blobs) == 0 {
		return i18n.T("Nothing is packed into the scene.")
	}
	return i18n.T("Packed %s into the scene: %s.", elevation.FormatBytes(p.AllBytes()), p.Contents())
}

// Contents lists the size of each kind of data that there is.
func (p Packed) Contents() string {
	var sizes []string
	for _, kind := range Kinds() {
		if p.Bytes[kind] > 0 {
			sizes = append(sizes, strings.ToLower(kind.Label())+" "+elevation.FormatBytes(p.Bytes[kind]))
		}
	}
	return strings.Join(sizes, ", ")
}

// Gaps says in a sentence what the area lacks, if anything.
func (s Shares) Gaps() string {
	var gaps []string
	for _, kind := range s.Lacking() {
		gaps = append(gaps, strings.ToLower(kind.Label())+" "+i18n.T("%d %%", 100-int(s[kind]*100)))
	}
	if gaps == nil {
		return ""
	}
	return i18n.T("Share of the area that is still missing: %s.", strings.Join(gaps, ", "))
}
