package ui

import "meshplan/app/ui/siting"

var _ = register(40, siting.Install)
