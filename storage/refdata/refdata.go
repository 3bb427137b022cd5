// Package refdata finds, for tests and benchmarks, the public data that the repository may not hold.
package refdata

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a reference file such as "terrain/srtm/N44W072.hgt". A missing file
// skips the test, or fails it when MESHPLAN_REFERENCE_DATA names the folder.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	folder, stop := os.Getenv("MESHPLAN_REFERENCE_DATA"), tb.Fatalf
	if folder == "" {
		folder, stop = filepath.Join(moduleRoot, "../shared/outside"), tb.Skipf
	}
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err != nil {
		stop("reference data is missing; MESHPLAN_REFERENCE_DATA names its folder: %v", err)
	}
	return path
}

// moduleRoot is found before any test can change the working folder.
var moduleRoot = findModuleRoot()

func findModuleRoot() string {
	folder, _ := os.Getwd()
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
		folder = filepath.Dir(folder)
	}
	return folder
}
