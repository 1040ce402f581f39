"""Times PyTorch on rows of f32 keys. Importing it takes seconds, so one process serves many requests. Each is

    <sort|top-k|probe> <rows> <row length> <k>

on a line of stdin, and then the keys as bytes. The answer is a line of JSON. A failure ends the process.
"""
import json
import sys

try:
    import torch

    DEVICE = torch.cuda.is_available() and f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}"
except ImportError:
    DEVICE = False

WARMUPS, ITERATIONS = 3, 15
LEAD_CYCLES = 200_000_000


def is_sorted(keys, found, at):
    rising = (found[:, :-1] < found[:, 1:]) | ((found[:, :-1] == found[:, 1:]) & (at[:, :-1] < at[:, 1:]))
    return torch.equal(keys.gather(1, at), found) and bool(rising.all())


def is_top(keys, found, at):
    """It may take any of the keys that equal the last."""
    falling = bool((found[:, :-1] >= found[:, 1:]).all())
    distinct = bool((at.sort().values.diff() > 0).all())
    complete = torch.equal((keys > found[:, -1:]).sum(1), (found > found[:, -1:]).sum(1))
    return torch.equal(keys.gather(1, at), found) and falling and distinct and complete


def measure(job, keys, k):
    def run():
        return torch.sort(keys, dim=1, stable=True) if job == "sort" else torch.topk(keys, k, dim=1)

    # Loads the kernels and fills the allocator's pool.
    for _ in range(WARMUPS):
        output = run()
    events = [[torch.cuda.Event(enable_timing=True) for _ in range(2)] for _ in range(WARMUPS + ITERATIONS)]
    # Raises the GPU's clock, while the host queues the launches behind it.
    torch.cuda._sleep(LEAD_CYCLES)
    for begin, end in events:
        begin.record()
        output = run()
        end.record()
    torch.cuda.synchronize()
    if not (is_sorted if job == "sort" else is_top)(keys, *output):
        sys.exit("PyTorch's output is wrong")
    return [begin.elapsed_time(end) for begin, end in events[WARMUPS:]]


for line in iter(sys.stdin.buffer.readline, b""):
    job, *numbers = line.decode().split()
    rows, length, k = map(int, numbers)
    samples = []
    if job != "probe":
        data = bytearray(4 * rows * length)
        if sys.stdin.buffer.readinto(data) != len(data):
            sys.exit("Too few keys on stdin")
        samples = measure(job, torch.frombuffer(data, dtype=torch.float32).view(rows, length).cuda(), k)
    print(json.dumps({"device": DEVICE, "samples": samples}), flush=True)
