"""The least time in which this x86-64 CPU can issue the vector instructions of a trace.

Each resource's peak rate is measured here, with a loop of one instruction. The limit leaves out all scalar code,
register moves, latency and cache misses, so no schedule or driver around the same vector work can beat it.
"""
import collections
import ctypes
import re
import tempfile
import time

from commands import run

# A resource, and the instructions that are timed for it. {v} is a register's prefix, and \r counts up.
RESOURCES = {
    "multiply": r"vmulps %{v}14,%{v}15,%{v}\r",
    "add": r"vaddps %{v}14,%{v}15,%{v}\r",
    "permute": r"vpermps %{wide}14,%{wide}15,%{wide}\r",
    "multiply or permute": r"vmulps %{v}14,%{v}15,%{v}\r; vpermps %{wide}14,%{wide}15,%{wide}13",
    "issue": r"vandps %{v}14,%{v}15,%{v}\r",
    "divide": r"vdivps %{v}14,%{v}15,%{v}\r",
    "root": r"vsqrtps %{v}15,%{v}\r",
    "load": r"vmovups \r*64(%rdi),%{v}\r",
    "store": r"vmovups %xmm15,\r*64(%rdi)",
}
REGISTERS = {"sse2": "xmm", "avx2": "ymm", "avx512": "zmm"}
ROUNDS, IN_A_ROUND = 20000, 48


def peak_times(backend):
    """Nanoseconds an instruction for each resource, at best. Needs AVX2."""
    register = REGISTERS[backend]
    source = ""
    for number, line in enumerate(RESOURCES.values()):
        line = line.format(v=register, wide=max(register, "ymm"))
        source += (f".globl loop{number}\nloop{number}: vzeroall\nmov ${ROUNDS},%eax\n1: .rept 4\n"
                   f".irp r,0,1,2,3,4,5,6,7,8,9,10,11\n{line}\n.endr\n.endr\ndec %eax\njnz 1b\nvzeroupper\nret\n")
    with tempfile.TemporaryDirectory() as folder:
        run("cc", "-shared", "-Wa,--noexecstack", "-x", "assembler", "-", "-o", f"{folder}/loops.so", text=source)
        loops = ctypes.CDLL(f"{folder}/loops.so")
    room = ctypes.create_string_buffer(1024)
    aligned = ctypes.c_void_p(ctypes.addressof(room) // 64 * 64 + 64)

    def once(number, line):
        start = time.perf_counter_ns()
        getattr(loops, f"loop{number}")(aligned)
        return (time.perf_counter_ns() - start) / (ROUNDS * IN_A_ROUND * len(line.split(";")))

    laps = [[once(number, line) for number, line in enumerate(RESOURCES.values())] for _ in range(200)]
    peaks = dict(zip(RESOURCES, map(min, zip(*laps))))
    # Where permutes are the slower, as on Zen 3, they alone set the pace of an even mixture.
    peaks["multiply or permute"] = min(peaks[resource] for resource in ("multiply or permute", "multiply", "permute"))
    return peaks


def resources_of(text):
    """What an instruction in AT&T syntax takes. One whose port is in doubt counts only as issued."""
    name, _, operands = text.partition(" ")
    clears = "xor" in name and len(set(operands.split(","))) == 1
    if clears or not re.search("%[xyz]mm", operands):
        return []
    name = name.removeprefix("v")
    # Spills are no part of the work, and constants could stay in registers.
    memory = "(" in operands and not re.search(r"\(%r(ip|sp|bp)\)", operands)
    stores = bool(re.search(r"\)(\{%k\d\})?$", operands))
    taken = ["store" if stores else "load"] if memory else []
    if stores or name.startswith("mov") or "broadcast" in name and "(" in operands:
        return taken
    kinds = {"multiply": "(mul|fn?m(add|sub)...)p", "add": "(add|sub|min|max)p", "divide": "divp", "root": "sqrtp",
             "permute": "perm(?!il)|shuf[fi]|pcompress"}
    kinds["multiply or permute"] = kinds["multiply"] + "|" + kinds["permute"]
    if re.match("cmp.*p[sd]$", name) and "%k" not in operands:
        return taken + ["issue", "add"]
    return taken + ["issue"] + [kind for kind, pattern in kinds.items() if re.match(pattern, name)]


class Limits:
    def __init__(self, program):
        listing = run("objdump", "--disassemble", "--no-show-raw-insn", program)
        self.code = {int(address, 16): " ".join(text.split())
                     for address, text in re.findall(r"^ *([0-9a-f]+):\t([^#\n]*)", listing, re.M)}
        self.peaks = {}

    def times(self, backend, trace):
        """Nanoseconds that each resource is busy."""
        if backend not in self.peaks:
            self.peaks[backend] = peak_times(backend)
        busy = collections.Counter()
        for address, count in trace:
            if address not in self.code:
                raise SystemExit("the traces are of another build of the program")
            for resource in resources_of(self.code[address]):
                # Roots and divisions share one unit.
                busy["divide" if resource == "root" else resource] += count * self.peaks[backend][resource]
        return busy
