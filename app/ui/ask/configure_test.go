package ask

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"meshplan/app/question"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/demo"
)

func TestAKeyIsHiddenAndIsForgottenWithItsPage(t *testing.T) {
	const key = "8PHy8/T19vf4+fr7/P3+/w=="
	scene := demo.Scene().With(func(s *model.Scene) { s.Radio.Channels, _ = model.ParseChannels("Family:" + key) })
	w := uitest.Open(t, scene, Install)
	Open(w.Shell(), "configure", question.Values{"NODE": {scene.Nodes[0].ID.String()}})
	w.Settle()
	w.Expect("There is no link without the private key of Family")

	w.Fill("Key or link", key)
	entry := uitest.After[*kit.Entry](w, "Key or link")
	w.Tap("Copy the link")
	if link := fyne.CurrentApp().Clipboard().Content(); !entry.Password || !strings.HasPrefix(link, "https://meshtastic.org/e/#") {
		t.Errorf("the field hides the key: %t; the link is %q", entry.Password, link)
	}
	if code := Current(w.Shell())[0].Evidence(0).Code; code != "" {
		t.Errorf("the report would have %s", code)
	}

	p := panelOf(w.Shell(), "configure")
	w.Shell().Side.Close(p.page)
	w.Settle()
	entry.Undo()
	if len(p.values["link"]) > 0 || p.result != nil || p.view.evidence.Code != "" || entry.Text != "" {
		t.Errorf("the closed page holds %v, %v and %q", p.values, p.result, entry.Text)
	}
}
