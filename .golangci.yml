version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exptostd
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # Imports run app → canvas, storage → model → orb.
    depguard:
      rules:
        model:
          files: ["${base-path}/model/**", "!$test"]
          deny:
            - { pkg: meshplan/app, desc: the model is below the application }
            - { pkg: meshplan/canvas, desc: the model is below the canvas }
            - { pkg: meshplan/storage, desc: the model is below storage }
            - { pkg: os, desc: the model knows no file or process }
            - { pkg: syscall, desc: the model knows no file or process }
            - { pkg: net, desc: the model knows no network }
            - { pkg: database, desc: the model knows no database }
            - { pkg: github.com/mattn/go-sqlite3, desc: the model knows no database }
            - { pkg: fyne.io, desc: the model knows no window }
            - { pkg: github.com/hajimehoshi/ebiten, desc: the model knows no window }
        storage:
          files: ["${base-path}/storage/**", "!$test"]
          deny:
            - { pkg: meshplan/app, desc: storage is below the application }
            - { pkg: meshplan/canvas, desc: storage and the canvas meet in the application }
            - { pkg: fyne.io, desc: storage knows no window }
            - { pkg: github.com/hajimehoshi/ebiten, desc: storage knows no window }
        canvas:
          files: ["${base-path}/canvas/**", "!$test"]
          deny:
            - { pkg: meshplan/app, desc: the canvas is below the application }
            - { pkg: meshplan/storage, desc: storage and the canvas meet in the application }
            - { pkg: fyne.io, desc: only app/ui knows Fyne }
        windowless:
          files:
            - ${base-path}/app/cli/**
            - ${base-path}/app/document/**
            - ${base-path}/app/jobs/**
            - ${base-path}/app/workspace/**
          deny:
            - { pkg: meshplan/app/ui, desc: this must work with no display }
            - { pkg: fyne.io, desc: this must work with no display }
            - { pkg: github.com/hajimehoshi/ebiten, desc: this must work with no display }
    thelper:
      test: { begin: false }
      benchmark: { begin: false }
      tb: { begin: false, name: false }
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [meshplan]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
