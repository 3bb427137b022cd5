// Package workspace is the user's data folder: preferences, terrain, map tiles and autosaves.
// Any number of running copies of the program may share one.
package workspace

import (
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"meshplan/model/i18n"
	"meshplan/model/places"
	"meshplan/storage/mapdata"
)

// Workspace is a data folder, which is created when something is first written to it.
// It is safe for concurrent use.
type Workspace struct {
	Dir string

	openData sync.Once
	data     *mapdata.Folder
	dataErr  error
	finder   atomic.Pointer[places.Finder]
}

// Open returns the folder that MESHPLAN_DATA names, else the usual place for a program's data.
func Open() (*Workspace, error) {
	dir := os.Getenv("MESHPLAN_DATA")
	if dir == "" {
		base, err := userDataDir()
		if err != nil {
			return nil, i18n.Errorf("there is no home folder to keep data in; set MESHPLAN_DATA to a folder")
		}
		dir = filepath.Join(base, "meshplan")
	}
	dir, err := filepath.Abs(dir)
	return &Workspace{Dir: dir}, err
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, so that terrain does not roam with the profile
	case "darwin":
		return os.UserConfigDir() // Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil { // a service or a container may run with no HOME
		var account *user.User
		account, err = user.Current()
		if err == nil {
			home = account.HomeDir
		}
	}
	return filepath.Join(home, ".local", "share"), err
}

// Path returns the path of something in the folder.
func (w *Workspace) Path(names ...string) string {
	return filepath.Join(w.Dir, filepath.Join(names...))
}

// AutosaveDir is where running windows keep their unsaved changes.
func (w *Workspace) AutosaveDir() string { return w.Path("autosave") }

// InboxPath is the file of the texts that radios have handed over.
func (w *Workspace) InboxPath() string { return w.Path("texts.txt") }

// SurveyDir is where surveys keep their journals and tracks.
func (w *Workspace) SurveyDir() string { return w.Path("surveys") }
