package cause_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"meshplan/model/i18n"
	"meshplan/storage/cause"
)

func inRussian(t *testing.T) {
	i18n.SetLanguage(i18n.Russian)
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
}

func TestFileFailuresAreInTheUsersLanguage(t *testing.T) {
	inRussian(t)
	path := filepath.Join(t.TempDir(), "gone.csv")
	_, missing := os.Open(path)
	_, notZip := zip.NewReader(strings.NewReader("text"), 4)
	for _, c := range []struct {
		err  error
		want string
	}{
		{missing, path + ": нет такого файла или папки"},
		{fmt.Errorf("gone.csv: %w", missing), "gone.csv: нет такого файла или папки"},
		{i18n.Errorf("cannot read %s: %v", "a.zip", notZip), "не удалось прочитать a.zip: архив повреждён"},
		{errors.Join(missing, io.ErrUnexpectedEOF), path + ": нет такого файла или папки\nданные обрываются"},
		{i18n.Errorf("the file is empty"), "файл пуст"},
	} {
		if got := cause.Text(c.err); got != c.want {
			t.Errorf("%v reads %q, want %q", c.err, got, c.want)
		}
	}
}

// failureOf asks a loopback server, and returns the cause without the address, as the program's clients do.
func failureOf(t *testing.T, address string) error {
	reply, err := http.Get(address)
	if err == nil {
		reply.Body.Close()
	}
	failure, ok := errors.AsType[*url.Error](err)
	if !ok {
		t.Fatalf("%s gave %v", address, err)
	}
	return fmt.Errorf("сервер: %w", failure.Err)
}

func TestNetworkFailuresAreInTheUsersLanguage(t *testing.T) {
	inRussian(t)
	plain := httptest.NewServer(http.NotFoundHandler())
	defer plain.Close()
	selfSigned := httptest.NewUnstartedServer(http.NotFoundHandler())
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	closed := httptest.NewServer(http.NotFoundHandler())
	closed.Close()
	for want, err := range map[string]error{
		"сервер: по этому адресу никто не принимает подключения":                             failureOf(t, closed.URL),
		"сервер: сертификат сервера не заслуживает доверия, или на компьютере неверная дата": failureOf(t, selfSigned.URL),
		"сервер: адрес должен начинаться с http://, а не с https://":                         failureOf(t, strings.Replace(plain.URL, "http", "https", 1)),
		"имя не найдено: в нём опечатка или нет интернета":                                   &net.OpError{Op: "dial", Err: &net.DNSError{Err: "no such host"}},
		"ответ не пришёл вовремя":                                                            &net.OpError{Op: "dial", Err: os.ErrDeadlineExceeded},
	} {
		if got := cause.Text(err); got != want {
			t.Errorf("%v reads %q, want %q", err, got, want)
		}
	}
}
