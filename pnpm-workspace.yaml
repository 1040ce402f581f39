packages:
  - packages/*
  - apps/*
  - tools/*
  - examples

catalog:
  "@types/three": ^0.188.0
  "@webgpu/types": ^0.1.74
  three: ^0.188.0
  webgpu: 0.6.2
  zod: ^4.0.0

# .npmrc silences npm, and pnpm would follow it.
loglevel: info
updateNotifier: false

onlyBuiltDependencies:
  - webgpu
