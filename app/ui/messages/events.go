package messages

import (
	"context"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/chronicle"
	"meshplan/model/work"
)

const (
	// followEvery limits how often a playing message scrolls the list, since each scroll draws new text.
	followEvery = 400 * time.Millisecond
	// mostFollowed is the longest list that playback scrolls. A longer one would pass unread, so it waits for a pause.
	mostFollowed = 1000

	eventsSlot = "message events"
)

// eventFilter is what the user wants to see of a log.
type eventFilter struct {
	topic model.Opt[chronicle.Topic]
	words string
}

// eventList is the log of a message, with its filters.
type eventList struct {
	*feature
	content fyne.CanvasObject
	table   *kit.Table[chronicle.Entry]
	count   *kit.Text
	wanted  *eventFilter

	index      *logIndex // of the latest message
	listed     *sent     // whose events the rows are; a list can be redrawn after its message has gone
	current    int       // the highlighted row
	followedAt time.Time
	syncing    bool // the list and the player are moving each other
}

func newEventList(f *feature) *eventList {
	l := &eventList{feature: f, wanted: shell.Kept[eventFilter](f.Shell), count: small("")}
	l.table = kit.NewTable(
		kit.TableColumn[chronicle.Entry]{Title: i18n.T("Time, s"), Width: 52, Right: true, Text: func(e chronicle.Entry) string { return i18n.Fixed(e.At.Seconds(), 3) }},
		kit.TableColumn[chronicle.Entry]{Title: i18n.T("Node"), Width: 130, Text: func(e chronicle.Entry) string { return l.listed.Network.Node(e.Node).Label() }},
		kit.TableColumn[chronicle.Entry]{Title: i18n.T("Event"), Text: func(e chronicle.Entry) string { return l.listed.Describe(e) }, Colour: entryColour})
	l.table.OnSelected = l.open
	words := kit.NewEntry(i18n.T("Filter by node or words"))
	words.Text, words.OnChanged = l.wanted.words, func(text string) {
		l.wanted.words = text
		l.filter()
	}
	topics := []model.Opt[chronicle.Topic]{{}}
	for _, topic := range chronicle.Topics {
		topics = append(topics, model.Some(topic))
	}
	l.count.Align = fyne.TextAlignTrailing
	filters := container.NewBorder(nil, nil, kit.Wide(200, kit.Choice(&l.wanted.topic, topics, topicLabel, l.filter)), kit.Wide(110, l.count), words)
	l.content = container.NewBorder(kit.Inset(4, 1, filters), nil, nil, nil, l.table)
	return l
}

func topicLabel(topic model.Opt[chronicle.Topic]) string {
	if !topic.Set {
		return i18n.T("All events")
	}
	return topic.Value.Label().String()
}

func entryColour(e chronicle.Entry) fyne.ThemeColorName {
	switch e.Topic {
	case chronicle.Losses:
		return theme.ColorNameError
	case chronicle.Timers, chronicle.Receptions:
		return kit.Muted
	default:
		return theme.ColorNameForeground
	}
}

// update lists the events of a new message, and follows the player.
func (l *eventList) update() {
	if l.index == nil || l.index.sent != l.sent() {
		l.index = newLogIndex(l.sent())
		l.filter()
	}
	if l.listed == l.sent() {
		l.follow()
	}
}

func (l *eventList) filter() {
	index, wanted := l.index, *l.wanted
	shell.Follow(l.Shell, jobs.Job[[]chronicle.Entry]{
		Slot: eventsSlot,
		Work: func(context.Context, work.Progress) ([]chronicle.Entry, error) { return index.matching(wanted), nil },
		Done: func(rows []chronicle.Entry) {
			if l.result == nil || index.sent != l.sent() {
				return
			}
			l.listed, l.current, l.followedAt = index.sent, -1, time.Time{}
			l.table.SetRows(rows)
			l.count.SetText(i18n.T("%d of %d", len(rows), len(index.sent.log)))
			l.follow()
		},
	})
}

// logIndex searches a message's log.
type logIndex struct {
	sent  *sent
	texts func() []string // each entry's node and sentence, worded when they are first searched
}

func newLogIndex(s *sent) *logIndex {
	return &logIndex{sent: s, texts: sync.OnceValue(func() []string {
		texts := make([]string, len(s.log))
		for i, entry := range s.log {
			texts[i] = strings.ToLower(s.Network.Node(entry.Node).Label() + " " + s.Describe(entry))
		}
		return texts
	})}
}

// matching returns the entries of a topic, or of any, whose node or sentence holds every one of some words.
func (x *logIndex) matching(filter eventFilter) (entries []chronicle.Entry) {
	words := strings.Fields(strings.ToLower(filter.words))
	for i, entry := range x.sent.log {
		lacks := func(word string) bool { return !strings.Contains(x.texts()[i], word) }
		if (!filter.topic.Set || entry.Topic == filter.topic.Value) && !slices.ContainsFunc(words, lacks) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// follow highlights the latest event at the player's moment.
func (l *eventList) follow() {
	rows, now := l.table.Rows(), flight.Time(l.player.now)
	latest := max(sort.Search(len(rows), func(i int) bool { return rows[i].At > now })-1, 0)
	resting := l.player.playing && (len(rows) > mostFollowed || time.Since(l.followedAt) < followEvery)
	if l.syncing || len(rows) == 0 || latest == l.current || resting {
		return
	}
	l.current, l.followedAt, l.syncing = latest, time.Now(), true
	l.table.Select(latest)
	l.syncing = false
}

func (l *eventList) open(e chronicle.Entry) {
	if !l.syncing && l.listed == l.sent() {
		l.current, l.syncing = -1, true
		l.point(l.listed.aboutEntry(e))
		l.syncing = false
	}
}
