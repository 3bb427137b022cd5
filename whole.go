//go:build !nowindow

package main

import "meshplan/app"

func run() int { return app.Main() }
