packages:
  - packages/*
  - apps/*
  - tools/*

catalog:
  "@webgpu/types": ^0.1.74
  webgpu: 0.6.2
  zod: ^4.0.0
