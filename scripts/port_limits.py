"""The least time in which this x86-64 CPU can issue the vector instructions of a trace. Needs AVX2.

The same numbers of each kind of instruction are timed in a loop where none waits for another. That leaves out all
scalar code, register moves, spills, latency and cache misses: what a better schedule or driver could save.
"""
import collections
import ctypes
import re
import subprocess
import tempfile
import time

# Each kind, by the start of its instructions' names, and the cheapest instruction that stands for it. In those, {v} is
# a vector register's prefix and {n} a number that goes round.
KINDS = {
    "(mul|fn?m(add|sub)...)p": "vmulps %{v}14,%{v}15,%{v}{n}",
    "(add|sub|min|max)p|cmp.* [^k]*$": "vaddps %{v}14,%{v}15,%{v}{n}",
    "perm(?!il)|shuf[fi]|pcompress": "vpermps %{v}14,%{v}15,%{v}{n}",
    "divp": "vdivps %{v}14,%{v}15,%{v}{n}",
    "sqrtp": "vsqrtps %{v}15,%{v}{n}",
    "": "vandps %{v}14,%{v}15,%{v}{n}",
}
LOAD = "vmovups {n}*64(%rdi),%{v}{n}"
REGISTERS = {"sse2": "xmm", "avx2": "ymm", "avx512": "zmm"}
LOOP_LENGTH, ROUNDS, LAPS = 600, 200, 40


def run(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def stand_in(text):
    """For an instruction in AT&T syntax, or None if it is no part of the vector work."""
    name, _, operands = text.partition(" ")
    name = name.removeprefix("v")
    register = re.search("%[xyz]mm", operands)
    if register is None or "xor" in name and len(set(operands.split(","))) == 1:
        return None
    # Spills are no part of the work, and constants could stay in registers.
    in_arrays = "(" in operands and not re.search(r"\(%r(ip|sp|bp)\)", operands)
    if re.search(r"\)(\{%k\d\})?$", operands):
        stored = register[0] if name.startswith("mov") else "%xmm"
        return f"vmovups {stored}15,1024+{{n}}*64(%rdi)" if in_arrays else None
    if name.startswith("mov") or "broadcast" in name and "(" in operands:
        return LOAD if in_arrays else None
    return next(line for start, line in KINDS.items() if re.match(start, f"{name} {operands}"))


def spread_evenly(counts):
    """About LOOP_LENGTH lines in these proportions, none more than its share."""
    total = sum(counts.values())
    shares = {line: count * LOOP_LENGTH // total for line, count in counts.items()}
    return [line for _, line in sorted(((i + 0.5) / share, line) for line, share in shares.items() for i in range(share))]


def best_times(bodies):
    """Nanoseconds for one round of each body of assembly."""
    source = "".join(f".globl loop{i}\nloop{i}: vzeroall\nmov ${ROUNDS},%eax\n1: {body}\ndec %eax\njnz 1b\n"
                     "vzeroupper\nret\n" for i, body in enumerate(bodies))
    with tempfile.TemporaryDirectory() as folder:
        run("cc", "-shared", "-Wa,--noexecstack", "-x", "assembler", "-", "-o", f"{folder}/loops.so", text=source)
        loops = ctypes.CDLL(f"{folder}/loops.so")
    room = ctypes.create_string_buffer(2048)
    aligned = ctypes.c_void_p(ctypes.addressof(room) // 64 * 64 + 64)

    def once(loop):
        start = time.perf_counter_ns()
        loop(aligned)
        return (time.perf_counter_ns() - start) / ROUNDS

    laps = [[once(getattr(loops, f"loop{i}")) for i in range(len(bodies))] for _ in range(LAPS)]
    return [min(times) for times in zip(*laps)]


def least_times(program, traces):
    """Nanoseconds for each (back end, [(address, count)]) of a program."""
    listing = run("objdump", "--disassemble", "--no-show-raw-insn", program)
    code = {int(address, 16): text for address, text in re.findall(r"^ *([0-9a-f]+):\t([^#\n]*)", listing, re.M)}
    bodies, totals = [], []
    for backend, trace in traces:
        counts = collections.Counter()
        for address, count in trace:
            if address not in code:
                raise SystemExit("the traces are of another build of the program")
            counts[stand_in(" ".join(code[address].split()))] += count
        del counts[None]
        lines = enumerate(spread_evenly(counts))
        bodies.append("\n".join(line.format(v=REGISTERS[backend], n=i % 12) for i, line in lines))
        totals.append(sum(counts.values()))
    return [time * total / LOOP_LENGTH for time, total in zip(best_times(bodies), totals)]
