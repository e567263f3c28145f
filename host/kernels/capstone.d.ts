/** The part of the package that disassembly.ts uses. It comes with no types. */
declare module '@alexaltea/capstone-js' {
  interface Capstone {
    option(option: number, value: number): void
    disasm(
      bytes: Uint8Array,
      address: number,
    ): { address: bigint; mnemonic: string; op_str: string }[]
  }
  type Constant = 'ARCH_ARM' | 'MODE_THUMB' | 'MODE_MCLASS' | 'OPT_SKIPDATA' | 'OPT_ON'
  export default function create(
    settings: object,
  ): Promise<Record<Constant, number> & { Capstone: new (arch: number, mode: number) => Capstone }>
}
