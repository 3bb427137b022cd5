package ui

import "meshplan/app/ui/imports"

var _ = register(30, imports.Install)
