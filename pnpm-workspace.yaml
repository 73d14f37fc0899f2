packages:
  - apps/*
  - examples
  - packages/*

# The root package.json repeats the ranges that it needs: npm reads that file, and knows no catalog.
catalog:
  "@effect/cli": ^0.77.2
  "@effect/experimental": ^0.61.1
  "@effect/platform": ^0.97.2
  "@effect/platform-node": ^0.108.2
  "@effect/sql": ^0.52.1
  effect: ^3.22.2
  vitest: ^3.2.7

# Each of these ships its binary in the package; nothing may compile or download at install.
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - "@photostructure/sqlite"
  - esbuild
  - msgpackr-extract
