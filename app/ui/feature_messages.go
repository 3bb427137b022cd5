package ui

import "meshplan/app/ui/messages"

var _ = register(10, messages.Install)
