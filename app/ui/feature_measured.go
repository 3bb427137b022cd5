package ui

import "meshplan/app/ui/measured"

var _ = register(32, measured.Install)
