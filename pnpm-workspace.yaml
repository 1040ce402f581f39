packages:
  - packages/*
  - apps/*
  - tools/*

catalog:
  "@webgpu/types": ^0.1.74
  webgpu: 0.6.2
  zod: ^4.0.0

# .npmrc silences npm, and pnpm would follow it.
loglevel: info
updateNotifier: false

onlyBuiltDependencies:
  - webgpu
