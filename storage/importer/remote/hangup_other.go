//go:build !linux && !darwin

package remote

// stayUpOnClose has nothing to do where ports have no HUPCL.
func stayUpOnClose(string) (release func()) { return func() {} }
