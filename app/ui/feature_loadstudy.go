package ui

import "meshplan/app/ui/loadstudy"

var _ = register(11, loadstudy.Install)
