package scenefile

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
)

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(tb testing.TB, scene *model.Scene) (string, Stamp) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "test.meshplan")
	stamp, err := Create(path, scene)
	must(tb, err)
	return path, stamp
}

func wantScene(t rapid.TB, path string, want *model.Scene) {
	t.Helper()
	got, _, err := Open(path)
	must(t, err)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateComparable(lora.Key{})); diff != "" {
		t.Errorf("-saved +opened:\n%s", diff)
	}
}

// alter changes a file as another SQLite program would.
func alter(t *testing.T, path, script string) {
	t.Helper()
	db, err := connectFile(path, "rwc")
	must(t, err)
	must(t, errors.Join(db.exec(script), db.Close()))
}

func TestEverythingComesBackExactly(t *testing.T) {
	for _, name := range []string{"plain.meshplan", "Моя сеть.meshplan", "what?mode=memory#1.meshplan", "100%41 'x'", ":memory:"} {
		t.Chdir(t.TempDir())
		_, err := Create(name, fullScene())
		must(t, err)
		wantScene(t, name, fullScene())
		if entries, _ := os.ReadDir("."); len(entries) != 1 || entries[0].Name() != name {
			t.Errorf("saving %s left %v", name, entries)
		}
	}
	path, _ := create(t, model.NewScene())
	wantScene(t, path, model.NewScene())
}

// A field that is added to the model fails here until fullScene sets it, and then above until it is stored.
func TestTheFullSceneSetsEveryField(t *testing.T) {
	var check func(path string, v reflect.Value)
	check = func(path string, v reflect.Value) {
		switch v = reflect.Indirect(v); {
		case strings.HasSuffix(path, ".Drive"): // only the catalogue's devices have one, and those are not stored
		case !v.IsValid() || v.IsZero():
			t.Errorf("fullScene does not set %s", path)
		case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
			check(path+"[0]", v.Index(0))
		case v.Kind() == reflect.Struct && v.Type().PkgPath() == "meshplan/model" && !strings.HasPrefix(v.Type().Name(), "Opt["):
			for field, value := range v.Fields() {
				check(path+"."+field.Name, value)
			}
		}
	}
	check("Scene", reflect.ValueOf(fullScene()))
}

func TestAnyNumbersAndNamesComeBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "any.meshplan")
	rapid.Check(t, func(t *rapid.T) {
		name := strings.TrimSpace(strings.ReplaceAll(rapid.StringN(0, 100, -1).Draw(t, "name"), "\x00", ""))
		n := model.NewNode(model.NodeID(rapid.Uint32Range(1, math.MaxUint32-1).Draw(t, "id")), name)
		n.Position = model.Some(geo.At(rapid.Float64Range(-90, 90).Draw(t, "lat"), rapid.Float64Range(-180, 180).Draw(t, "lon")))
		n.HeightM = rapid.Float64Range(0, model.MaxHeightM).Draw(t, "height")
		n.Antenna.GainDBi = model.Some(rapid.Float64Range(-30, 40).Draw(t, "gain"))
		n.Source = &model.Source{Name: name, Values: map[string]string{name: name}}
		scene, err := model.NewScene().Add(n)
		must(t, err)
		_, err = Overwrite(path, scene)
		must(t, err)
		wantScene(t, path, scene)
	})
}

func TestAPrivateKeyIsNotInTheFile(t *testing.T) {
	path, _ := create(t, fullScene())
	content, err := os.ReadFile(path)
	must(t, err)
	for _, form := range []string{privateKey, fmt.Sprintf("%x", privateKey), base64.RawStdEncoding.EncodeToString([]byte(privateKey))} {
		if bytes.Contains(content, []byte(form)) {
			t.Errorf("the file holds the key as %s", form)
		}
	}
}

// layout lists each column as "table.column TYPE", in order of name.
func layout(t *testing.T, db database) (columns []string) {
	t.Helper()
	must(t, db.each(`SELECT t.name || '.' || c.name || ' ' || c.type FROM pragma_table_list AS t, pragma_table_info(t.name) AS c
		WHERE t.strict AND c.name != 'ordinal' ORDER BY 1`, func(row []cell) error {
		columns = append(columns, row[0].(string))
		return nil
	}))
	return columns
}

func schemaLayout(t *testing.T) []string {
	t.Helper()
	db, err := connect(":memory:")
	must(t, err)
	defer db.Close()
	must(t, db.exec(schema))
	return layout(t, db)
}

func TestTheFullSceneFillsEveryColumnOfTheSchema(t *testing.T) {
	path, _ := create(t, fullScene())
	db, err := connectFile(path, "ro")
	must(t, err)
	defer db.Close()
	for _, column := range schemaLayout(t) {
		name, _, _ := strings.Cut(column, " ")
		table, _, _ := strings.Cut(name, ".")
		filled, err := scalar[int64](db, fmt.Sprintf("SELECT count(%s) FROM %s", name, table))
		if err != nil || filled == 0 {
			t.Errorf("nothing is written to %s: %v", name, err)
		}
	}
}

func TestEveryFrozenVersionOpensAndMigratesToTheSchema(t *testing.T) {
	wantScene(t, "testdata/v1.meshplan", versionOneScene())
	for version := int64(1); version < currentVersion(); version++ {
		frozen, err := connectFile(fmt.Sprintf("testdata/v%d.meshplan", version), "ro")
		must(t, err)
		db, err := frozen.inMemory()
		must(t, err)
		must(t, db.exec(strings.Join(migrations[version-1:], ";")))
		if diff := cmp.Diff(schemaLayout(t), layout(t, db)); diff != "" {
			t.Errorf("-schema.sql +version %d after its migrations:\n%s", version, diff)
		}
		must(t, errors.Join(db.Close(), frozen.Close()))
	}
}

func TestAMigrationChangesTheSceneButNotTheFile(t *testing.T) {
	path, stamp := create(t, fullScene())
	released := migrations
	defer func() { migrations = released }()
	migrations = append(slices.Clip(released), "UPDATE scene SET name = 'Migrated'")

	wantScene(t, path, fullScene().With(func(s *model.Scene) { s.Name = "Migrated" }))
	if now, _ := stampOf(path); now != stamp {
		t.Error("opening changed the file")
	}
}

func TestAChangeBySomeoneElseIsNoticed(t *testing.T) {
	renamed := func(name string) *model.Scene { return model.NewScene().With(func(s *model.Scene) { s.Name = name }) }
	path, first := create(t, renamed("A"))
	if _, err := Create(path, renamed("B")); !errors.Is(err, ErrExists) {
		t.Errorf("Create over a file: %v", err)
	}

	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour))) // as cloud folders do: no change
	second, err := Save(path, renamed("C"), first)
	must(t, err)
	if _, err := Save(path, renamed("D"), first); !errors.Is(err, ErrChanged) {
		t.Errorf("Save over another copy's save of the same size: %v", err)
	}
	wantScene(t, path, renamed("C"))

	must(t, os.Remove(path))
	_, err = Save(path, renamed("E"), second)
	must(t, err)
	wantScene(t, path, renamed("E"))
}

func TestAnEditorsLogIsReadAndNeverPlayedIntoANewFile(t *testing.T) {
	path, _ := create(t, model.NewScene())
	editor, err := connectFile(path, "rw")
	must(t, err)
	must(t, editor.exec("PRAGMA journal_mode = WAL"))
	_, stamp, err := Open(path)
	must(t, err)
	must(t, editor.exec("UPDATE scene SET name = 'Edited'"))
	if _, err := Save(path, fullScene(), stamp); !errors.Is(err, ErrChanged) {
		t.Errorf("a change in the log went unnoticed: %v", err)
	}
	log, err := os.ReadFile(path + "-wal")
	must(t, err)
	wantScene(t, path, model.NewScene().With(func(s *model.Scene) { s.Name = "Edited" }))
	must(t, editor.Close())

	must(t, os.WriteFile(path+"-wal", log, 0o600)) // as if the editor had crashed
	_, err = Overwrite(path, fullScene())
	must(t, err)
	wantScene(t, path, fullScene())
}

func TestThousandsOfRowsKeepTheirOrderAndABadOneIsNamed(t *testing.T) {
	scene := cityScene(2000)
	path, _ := create(t, scene)
	wantScene(t, path, scene)
	alter(t, path, "UPDATE nodes SET height_m = -1 WHERE ordinal = 777")
	if _, _, err := Open(path); err == nil || !strings.Contains(err.Error(), "row 777: height_m") {
		t.Errorf("got %v, want row 777 refused", err)
	}
}

func TestASceneThatWouldNotOpenIsNotSaved(t *testing.T) {
	path, stamp := create(t, fullScene())
	for cause, change := range map[string]func(*model.Node){
		"height_m":      func(n *model.Node) { n.HeightM = 42_949_664 },
		"is taken":      func(n *model.Node) { n.ID = fullScene().Nodes[0].ID },
		"cable_loss_db": func(n *model.Node) { n.CableLossDB = math.NaN() },
	} {
		if _, err := Save(path, fullScene().Update([]model.NodeID{7}, change), stamp); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "damaged") {
			t.Errorf("got %v, want a refusal of %s", err, cause)
		}
	}
	wantScene(t, path, fullScene())
}

func BenchmarkScene(b *testing.B) {
	for _, nodes := range []int{200, 50_000} {
		scene := cityScene(nodes)
		path, _ := create(b, scene)
		b.Run(fmt.Sprint("open/", nodes), func(b *testing.B) {
			for b.Loop() {
				_, _, err := Open(path)
				must(b, err)
			}
		})
		b.Run(fmt.Sprint("save/", nodes), func(b *testing.B) {
			for b.Loop() {
				_, err := Overwrite(path, scene)
				must(b, err)
			}
		})
	}
}
