package ui

import "meshplan/app/ui/advice"

var _ = register(41, advice.Install)
