package ui

import "meshplan/app/ui/exports"

var _ = register(31, exports.Install)
