//go:build !windows

package cause

var ownWordings []wording
