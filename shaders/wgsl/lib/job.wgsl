// What a dispatch works on. The host states it in the parameters, or names a job that the GPU wrote.

const ALL_BITS = 0xffffffffu;

@group(0) @binding(0) var<uniform> parameters: Parameters;

#if WRITES_STATE
@group(0) @binding(1) var<storage, read_write> state: array<atomic<u32>, STATE_WORDS>;

fn stateWord(index: u32) -> u32 {
  return atomicLoad(&state[index]);
}
#else
@group(0) @binding(1) var<uniform> state: array<vec4u, STATE_WORDS / 4>;

fn stateWord(index: u32) -> u32 {
  return state[index / 4][index % 4];
}
#end

struct Job {
  count: u32,
  shift: u32,
  generate: u32,
}

fn currentJob() -> Job {
  var job = Job(parameters.count, parameters.shift, parameters.generate);
  if (parameters.job != NO_JOB) {
    job.count = stateWord(parameters.job + JOB_COUNT);
    job.shift |= stateWord(parameters.job + JOB_SHIFT);
    job.generate |= stateWord(parameters.job + JOB_GENERATE);
  }
  return job;
}

fn divideUp(count: u32, size: u32) -> u32 {
  return (count + size - 1) / size;
}

fn bitLength(word: u32) -> u32 {
  return 32 - countLeadingZeros(word);
}

fn workgroupIndex(id: vec3u) -> u32 {
  return id.x + GRID_SIDE * (id.y + GRID_SIDE * id.z);
}
