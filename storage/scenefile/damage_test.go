package scenefile

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// wantRefusal opens a file that must be refused for this cause, and be left as it was.
func wantRefusal(t *testing.T, path, cause string) {
	t.Helper()
	before, _ := stampOf(path)
	if _, _, err := Open(path); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want the path and %q", err, cause)
	}
	after, _ := stampOf(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); after != before || len(entries) != 1 {
		t.Errorf("%s: the file or its folder changed: %v", cause, entries)
	}
}

func TestBadBytesAreRefusedByName(t *testing.T) {
	path, _ := create(t, fullScene())
	good, err := os.ReadFile(path)
	must(t, err)
	overwritten := bytes.Clone(good)
	clear(overwritten[8192:12288])
	for _, c := range []struct {
		content []byte
		cause   string
	}{
		{nil, "the file is empty"},
		{[]byte("name,lat,lon\n"), "not a Meshplan scene"},
		{good[:50], "cut short"},
		{good[:len(good)-1], "cut short"},
		{good[:len(good)-4096], "missing or overwritten"},
		{overwritten, "missing or overwritten"},
	} {
		must(t, os.WriteFile(path, c.content, 0o600))
		wantRefusal(t, path, c.cause)
	}
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	path, _ := create(t, fullScene())
	must(t, os.Truncate(path, MaxFileBytes+4096)) // sparse
	if _, _, err := Open(path); err == nil || !strings.Contains(err.Error(), "takes 1,025 MiB, and the limit is 1,024 MiB") {
		t.Error(err)
	}
}

func TestBadContentIsRefusedByName(t *testing.T) {
	const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
	for script, cause := range map[string]string{
		"PRAGMA application_id = 0x4d504258; PRAGMA journal_mode = WAL": "not a Meshplan scene",
		"PRAGMA user_version = 99":                                      "a newer Meshplan saved it in format version 99",
		"PRAGMA user_version = 0":                                       "it has no version",
		"DELETE FROM scene":                                             "its settings are missing",
		"DROP TABLE pins":                                               "pins",
		"ALTER TABLE nodes DROP COLUMN role":                            "role",
		"UPDATE scene SET region = 'MARS'":                              `region: "MARS" is not one of`,
		"UPDATE nodes SET height_m = 9e999 WHERE id = '!00000007'":      "table nodes, row 2: height_m",
		"UPDATE nodes SET lat_deg = 91, lon_deg = 0":                    "91",
		"UPDATE nodes SET lon_deg = NULL":                               "both a latitude and a longitude",
		"UPDATE nodes SET id = '!00000007'":                             "the node number !00000007 is taken",
		"UPDATE nodes SET source_values = '[1'":                         "source_values",
		"UPDATE nodes SET name = CAST(x'ff' AS TEXT)":                   "UTF-8",
		"DELETE FROM devices":                                           `no device is called "roof"`,
		"UPDATE pins SET snr_db = -9e999":                               "snr_db",
		"UPDATE measurements SET time = 'noon'":                         "time",
		"UPDATE areas SET outline = '[[0, 100]]'":                       "outline",

		"DROP TABLE pins; CREATE VIEW pins AS " + endless + "SELECT i ordinal, i from_id, i to_id, i snr_db FROM n":         "pins is not a plain table",
		endless + "INSERT INTO devices (id, name, hardware, hardware_number, chip) SELECT i, i, '', 0, '' FROM n LIMIT 999": "1,001 rows, and the limit is 1,000",
	} {
		path, _ := create(t, fullScene())
		alter(t, path, script)
		wantRefusal(t, path, cause)
	}
}

// SQLite keeps no checksums, so some damage reads as other values. Whatever opens must be a valid scene.
func TestRandomDamageIsRefusedOrLeavesAValidScene(t *testing.T) {
	path, _ := create(t, fullScene())
	good, err := os.ReadFile(path)
	must(t, err)
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		bad := bytes.Clone(good)
		for range 8 {
			bad[random.IntN(len(bad))] = byte(random.Uint32())
		}
		must(t, os.WriteFile(path, bad, 0o600))
		if scene, stamp, err := Open(path); err != nil {
			refused++
		} else if _, err := Save(path, scene, stamp); err != nil {
			t.Errorf("a scene opened that cannot be saved: %v", err)
		}
	}
	if refused == 0 || refused == 200 {
		t.Errorf("%d of 200 were refused, so one branch went untested", refused)
	}
}
