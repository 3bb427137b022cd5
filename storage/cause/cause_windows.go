package cause

import (
	"golang.org/x/sys/windows"

	"meshplan/model/i18n"
)

// ownWordings are for the errors that Windows numbers in its own way.
var ownWordings = []wording{
	{i18n.Msg("another program has the file open"), []error{windows.ERROR_SHARING_VIOLATION, windows.ERROR_LOCK_VIOLATION}},
	{diskFull, []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL}},
	{refused, []error{windows.WSAECONNREFUSED}},
	{unreachable, []error{windows.WSAENETUNREACH, windows.WSAEHOSTUNREACH, windows.WSAENETDOWN}},
	{broken, []error{windows.WSAECONNRESET, windows.WSAECONNABORTED}},
}
