package format

// A server may give a long list in pages. A reply tells of that in one of three ways: by a total beside
// its page number or offset; by the address of the next page; or, like PotatoMesh's, not at all, so that
// only asking for older entries shows whether there are any.

import (
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/i18n"
)

// Paging is what a list says of its length, and of how to get the rest.
type Paging struct {
	Listed int  // entries in it, used or not
	Total  int  // of all pages; zero if it does not say
	More   bool // it says that it is not the last page, or is as long as its server allows

	Query   map[string]string // what to add to the address for the next page; nil if that is not known
	Address string            // or the next page's own, which may be relative
	Blind   bool              // only the next page can tell whether there is more
}

// ErrEmptyList is the error for a list with no entries, which is also how some servers end their pages.
var ErrEmptyList = i18n.Errorf("its list of nodes is empty")

// Formats whose positions or pages need further requests.
const (
	PotatoMesh = "PotatoMesh"
	Malla      = "Malla"
)

// pagingOf reads the fields around a list.
func pagingOf(root gjson.Result, listed int) Paging {
	p := Paging{Listed: listed}
	if !root.IsObject() {
		return p
	}
	top := members(root)
	find := func(keys ...string) gjson.Result {
		for _, fields := range []map[string]gjson.Result{top, members(top["pagination"]), members(top["meta"]), members(top["links"])} {
			for _, key := range keys {
				if value := fields[key]; value.Exists() && value.Type != gjson.Null {
					return value
				}
			}
		}
		return gjson.Result{}
	}
	whole := func(value gjson.Result) int { return int(min(max(number(value).Value, 0), 1<<30)) }
	page, offset, hasMore := find("page", "current_page"), find("offset"), find("has_more", "hasMore")
	p.Total, p.Address = whole(find("total_count", "totalCount", "total", "count")), find("next", "next_page_url").Str
	before := whole(offset)
	switch {
	case offset.Exists():
		p.Query = map[string]string{"offset": strconv.Itoa(before + listed)}
	case page.Exists():
		before = max(whole(page)-1, 0) * max(whole(find("per_page", "page_size", "limit")), listed)
		p.Query = map[string]string{"page": strconv.Itoa(whole(page) + 1)}
	}
	p.More = hasMore.Bool() || p.Address != "" || before+listed < p.Total
	return p
}

// potatoPaging asks for the entries up to the oldest time in a list. The server gives 200 rows unless it
// is asked for more, and at most 1,000, and then leaves out a few of them.
func potatoPaging(listed int, oldest time.Time) Paging {
	const usual, most, leftOut = 200, 1000, 10
	full := func(limit int) bool { return listed > limit-leftOut && listed <= limit }
	p := Paging{Listed: listed, More: full(usual) || full(most)}
	if !oldest.IsZero() {
		p.Query, p.Blind = map[string]string{"limit": strconv.Itoa(most), "before": strconv.FormatInt(oldest.Unix(), 10)}, true
	}
	return p
}

// Shortfall says that a list is not whole, or is empty if it is.
func (p Paging) Shortfall() string {
	switch {
	case p.Listed < p.Total:
		return i18n.T("This is only part of the list: %d of %d entries.", p.Listed, p.Total)
	case p.More && p.Blind:
		return i18n.T("The list may be cut short: its %d entries are about as many as the server gives at once.", p.Listed)
	case p.More:
		return i18n.T("This is only part of the list: the server has more than these %d entries.", p.Listed)
	}
	return ""
}

// Pages joins the pages of one list, which may overlap.
type Pages struct {
	*Batch
	nodes    map[model.NodeID]bool
	measured map[model.Measurement]bool
	skipped  map[string]bool
}

// NewPages starts from the first page, which it takes over.
func NewPages(first *Batch) *Pages {
	p := &Pages{Batch: first, nodes: map[model.NodeID]bool{}, measured: map[model.Measurement]bool{}, skipped: map[string]bool{}}
	for i := range first.Records {
		p.nodes[first.Records[i].ID] = true
	}
	for _, m := range first.Measurements {
		p.measured[m] = true
	}
	for _, s := range first.Skipped {
		p.skipped[s.Name] = true
	}
	return p
}

// Add takes what is new in a further page. It fails once the whole has passed a limit.
func (p *Pages) Add(page *Batch) error {
	repeated := 0
	for _, r := range page.Records {
		if p.nodes[r.ID] {
			repeated++
			continue
		}
		p.nodes[r.ID] = true
		p.add(r)
	}
	for _, m := range page.Measurements {
		switch {
		case !p.measured[m]:
			p.measured[m] = true
			p.measure(m)
		case len(page.Records) == 0:
			repeated++
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(page.Skipped), func(s Skip) bool { return p.skipped[s.Name] })
	repeated += len(page.Skipped) - len(fresh)
	for _, s := range fresh {
		p.skipped[s.Name] = true
		p.skip(s.Name, s.Why)
	}
	for _, note := range page.Notes {
		p.note(note)
	}
	listed := p.Paging.Listed + page.Paging.Listed - repeated
	p.Paging = page.Paging
	p.Paging.Listed = listed
	return p.overflow
}

// Place gives the nodes the positions that another list has for them.
func (b *Batch) Place(locations *Batch) {
	fixes := make(map[model.NodeID]Fix, len(locations.Records))
	for i := range locations.Records {
		fixes[locations.Records[i].ID] = locations.Records[i].Fix
	}
	for i := range b.Records {
		if r := &b.Records[i]; !r.Fix.At.Set {
			r.Fix = fixes[r.ID]
		}
	}
}
