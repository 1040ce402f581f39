struct Frame {
  viewProjection: mat4x4f,
  // A splat's radius in clip space.
  radius: vec2f,
  sorted: f32,
}

struct Splat { position: vec3f, color: u32 }
struct Projected { center: vec2f, depth: f32, color: u32 }
struct DrawArguments { vertices: u32, instances: atomic<u32> }

@group(0) @binding(0) var<uniform> frame: Frame;

@group(0) @binding(1) var<storage> splats: array<Splat>;
@group(0) @binding(2) var<storage, read_write> projected: array<Projected>;
@group(0) @binding(3) var<storage, read_write> depths: array<f32>;
@group(0) @binding(4) var<storage, read_write> draw: DrawArguments;

// Appends each splat in view to `projected`, and its sort key to `depths`.
@compute @workgroup_size(256)
fn cull(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&splats)) { return; }
  let splat = splats[id.x];
  let clip = frame.viewProjection * vec4f(splat.position, 1);
  if (clip.z < 0 || any(abs(clip.xy) > clip.w + frame.radius)) { return; }

  let slot = atomicAdd(&draw.instances, 1);
  projected[slot] = Projected(clip.xy, clip.w, splat.color);
  depths[slot] = clip.w;
}

@group(0) @binding(5) var<storage> survivors: array<Projected>;
@group(0) @binding(6) var<storage> order: array<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f,
  @location(1) color: vec4f,
}

@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) rank: u32) -> Corner {
  let splat = survivors[select(rank, order[rank], frame.sorted > 0)];
  let offset = 2 * vec2f(vec2u(corner & 1, corner >> 1)) - 1;
  let position = vec4f(splat.center + offset * frame.radius, 0, splat.depth);
  return Corner(position, offset, unpack4x8unorm(splat.color));
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
  let falloff = 1 - smoothstep(0.2, 1, length(corner.offset));
  return vec4f(corner.color.rgb, 1) * corner.color.a * falloff;
}
