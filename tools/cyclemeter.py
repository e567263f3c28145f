#!/usr/bin/env python3
# /// script
# requires-python = ">=3.10"
# dependencies = ["unicorn>=2.1.4,<3", "capstone>=5,<6", "pyelftools>=0.29"]
# ///
"""Count the Cortex-M0 or Cortex-M4 cycles of one function in an ELF file.

The function runs in Unicorn and is priced at zero flash wait states by the
rules in docs/virtual-board.md, from its first instruction through its return.

arguments of the function:
  123, -1, 0x20     an integer
  NAME, NAME+8      the address of a symbol or of a named buffer
  zero:N, rand:N    a buffer of N zero or seeded random bytes
  coef:N[:Q]        a buffer of N 16-bit values below Q (default 12289)
  hex:00ff          a buffer holding these bytes
  NAME=BUFFER       the same, named for later arguments and for --dump

examples:
  cyclemeter.py fw.elf --cpu m0 ntt coef:1024 omegas
  cyclemeter.py fw.elf --cpu m4 --profile --setup 'keygen pk=zero:1824 zero:2048' \\
      respond zero:32 zero:2048 pk

as a library:
  meter = Meter("fw.elf", "m4")
  poly = meter.alloc(bytes(2048))
  print(meter.call("ntt", poly, "omegas").cycles, meter.read(poly, 2048))
"""

from __future__ import annotations

import argparse
import bisect
import json
import random
import re
import struct
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import capstone
import unicorn
from capstone import arm_const as cs
from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection
from unicorn import Uc, UcError
from unicorn import arm_const as uc

PAGE = 0x1000
SCRATCH, SCRATCH_SIZE = 0x3000_0000, 0x10_0000  # argument buffers
STACK, STACK_SIZE = 0x3100_0000, 0x4_0000
RETURN = 0x3200_0000  # the function returns here
IT_BITS = 0x0600_FC00


class MeterError(Exception):
    """Bad input, or a function that did not return."""


# ---------------------------------------------------------------- decoding


class Kind(Enum):
    ALU = auto()
    NOP = auto()
    IT = auto()
    LOAD = auto()
    STORE = auto()
    LOAD_MANY = auto()  # LDM, POP, LDRD and their FPU forms
    STORE_MANY = auto()
    BRANCH = auto()  # target in the instruction
    JUMP = auto()  # target in a register
    TABLE = auto()
    DIVIDE = auto()
    SYSTEM = auto()


_MNEMONICS = {
    Kind.NOP: "nop hint",
    Kind.IT: "it",
    Kind.LOAD: "ldr ldrb ldrh ldrsb ldrsh ldrex ldrexb ldrexh strex strexb strexh vldr",
    Kind.STORE: "str strb strh vstr",
    Kind.LOAD_MANY: "ldm ldmdb pop ldrd vldmia vldmdb vpop",
    Kind.STORE_MANY: "stm stmdb push strd vstmia vstmdb vpush",
    Kind.BRANCH: "b bl cbz cbnz",
    Kind.JUMP: "bx blx",
    Kind.TABLE: "tbb tbh",
    Kind.DIVIDE: "udiv sdiv",
    Kind.SYSTEM: "mrs msr dmb dsb isb",
}
KINDS = {name: kind for kind, names in _MNEMONICS.items() for name in names.split()}
FPU_CYCLES = {"vdiv": 14, "vsqrt": 14} | dict.fromkeys(
    ("vmla", "vmls", "vnmla", "vnmls", "vfma", "vfms", "vfnma", "vfnms"), 3
)
NO_RESULT = {"cmp", "cmn", "tst", "teq"}
TWO_RESULTS = {"umull", "smull", "umaal", "umlal", "smlal", "smlald", "smlaldx", "smlsld",
               "smlsldx", "smlalbb", "smlalbt", "smlaltb", "smlaltt"}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Insn:
    """What the timing rules need to know about one instruction."""

    name: str
    kind: Kind
    wide: bool
    straddles: bool  # 32 bits wide, at an address that is 2 modulo 4
    conditional: bool
    words: int  # words that a memory access or a VMOV moves
    results: frozenset[int]  # registers computed or loaded
    address: frozenset[int]  # registers that form the address
    updated: int  # base register written back, or 0
    indexed: bool  # has a register offset
    uses_lr: bool


def describe(raw: capstone.CsInsn) -> Insn:
    name: str = raw.insn_name()
    kind = KINDS.get(name, Kind.ALU)
    regs = [op.reg for op in raw.operands if op.type == cs.ARM_OP_REG]
    mem = next((op.mem for op in raw.operands if op.type == cs.ARM_OP_MEM), None)
    base = index = 0
    if mem is not None:
        base, index = mem.base, mem.index
    elif kind in (Kind.LOAD_MANY, Kind.STORE_MANY):
        base = cs.ARM_REG_SP if name.endswith(("push", "pop")) else regs.pop(0)
    words = sum(2 if cs.ARM_REG_D0 <= r <= cs.ARM_REG_D31 else 1 for r in regs)

    results: list[int] = []
    if kind in (Kind.LOAD, Kind.LOAD_MANY):
        results = regs
    elif kind in (Kind.ALU, Kind.DIVIDE) and name not in NO_RESULT:
        results = regs[: 2 if name in TWO_RESULTS else 1]
    if kind is Kind.ALU and cs.ARM_REG_PC in results:
        kind = Kind.JUMP
    return Insn(
        name=name,
        kind=kind,
        wide=raw.size == 4,
        straddles=raw.size == 4 and raw.address % 4 == 2,
        conditional=raw.cc not in (cs.ARM_CC_AL, cs.ARM_CC_INVALID) or name in ("cbz", "cbnz"),
        words=words,
        results=frozenset(results),
        address=frozenset({base, index} - {0}),
        updated=base if raw.writeback or name.endswith(("push", "pop")) else 0,
        indexed=index != 0,
        uses_lr=cs.ARM_REG_LR in regs,
    )


# ------------------------------------------------------------ timing rules


class Pipe(NamedTuple):
    """The pipeline state carried from one instruction to the next."""

    last: Insn | None = None  # None after a taken branch
    queue: int = 0  # FULL after a stall, then counted down by straddling instructions


FULL = 4
Rule = Callable[[Pipe, Insn, bool], tuple[int, Pipe]]
MEMORY = (Kind.LOAD, Kind.STORE, Kind.LOAD_MANY, Kind.STORE_MANY)


def is_branch(insn: Insn) -> bool:
    return insn.kind in (Kind.BRANCH, Kind.JUMP, Kind.TABLE) or cs.ARM_REG_PC in insn.results


def m0_cycles(pipe: Pipe, insn: Insn, taken: bool) -> tuple[int, Pipe]:
    """Cortex-M0 with the one-cycle multiplier: no instruction affects another."""
    if insn.kind is Kind.SYSTEM or insn.name == "bl":
        return 4, pipe
    if insn.wide or insn.kind is Kind.IT or insn.name in ("cbz", "cbnz"):
        raise MeterError(f"this form of {insn.name} is not a Cortex-M0 instruction")
    cycles = 1 + (insn.words if insn.kind in MEMORY else 0)
    return cycles + (2 if taken else 0), pipe


def m4_gap(last: Insn, insn: Insn) -> int:
    """Stall cycles between two neighbouring Cortex-M4 instructions."""
    waits_for_address = bool(insn.address & last.results) or last.updated in insn.address
    if last.kind is Kind.LOAD:  # its data phase can hide under the next access
        overlaps = insn.kind in (Kind.LOAD, Kind.STORE, Kind.NOP)
        return int(not overlaps or waits_for_address)
    if last.kind is Kind.STORE:
        if last.indexed:
            return int(insn.kind is not Kind.NOP)
        return int(insn.kind in (Kind.LOAD, Kind.LOAD_MANY) or waits_for_address)
    return int(last.kind in (Kind.ALU, Kind.DIVIDE) and waits_for_address)


def m4_own(insn: Insn, taken: bool) -> int:
    """Cycles of one Cortex-M4 instruction, apart from stalls and operand effects."""
    if insn.kind in (Kind.LOAD_MANY, Kind.STORE_MANY):
        return 1 + insn.words + (3 if taken else 0)
    if insn.kind in (Kind.LOAD, Kind.STORE):
        return 5 if taken else insn.words
    if insn.kind is Kind.TABLE:
        return 6
    if taken:
        return 2 if insn.kind is Kind.BRANCH or insn.uses_lr else 3
    if insn.kind in (Kind.DIVIDE, Kind.SYSTEM) or (insn.name == "vmov" and insn.words == 4):
        return 2
    return FPU_CYCLES.get(insn.name, 1)


def m4_cycles(pipe: Pipe, insn: Insn, taken: bool) -> tuple[int, Pipe]:
    last, queue = pipe
    own = m4_own(insn, taken)
    if last is None:
        gap, queue = int(insn.straddles), 0
    else:
        gap = m4_gap(last, insn)
        if gap:
            queue = FULL
        queue = max(queue - 1, 0) if insn.straddles else 0
        if queue == 1:  # the third straddling instruction since a stall
            gap, queue = 1, FULL - 1 if last.kind is Kind.LOAD else 0
        if insn.kind is Kind.IT and not last.wide and last.kind is Kind.ALU:
            own = 0
    return gap + own, Pipe() if taken else Pipe(insn, FULL if own > 1 else queue)


def divide_extra(dividend: int, divisor: int) -> int:
    """Cycles that a division takes beyond two; the operands are magnitudes."""
    bits = dividend.bit_length() - divisor.bit_length()
    if divisor == 0 or dividend == 0:
        return 0
    return 1 if bits < 0 else 3 + bits // 4


CPUS: dict[str, tuple[int, Rule]] = {
    "m0": (uc.UC_CPU_ARM_CORTEX_M0, m0_cycles),
    "m4": (uc.UC_CPU_ARM_CORTEX_M4, m4_cycles),
}

# ----------------------------------------------------------------- running

REGISTERS = [uc.UC_ARM_REG_R0 + i for i in range(13)] + [uc.UC_ARM_REG_SP, uc.UC_ARM_REG_LR]


@dataclass(frozen=True)
class Cost:
    instructions: int
    cycles: int


@dataclass(frozen=True)
class Result:
    cpu: str
    function: str
    instructions: int
    cycles: int
    returned: int  # r0
    profile: dict[str, Cost]  # each symbol's own cost, dearest first


@dataclass(eq=False, slots=True)
class Block:
    """A decoded basic block, its cached prices, and what this call spent in it."""

    start: int
    end: int
    insns: list[Insn]
    predicated: bool  # accesses memory inside an IT block
    # (pipeline state, left by a jump) -> (cycles, next pipeline state)
    prices: dict[tuple[int, bool], tuple[int, int]] = field(default_factory=dict)
    overlapped: set[int] = field(default_factory=set)  # accesses hidden under a load
    switches: Counter[int] = field(default_factory=Counter)  # changes of memory, by address
    visits: int = 0
    cycles: int = 0


class Meter:
    """One loaded program. Its memory persists from one call to the next."""

    def __init__(self, elf: str | Path, cpu: str, seed: int = 0, fast: bool = False) -> None:
        if cpu not in CPUS:
            raise MeterError(f"unknown cpu {cpu!r}")
        self.cpu = cpu
        self.symbols: dict[str, int] = {}
        self.buffers: dict[str, tuple[int, int]] = {}  # name: address, size
        self.machine = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
        model, self._rule = CPUS[cpu]
        self.machine.ctl_set_cpu_model(model)
        self._decoder = capstone.Cs(
            capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS
        )
        self._decoder.detail = True
        self._random = random.Random(seed)
        self._free = SCRATCH
        self._labels: list[tuple[int, str]] = [(0, "?")]
        self._blocks: dict[tuple[int, int], Block] = {}
        self._pipes = [Pipe()]
        self._pipe_index = {Pipe(): 0}
        self._block = Block(0, 0, [], False)  # the one that is running
        self._memory = 0  # of the last data access: 0 flash, 1 CCM, 2 SRAM
        self._watch_data = cpu == "m4" and not fast  # an unaligned access faults on the M0
        try:
            with open(elf, "rb") as file:
                self._load(ELFFile(file))
        except (OSError, ELFError, UcError) as error:
            raise MeterError(f"cannot load {elf}: {error}") from error

    def _load(self, elf: ELFFile) -> None:
        table = elf.get_section_by_name(".symtab")
        linked = elf["e_machine"] == "EM_ARM" and elf["e_type"] == "ET_EXEC"
        if not linked or not isinstance(table, SymbolTableSection):
            raise MeterError("expected a linked ARM executable with symbols")
        segments = [s for s in elf.iter_segments("PT_LOAD") if s["p_memsz"]]
        spans = [(s["p_vaddr"], s["p_memsz"]) for s in segments]
        for start, size in _merge([*spans, (SCRATCH, SCRATCH_SIZE), (STACK, STACK_SIZE)]):
            self.machine.mem_map(start, size)
        self.machine.mem_map(RETURN, PAGE)
        for segment in segments:
            data = segment.data()
            self.machine.mem_write(segment["p_vaddr"], data)
            if self.cpu == "m4" and segment["p_flags"] & 1:
                self._watch_divisions(segment["p_vaddr"], data)
        for symbol in table.iter_symbols():
            kind, local = symbol["st_info"]["type"], symbol["st_info"]["bind"] == "STB_LOCAL"
            if kind in ("STT_FILE", "STT_SECTION") or symbol.name[:1] in ("", "$"):
                continue
            self.symbols[symbol.name] = symbol["st_value"]
            if kind == "STT_FUNC" or (kind == "STT_NOTYPE" and not local):
                self._labels.append((symbol["st_value"] & ~1, symbol.name))
        self._labels.sort()

    def _watch_divisions(self, start: int, code: bytes) -> None:
        # A match inside data or inside another instruction is never executed.
        for match in re.finditer(rb"(?=[\x90-\x9e\xb0-\xbe]\xfb[\xf0-\xfe][\xf0-\xfe])", code):
            address = start + match.start()
            if address % 2 == 0:
                self.machine.hook_add(unicorn.UC_HOOK_CODE, self._on_divide, None, address, address)

    def _on_divide(self, machine: Uc, address: int, _size: int, _data: None) -> None:
        first, second = struct.unpack("<HH", machine.mem_read(address, 4))
        operands = [machine.reg_read(REGISTERS[half & 15]) for half in (first, second)]
        if not first & 0x20:  # SDIV
            operands = [min(value, 2**32 - value) for value in operands]
        self._block.cycles += divide_extra(*operands)

    def _on_access(self, machine: Uc, _kind: int, address: int, size: int, *_: int) -> None:
        block = self._block
        if address & (size - 1) & 3:
            block.cycles += 2 if size == 4 and address & 1 else 1
        if (memory := min(address >> 28, 2)) != self._memory:
            self._memory = memory
            block.switches[machine.reg_read(uc.UC_ARM_REG_PC)] += 1
        if block.predicated:
            # Unicorn sets the IT state on entering a memory hook and never clears it.
            machine.reg_write(uc.UC_ARM_REG_CPSR, machine.reg_read(uc.UC_ARM_REG_CPSR) & ~IT_BITS)

    def _decode(self, start: int, size: int) -> Block:
        raws = list(self._decoder.disasm(self.read(start, size), start))
        if sum(raw.size for raw in raws) != size:
            raise MeterError(f"cannot decode the code at {start:#x}")
        insns = [describe(raw) for raw in raws]
        predicated = any(i.conditional and i.kind in (*MEMORY, Kind.TABLE) for i in insns)
        block = self._blocks[start, size] = Block(start, start + size, insns, predicated)
        return block

    def _price(self, block: Block, before: int, jumped: bool) -> tuple[int, int]:
        pipe, address, total = self._pipes[before], block.start, 0
        for insn in block.insns:
            taken = insn is block.insns[-1] and is_branch(insn) and (jumped or not insn.conditional)
            after_load = pipe.last is not None and pipe.last.kind is Kind.LOAD
            cycles, pipe = self._rule(pipe, insn, taken)
            if after_load and cycles == 1:
                block.overlapped.add(address)
            total += cycles
            address += 4 if insn.wide else 2
        if pipe not in self._pipe_index:
            self._pipe_index[pipe] = len(self._pipes)
            self._pipes.append(pipe)
        price = block.prices[before, jumped] = total, self._pipe_index[pipe]
        return price

    def label(self, address: int) -> str:
        """The function that holds this address."""
        return self._labels[bisect.bisect(self._labels, address, key=lambda x: x[0]) - 1][1]

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.machine.mem_read(address, size))

    def alloc(self, data: bytes) -> int:
        """Copy data into scratch memory, aligned to 8 bytes, and return its address."""
        address = self._free
        if address + len(data) > SCRATCH + SCRATCH_SIZE:
            raise MeterError("out of scratch memory")
        self.machine.mem_write(address, data)
        self._free += (len(data) + 7) // 8 * 8
        return address

    def _fill(self, text: str) -> bytes:
        form, *fields = text.split(":")
        if form == "hex" and len(fields) == 1:
            return bytes.fromhex(fields[0])
        count, *rest = (int(number, 0) for number in fields)
        if not 0 <= count <= SCRATCH_SIZE:
            raise ValueError("size out of range")
        if form in ("zero", "rand") and not rest:
            return bytes(count) if form == "zero" else self._random.randbytes(count)
        if form == "coef" and len(rest) <= 1:
            q = rest[0] if rest else 12289
            return struct.pack(f"<{count}H", *(self._random.randrange(q) for _ in range(count)))
        raise ValueError("unknown buffer form")

    def value(self, argument: int | str) -> int:
        """Turn an argument, in the command line's notation, into a register value."""
        if isinstance(argument, int):
            return argument % 2**32
        try:
            if ":" in argument:
                name, _, form = argument.rpartition("=")
                data = self._fill(form)
                address = self.alloc(data)
                if name:
                    self.buffers[name] = address, len(data)
                return address
            if re.match(r"-?\d", argument):
                return int(argument, 0) % 2**32
            name, _, offset = argument.partition("+")
            base = self.buffers[name][0] if name in self.buffers else self.symbols[name]
            return base + int(offset or "0", 0)
        except KeyError as error:
            raise MeterError(f"no symbol or buffer named {error}") from error
        except (ValueError, struct.error) as error:
            raise MeterError(f"bad argument {argument!r}: {error}") from error

    def call(self, function: str, *arguments: int | str, limit: int = 200_000_000) -> Result:
        """Run one function to its return, giving up after `limit` cycles."""
        machine, blocks = self.machine, self._blocks
        entry = self.value(function)
        values = [self.value(argument) for argument in arguments]
        stacked = values[4:]
        sp = (STACK + STACK_SIZE - 4 * len(stacked)) & ~7
        machine.mem_write(sp, struct.pack(f"<{len(stacked)}I", *stacked))
        general = [*values[:4], *[0] * 13][:13]
        initial = [*general, sp, RETURN | 1]
        for register, value in zip(REGISTERS, initial, strict=True):
            machine.reg_write(register, value)

        for block in blocks.values():
            block.visits = block.cycles = 0
            block.switches.clear()
        self._block = Block(0, 0, [], False)
        pipe = spent = 0

        def on_block(_uc: Uc, address: int, size: int, _data: None) -> None:
            # A block is priced once the next one shows whether its branch was taken.
            nonlocal pipe, spent
            done = self._block
            key = pipe, address != done.end
            cycles, pipe = done.prices.get(key) or self._price(done, *key)
            done.visits += 1
            done.cycles += cycles
            spent += cycles
            if spent > limit:
                raise MeterError(f"{function} did not return within {limit} cycles")
            self._block = blocks.get((address, size)) or self._decode(address, size)

        hooks = [machine.hook_add(unicorn.UC_HOOK_BLOCK, on_block)]
        if self._watch_data:
            accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
            hooks.append(machine.hook_add(accesses, self._on_access))
        try:
            machine.emu_start(entry | 1, RETURN)
        except UcError as error:
            raise MeterError(f"fault in {self.label(self._block.start)}: {error}") from error
        finally:
            for hook in hooks:
                machine.hook_del(hook)
        if machine.reg_read(uc.UC_ARM_REG_PC) != RETURN:
            raise MeterError(f"stopped in {self.label(self._block.start)} without returning")
        on_block(machine, RETURN, 0, None)
        return self._result(function)

    def _result(self, function: str) -> Result:
        instructions: Counter[str] = Counter()
        cycles: Counter[str] = Counter()
        for block in self._blocks.values():
            if block.visits:
                name = self.label(block.start)
                instructions[name] += block.visits * len(block.insns)
                cycles[name] += block.cycles + sum(block.switches[a] for a in block.overlapped)
        profile = {name: Cost(instructions[name], n) for name, n in cycles.most_common()}
        returned = self.machine.reg_read(uc.UC_ARM_REG_R0)
        return Result(self.cpu, function, instructions.total(), cycles.total(), returned, profile)


def _merge(spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Round (start, size) spans out to whole pages and join those that touch."""
    low = high = -1
    for start, size in sorted(spans):
        if start // PAGE * PAGE > high:
            if high >= 0:
                yield low, high - low
            low = start // PAGE * PAGE
        high = max(high, -(-(start + size) // PAGE) * PAGE)
    yield low, high - low


# ------------------------------------------------------------ command line


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("elf")
    add("function")
    add("arguments", nargs="*")
    add("--cpu", required=True, choices=CPUS)
    add("--setup", action="append", default=[], metavar="CALL", help="an uncounted earlier call")
    add("--dump", action="append", default=[], metavar="NAME", help="print this buffer afterwards")
    add("--seed", type=int, default=0, help="seed for the random buffers")
    add("--limit", type=int, default=200_000_000, help="give up after this many cycles")
    add("--fast", action="store_true", help="skip the rules that need data addresses")
    add("--profile", action="store_true", help="show each symbol's own cost")
    add("--json", action="store_true")
    options = parser.parse_intermixed_args(argv)
    try:
        meter = Meter(options.elf, options.cpu, options.seed, options.fast)
        for call in filter(str.strip, options.setup):
            meter.call(*call.split(), limit=options.limit)
        result = meter.call(options.function, *options.arguments, limit=options.limit)
        if unknown := set(options.dump) - set(meter.buffers):
            raise MeterError(f"no buffer named {', '.join(sorted(unknown))}")
    except MeterError as error:
        print(f"cyclemeter: {error}", file=sys.stderr)
        return 1

    dumps = {name: meter.read(*meter.buffers[name]).hex() for name in options.dump}
    if options.json:
        report = asdict(result) | {"buffers": dumps}
        if not options.profile:
            del report["profile"]
        print(json.dumps(report, indent=2))
        return 0
    print(f"{result.function} on {result.cpu}: "
          f"{result.cycles} cycles, {result.instructions} instructions")  # fmt: skip
    if options.profile:
        print(f"{'cycles':>10} {'share':>6} {'insns':>10}  symbol")
        for name, cost in result.profile.items():
            share = cost.cycles / result.cycles
            print(f"{cost.cycles:>10} {share:>6.1%} {cost.instructions:>10}  {name}")
    for name, text in dumps.items():
        print(f"{name} = {text}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
