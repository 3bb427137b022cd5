//go:build unix

package safefile_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"meshplan/model"
	"meshplan/storage/safefile"
	"meshplan/storage/scenefile"
)

// These tests save real scenes from real processes: the test binary, started again as a saver.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "saver" {
		if err := saver(os.Args[2], os.Args[3], os.Args[4]); err != nil {
			fmt.Print(err)
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

const (
	nodesPerSave = 500
	nobody       = 65534
)

// saver adds nodes to a scene file under one kind of trouble.
func saver(path, trouble, detail string) error {
	number, _ := strconv.Atoi(detail)
	switch trouble {
	case "kill":
		safefile.OnStep(func(step string) {
			if step == detail {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				select {}
			}
		})
	case "full":
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(number), Max: uint64(number)}); err != nil {
			return err
		}
	case "unprivileged":
		if os.Getuid() == 0 { // permissions do not bind root
			if err := errors.Join(syscall.Setgid(nobody), syscall.Setuid(nobody)); err != nil {
				return fmt.Errorf("cannot give up root: %w", err)
			}
		}
	case "crowd":
		for range number {
			if err := addNodes(path, 1); err != nil {
				return err
			}
		}
		return nil
	}
	return addNodes(path, nodesPerSave)
}

func addNodes(path string, count int) error {
	_, err := scenefile.Edit(path, func(s *model.Scene) (*model.Scene, error) {
		numbers, nodes := model.NewNumberer(s), make([]*model.Node, count)
		for i := range nodes {
			nodes[i] = model.NewNode(numbers.Next(""), "Added")
		}
		return s.Add(nodes...)
	})
	return err
}

func runSaver(t *testing.T, path, trouble, detail string) (string, error) {
	output, err := exec.CommandContext(t.Context(), os.Args[0], "saver", path, trouble, detail).CombinedOutput()
	return string(output), err
}

const sceneName = "Сеть №1 ? #2.meshplan"

func newSceneFile(t *testing.T) (path, content string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), sceneName)
	_, err := scenefile.Create(path, model.NewScene())
	must(t, err)
	bytes, err := os.ReadFile(path)
	must(t, err)
	return path, string(bytes)
}

func wantNodes(t *testing.T, path string, want int) {
	t.Helper()
	scene, _, err := scenefile.Open(path)
	must(t, err)
	if len(scene.Nodes) != want {
		t.Errorf("the file has %d nodes, want %d", len(scene.Nodes), want)
	}
}

func TestAKillAtAnyStepLeavesAWholeScene(t *testing.T) {
	for step, nodes := range map[string]int{"locked": 0, "created": 0, "filled": 0, "synced": 0, "renamed": nodesPerSave} {
		t.Run(step, func(t *testing.T) {
			path, _ := newSceneFile(t)
			if output, err := runSaver(t, path, "kill", step); err == nil || err.Error() != "signal: killed" {
				t.Fatalf("the saver was not killed: %v %s", err, output)
			}
			wantNodes(t, path, nodes)

			// The next save is not held up by the dead process's lock, and clears up after it.
			must(t, addNodes(path, 1))
			wantNodes(t, path, nodes+1)
			wantEntries(t, filepath.Dir(path), sceneName)
		})
	}
}

func TestAFullDiskLeavesTheOldScene(t *testing.T) {
	path, content := newSceneFile(t)
	for _, roomBytes := range []int{0, 5000, len(content) + 5000} {
		output, err := runSaver(t, path, "full", strconv.Itoa(roomBytes))
		if want := "cannot write " + path + ": the disk does not take a file this large"; err == nil || output != want {
			t.Errorf("with room for %d bytes: got %q, want %q", roomBytes, output, want)
		}
		wantContent(t, path, content)
		wantEntries(t, filepath.Dir(path), sceneName)
	}
}

func TestAReadOnlyFolderLeavesTheOldScene(t *testing.T) {
	path, content := newSceneFile(t)
	dir := filepath.Dir(path)
	must(t, errors.Join(os.Chmod(path, 0o666), os.Chmod(dir, 0o555), os.Chmod(filepath.Dir(dir), 0o755)))
	defer os.Chmod(dir, 0o755) //nolint:errcheck // the clean-up reports it
	output, err := runSaver(t, path, "unprivileged", "")
	if strings.HasPrefix(output, "cannot give up root") || strings.HasPrefix(output, "cannot read") {
		t.Skip("no ordinary user can reach the test's folder:", output)
	}
	if want := "cannot write " + path + ": permission is denied"; err == nil || output != want {
		t.Errorf("got %q, want %q", output, want)
	}
	wantContent(t, path, content)
}

func TestCopiesThatSaveAtOnceLoseNoEdit(t *testing.T) {
	const copies, edits = 4, 15
	path, _ := newSceneFile(t)
	var all sync.WaitGroup
	for range copies {
		all.Go(func() {
			if output, err := runSaver(t, path, "crowd", strconv.Itoa(edits)); err != nil {
				t.Error(output, err)
			}
		})
	}
	all.Wait()
	wantNodes(t, path, copies*edits)
	wantEntries(t, filepath.Dir(path), sceneName)
}
