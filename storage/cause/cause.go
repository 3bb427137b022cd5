// Package cause says in the user's language why a file or a connection failed. The system and Go's
// libraries say it in English, and in terms of their own calls: "dial tcp 10.0.0.1:80: connect: ...".
package cause

import (
	"archive/zip"
	"compress/flate"
	"compress/gzip"
	"crypto/tls"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"meshplan/model/i18n"
)

// Text is an error's text, with each failure of the system in it put into plain words. Whatever shows
// an error to the user calls this in place of Error.
func Text(err error) string {
	text := err.Error()
	for _, failure := range systemFailures(err) {
		before, after, found := strings.Cut(text, failure.Error())
		if !found { // the code that met it has worded it already
			continue
		}
		words := Reason(failure)
		if onPath, ok := errors.AsType[*fs.PathError](failure); ok && !strings.Contains(before, filepath.Base(onPath.Path)) {
			words = onPath.Path + ": " + words
		}
		text = before + words + after
	}
	return text
}

// systemFailures finds the outermost errors within one that did not come from this program.
func systemFailures(err error) (found []error) {
	switch e := err.(type) { //nolint:errorlint // each link of the chain is looked at by itself
	case *fs.PathError, *os.LinkError, *os.SyscallError, *net.OpError, *tls.CertificateVerificationError:
		return []error{err}
	case interface{ Unwrap() error }:
		return systemFailures(e.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range e.Unwrap() {
			found = append(found, systemFailures(inner)...)
		}
		return found
	}
	if usualWords(err) == "" {
		return nil
	}
	return []error{err}
}

// Reason words one failure of the system, without the call, the path or the address. A rare one keeps
// the system's own words.
func Reason(err error) string {
	if words := usualWords(err); words != "" {
		return words.String()
	}
	if number, ok := errors.AsType[syscall.Errno](err); ok {
		return number.Error()
	}
	return err.Error()
}

// wording is what to say of some errors.
type wording struct {
	words  i18n.Msg
	errors []error
}

var (
	diskFull    = i18n.Msg("the disk is full")
	refused     = i18n.Msg("nothing accepts connections at this address")
	unreachable = i18n.Msg("the network has no way to this address")
	broken      = i18n.Msg("the other side broke off the connection")
	damaged     = i18n.Msg("the archive is damaged")
)

var wordings = slices.Concat(ownWordings, []wording{
	{i18n.Msg("there is no such file or folder"), []error{fs.ErrNotExist, syscall.ENOTDIR}},
	{i18n.Msg("permission is denied"), []error{fs.ErrPermission}},
	{i18n.Msg("the name is taken"), []error{syscall.EEXIST}},
	{i18n.Msg("the name is too long"), []error{syscall.ENAMETOOLONG}},
	{i18n.Msg("it is a folder or a device, not a file"), []error{syscall.EISDIR}},
	{i18n.Msg("the disk is read-only"), []error{syscall.EROFS}},
	{diskFull, []error{syscall.ENOSPC, syscall.EDQUOT}},
	{i18n.Msg("the disk does not take a file this large"), []error{syscall.EFBIG}},
	{i18n.Msg("the disk or device is faulty, or was unplugged"), []error{syscall.EIO}},
	{i18n.Msg("the data ends too soon"), []error{io.EOF, io.ErrUnexpectedEOF}},
	{damaged, []error{zip.ErrFormat, zip.ErrChecksum, gzip.ErrHeader, gzip.ErrChecksum}},
	{refused, []error{syscall.ECONNREFUSED}},
	{unreachable, []error{syscall.ENETUNREACH, syscall.EHOSTUNREACH, syscall.ENETDOWN}},
	{broken, []error{syscall.ECONNRESET, syscall.ECONNABORTED}},
	{i18n.Msg("the address must begin with http://, not https://"), []error{http.ErrSchemeMismatch}},
})

func usualWords(err error) i18n.Msg {
	for _, w := range wordings {
		if slices.ContainsFunc(w.errors, func(usual error) bool { return errors.Is(err, usual) }) {
			return w.words
		}
	}
	network, _ := errors.AsType[net.Error](err)
	switch {
	case holds[*net.DNSError](err):
		return i18n.Msg("the name was not found: it is mistyped, or there is no internet")
	case holds[*net.AddrError](err):
		return i18n.Msg("the address is not valid")
	case holds[*tls.CertificateVerificationError](err):
		return i18n.Msg("the server's certificate is not trusted, or this computer's date is wrong")
	case holds[flate.CorruptInputError](err):
		return damaged
	case network != nil && network.Timeout():
		return i18n.Msg("no answer came in time")
	}
	return ""
}

func holds[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}
