package scenefile_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"meshplan/model"
	"meshplan/storage/scenefile"
)

// A save that would lose what another program wrote meanwhile is refused.
func ExampleSave() {
	dir, err := os.MkdirTemp("", "")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "valley"+scenefile.Extension)

	mine := model.NewScene()
	stamp, err := scenefile.Create(path, mine)
	if err != nil {
		log.Panic(err)
	}
	theirs := mine.With(func(s *model.Scene) { s.Name = "Theirs" })
	if _, err := scenefile.Overwrite(path, theirs); err != nil {
		log.Panic(err)
	}
	_, err = scenefile.Save(path, mine, stamp)
	fmt.Println(errors.Is(err, scenefile.ErrChanged))
	// Output: true
}
