package ask

import (
	"time"

	"meshplan/app/question"
	"meshplan/app/question/compare"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
)

// pin sets the scene aside as the baseline, in place of an earlier one or a file, and drops the comparison with that.
func pin(s *shell.Shell) {
	shell.Kept[desk](s).pinned = &question.Pinned{Scene: s.Scene(), At: time.Now()}
	s.Notify(i18n.T("This version is the baseline now. Edit the scene, and then compare."))
	p := panelOf(s, compare.Name)
	p.values, p.result = p.values.With(compare.BaselineKey), nil
	if s.Side.Has(p.page) {
		p.form.Show(p.values)
		p.run()
	}
}
