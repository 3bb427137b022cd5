package kit

import "golang.org/x/sys/windows"

func driveLetters() (roots []string) {
	present, _ := windows.GetLogicalDrives() // on failure there are none to offer
	for letter := 'A'; letter <= 'Z'; letter++ {
		if present&(1<<(letter-'A')) != 0 {
			roots = append(roots, string(letter)+`:\`)
		}
	}
	return roots
}
