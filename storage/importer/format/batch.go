package format

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/sheet"
)

// Limits on one source. A feed of every public node in the world is about a quarter of MaxBytes.
const (
	MaxBytes        = sheet.MaxBytes
	MaxMeasurements = 500_000
)

// ErrTooLarge refuses a source past MaxBytes.
var ErrTooLarge = sheet.ErrTooLarge

// Batch is everything that one source holds.
type Batch struct {
	Name   string // of the file or server; the caller fills it in
	Format string // for people
	// Own marks the user's own plan. Its nodes arrive switched on, and it sets what it says.
	Own bool

	Records      []Record
	Measurements []model.Measurement
	Areas        []Area
	Setups       []Setup
	Tuning       []Value // of the radio whose database this is, and so of the records that are OnAir
	Region       model.Opt[lora.Region]
	SpoofZones   []orb.Bound
	// Unplanned is what a radio is set to that a plan has no setting for, by the firmware's names.
	Unplanned []Value

	Paging  Paging
	Skipped []Skip
	Notes   []string
	Mapping *Mapping // of a table
	// Useless says why a sound file gives nothing. That fails an import only if no other source gives anything.
	Useless error

	hasTrack bool // a line of more points than anyone clicks beside their sites
	overflow error
	fields   fields
}

// Area is a polygon, with its purpose if the file gives one.
type Area struct {
	Name    string
	Purpose model.Opt[model.AreaPurpose]
	Outline []orb.Point
}

// Setup is settings that belong to no node in particular, such as a channel link or an antenna pattern.
type Setup struct {
	Values      []Value        // an empty text returns a setting to its inherited value
	AddChannels []lora.Channel // beside those already there
	OfRadio     bool           // as for a Record
}

// Skip is an entry that could not be used.
type Skip struct {
	Name string
	Why  error
}

func (b *Batch) add(r Record) {
	if !b.hasRoom() {
		return
	}
	if len(b.Records) == cap(b.Records) { // append's smaller steps would copy a long list five times over
		b.Records = slices.Grow(b.Records, len(b.Records))
	}
	b.Records = append(b.Records, r)
}

func (b *Batch) skip(name string, why error) {
	if b.hasRoom() {
		b.Skipped = append(b.Skipped, Skip{name, why})
	}
}

func (b *Batch) hasRoom() bool {
	if b.overflow == nil && len(b.Records)+len(b.Skipped)+len(b.Areas) >= model.MaxNodes {
		b.overflow = i18n.Errorf("it has more entries than the limit of %d", model.MaxNodes)
	}
	return b.overflow == nil
}

// note tells the user something once, however often it comes up.
func (b *Batch) note(sentence string) {
	if !slices.Contains(b.Notes, sentence) {
		b.Notes = append(b.Notes, sentence)
	}
}

// plausibleSNR is the range of the radio chips' register, a signed byte in quarters of a dB.
func plausibleSNR(snrDB float64) bool { return snrDB >= -32 && snrDB < 32 }

func (b *Batch) measure(m model.Measurement) {
	switch {
	case len(b.Measurements) >= MaxMeasurements:
		b.overflow = i18n.Errorf("it has more measurements than the limit of %d", MaxMeasurements)
	case !plausibleSNR(m.SNRDB):
		b.note(i18n.T("SNR values that no radio can report were left out."))
	case m.From != m.To:
		b.Measurements = append(b.Measurements, m)
	}
}
