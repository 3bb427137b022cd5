package ui

import "meshplan/app/ui/capacity"

var _ = register(45, capacity.Install)
