struct Frame {
  view: mat4x4f,
  // Both in pixels.
  size: vec2f,
  focal: f32,
}

struct Splat { center: array<f32, 3>, color: u32, covariance: array<f32, 6> }
// An ellipse in clip space. Each axis is two half floats.
struct Ellipse { center: vec2f, axes: vec2u, color: u32 }

const NEAREST = 0.05;
// An ellipse reaches this many standard deviations.
const REACH = 3.0;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> splats: array<Splat>;
@group(0) @binding(2) var<storage, read_write> projected: array<Ellipse>;
@group(0) @binding(3) var<storage, read_write> depths: array<f32>;

// The covariance on the screen, as xx, xy and yy, by the perspective's slope at the splat's centre.
fn flatten(c: array<f32, 6>, slope: vec2f, depth: f32) -> vec3f {
  let covariance = mat3x3f(c[0], c[1], c[2], c[1], c[3], c[4], c[2], c[4], c[5]);
  let turn = mat3x3f(frame.view[0].xyz, frame.view[1].xyz, frame.view[2].xyz);
  let right = vec3f(1, 0, slope.x) * turn * (frame.focal / depth);
  let up = vec3f(0, 1, slope.y) * turn * (frame.focal / depth);
  // Scenes are trained with this blur, which keeps every splat about a pixel wide.
  return vec3f(dot(right, covariance * right) + 0.3, dot(right, covariance * up), dot(up, covariance * up) + 0.3);
}

// The two half axes of a covariance's ellipse, in pixels.
fn axesOf(c: vec3f) -> mat2x2f {
  let skew = vec2f((c.x - c.z) / 2, c.y);
  let variances = (c.x + c.z) / 2 + vec2f(1, -1) * length(skew);
  let lengths = min(REACH * sqrt(max(variances, vec2f(0.1))), vec2f(length(frame.size)));
  // The long axis lies halfway between the skew and x.
  let halfway = skew + vec2f(length(skew), 0);
  let along = select(vec2f(0, 1), normalize(halfway), length(halfway) > 1e-4 * length(skew));
  return mat2x2f(lengths.x * along, lengths.y * vec2f(-along.y, along.x));
}

// Writes the ellipse and the depth of each splat in view. The others get a depth of 0, so depths serve as flags too.
@compute @workgroup_size(256)
fn cull(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&splats)) { return; }
  depths[id.x] = 0;
  let splat = splats[id.x];
  let seen = frame.view * vec4f(splat.center[0], splat.center[1], splat.center[2], 1);
  let depth = -seen.z;
  if (depth < NEAREST || splat.color >> 24 == 0) { return; }

  let toClip = 2 / frame.size;
  let center = seen.xy / depth * frame.focal * toClip;
  // Far outside the view, the true slope would smear a splat across it.
  let slope = clamp(center, vec2f(-1.3), vec2f(1.3)) / (frame.focal * toClip);
  let axes = axesOf(flatten(splat.covariance, slope, depth));
  let major = axes[0] * toClip;
  let minor = axes[1] * toClip;
  if (any(abs(center) > 1 + abs(major) + abs(minor))) { return; }

  projected[id.x] = Ellipse(center, vec2u(pack2x16float(major), pack2x16float(minor)), splat.color);
  depths[id.x] = depth;
}

@group(0) @binding(4) var<storage> ellipses: array<Ellipse>;
@group(0) @binding(5) var<storage> order: array<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  // In standard deviations.
  @location(0) offset: vec2f,
  @location(1) color: vec4f,
}

@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) rank: u32) -> Corner {
  let ellipse = ellipses[order[rank]];
  let offset = 2 * vec2f(vec2u(corner & 1, corner >> 1)) - 1;
  let axes = mat2x2f(unpack2x16float(ellipse.axes.x), unpack2x16float(ellipse.axes.y));
  return Corner(vec4f(ellipse.center + axes * offset, 0, 1), REACH * offset, unpack4x8unorm(ellipse.color));
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
  let squared = dot(corner.offset, corner.offset);
  return vec4f(corner.color.rgb, 1) * select(0, corner.color.a * exp(-squared / 2), squared < REACH * REACH);
}
