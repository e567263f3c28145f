/**
 * The instruction sets, as assembly with holes. The assembler encodes them, so nothing here
 * shares a misreading of the manual with the decoder.
 *
 * {a,b} makes one form for each choice. <...> is drawn at random: see `fill` in programs.ts.
 */

const ARMV6_M = [
  '{lsls,lsrs,asrs} <low>, <low>, #<1..31>',
  '{lsrs,asrs} <low>, <low>, #32',
  '{adds,subs} <low>, <low>, {<low>,#<0..7>}',
  '{movs,cmp,adds,subs} <low>, #<0..255>',
  '{movs,mvns,ands,eors,orrs,bics,adcs,sbcs,muls,negs,tst,cmp,cmn} <low>, <low>',
  '{lsls,lsrs,asrs,rors} <low>, {<low>,<index>}',
  'movs <a>, #<30..34>; {lsls,lsrs,asrs,rors} <low>, <a>',
  '{add,mov,cmp} <r>, <r>',
  '{add,mov} <r>, pc',
  '{sxtb,sxth,uxtb,uxth,rev,rev16,revsh} <low>, <low>',
  'add <low>, sp, #<0..255*4>',
  'sub sp, #<0..127*4>; mov <r>, sp; add sp, #<same>',
  'adr <low>, 1f; b 1f; .balign 4; nop; nop; 1:',
  'ldr <low>, 1f; ldr <low>, [<base>]; b 2f; .balign 4; 1: .word <word>; 2:',
  '{ldr,str} <low>, [{<base>,sp}, #<0..31*4>]',
  '{ldrh,strh} <low>, [<base>, #<0..31*2>]',
  '{ldrb,strb} <low>, [<base>, #<0..31>]',
  '{ldr,ldrh,ldrb,ldrsh,ldrsb,str,strh,strb} <low>, [<base>, <index>]',
  '{adds,subs} <base>, #<0..7*4>',
  '{ldm,stm} <base>!, <lows>',
  'mov <a>, <base>; ldm <a>, <list with a>',
  'push <lows>; pop <same>',
  'b{eq,ne,cs,cc,mi,pl,vs,vc,hi,ls,ge,lt,gt,le} 1f; mvns <low>, <low>; 1:',
  'movs <a>, #<1..3>; 1: adds <base>, #4; subs <a>, #1; bne 1b',
  '{b,bl} 1f; udf #0; 1:',
  'adr <a>, 1f; adds <a>, #1; {bx,blx,mov pc <comma>} <a>; udf #0; .balign 4; 1:',
  'movs <a>, #2; add pc, <a>; udf #0; udf #0',
  'bl 1f; b 2f; 1: {bx lr,mov pc <comma> lr,push <lr>; pop <pc>}; udf #0; 2:',
  '{nop,sev,dmb,dsb,isb}',
  'msr apsr_nzcvq, <r>',
  'mrs <r>, {apsr,msp}',
  'cpsid i; mrs <r>, primask; cpsie i; mrs <r>, primask',
]

const LOGICAL = 'and,bic,orr,orn,eor'
const ARITHMETIC = 'add,adc,sub,sbc,rsb'
const SHIFTS = 'lsl #<0..31>,lsr #<1..32>,asr #<1..32>,ror #<1..31>,rrx'
const WIDTHS = 'ldr,ldrh,ldrb,ldrsh,ldrsb,str,strh,strb'

const ARMV7_M = [
  `{${LOGICAL},${ARITHMETIC}}{,s}.w <r>, <r>, <r>, {${SHIFTS}}`,
  `{${LOGICAL},${ARITHMETIC}}{,s}.w <r>, <r>, #<constant>`,
  `{mvn,mvns,tst,teq,cmp,cmn}.w <r>, <r>, {${SHIFTS}}`,
  `{mov.w,movs} <r>, <r>, {${SHIFTS}}`,
  '{mov,movs,mvn,mvns,tst,teq,cmp,cmn}.w <r>, #<constant>',
  '{addw,subw} <r>, {<r>,sp,pc}, #<0..4095>',
  '{movw,movt} <r>, #<0..65535>',
  '{lsl,lsr,asr,ror}{,s}.w <r>, <r>, {<r>,<index>}',
  '{sbfx,ubfx,bfi} <r>, <r>, <field>',
  'bfc <r>, <field>',
  'ssat <r>, #<1..32>, <r>, {lsl #<0..31>,asr #<1..31>}',
  'usat <r>, #<0..31>, <r>, {lsl #<0..31>,asr #<1..31>}',
  '{clz,rbit,rev.w,rev16.w,revsh.w} <r>, <r>',
  '{s,u}xt{b,h}.w <r>, <r>, ror #<0..3*8>',
  '{mul,sdiv,udiv} <r>, <r>, {<r>,<index>}',
  '{mla,mls} <r>, <r>, <r>, <r>',
  '{smull,umull,smlal,umlal} <two>, <r>, <r>',
  `{${WIDTHS}}.w <r>, [<base>, {#<0..4095>,#-<1..255>,<index> <comma> lsl #<0..3>}]`,
  `{${WIDTHS}} <r>, {[<base> <comma> #<-63..63*4>]!,[<base>] <comma> #<-63..63*4>}`,
  `{${WIDTHS}}t <r>, [<base>, #<0..255>]`,
  'b 2f; 1: .word <word>; 2: {ldr,ldrh,ldrb,ldrsh,ldrsb}.w <r>, 1b',
  'b 2f; .balign 4; 1: .word <word>, <word>; 2: ldrd <two>, 1b',
  '{ldrd,strd} <two>, {[<base> <comma> #<-255..255*4>]<!>,[<base>] <comma> #<-63..63*4>}',
  '{ldm,stm}{ia,db}.w <base>{,!}, <list>',
  'push.w <list>; pop.w <same>',
  'ldrex <r>, [<base>, #<0..255*4>]; strex <two>, [<base>, #<same>]',
  'ldrexh <r>, [<base>]; strexh <two>, [<base>]',
  'ldrexb <r>, [<base>]; {clrex,nop}; strexb <two>, [<base>]',
  '{pld,pli} [<base>, #<0..255>]',
  '{cbz,cbnz} <low>, 1f; mvns <low>, <low>; 1:',
  'b{<cc>,}.w 1f; mvns <low>, <low>; 1:',
  'it <cc>; {b,bl}<same> 1f; mvns <low>, <low>; 1:',
  'bl 1f; b 2f; 1: it <cc>; bx<same> lr; mvns <low>, <low>; bx lr; 2:',
  'bl 1f; b 2f; 1: push <lr>; it <cc>; pop<same> <pc>; ldr pc, [sp], #4; 2:',
  'and <a>, <a>, #1; tbb [pc, <a>]; .byte 1, 2; mvns <low>, <low>',
  'and <a>, <a>, #1; tbh [pc, <a>, lsl #1]; .short 3, 2; mvns <low>, <low>',
  'nop.w',
]

const DSP = [
  '{s,q,sh,u,uq,uh}{add8,add16,asx,sub8,sub16,sax} <r>, <r>, <r>',
  '{qadd,qsub,qdadd,qdsub,sel,usad8} <r>, <r>, <r>',
  '{smulbb,smulbt,smultb,smultt,smulwb,smulwt,smmul,smmulr} <r>, <r>, <r>',
  '{smuad,smusd}{,x} <r>, <r>, <r>',
  '{smlabb,smlabt,smlatb,smlatt,smlawb,smlawt,usada8} <r>, <r>, <r>, <r>',
  '{smlad,smlsd}{,x} <r>, <r>, <r>, <r>',
  '{smmla,smmls}{,r} <r>, <r>, <r>, <r>',
  '{smlalbb,smlalbt,smlaltb,smlaltt,smlald,smlaldx,smlsld,smlsldx,umaal} <two>, <r>, <r>',
  'pkhbt <r>, <r>, <r>, lsl #{<0..15>,16,<17..31>}',
  'pkhtb <r>, <r>, <r>, asr #{<1..15>,16,<17..31>,32}',
  '{s,u}xta{b,h,b16} <r>, <r>, <r>, ror #<0..3*8>',
  '{s,u}xtb16 <r>, <r>, ror #<0..3*8>',
  'ssat16 <r>, #<1..16>, <r>',
  'usat16 <r>, #<0..15>, <r>',
  'msr apsr_{g,nzcvqg}, <r>',
]

const FPU = [
  'vmov {<s> <comma> <r>,<r> <comma> <s>,<s> <comma> <s>}',
  'vmov {<two s> <comma> <r> <comma> <r>,<two> <comma> <two s>}',
  'vmov {<d> <comma> <r> <comma> <r>,<two> <comma> <d>}',
  '.fpu vfpv4; vmov.32 {<d>[<0..1>] <comma> <r>,<r> <comma> <d>[<0..1>]}',
  'vmov.f32 <s>, #{,-}{0.125,1.0,1.9375,31.0}',
  '{vldr,vstr} {<s>,<d>}, [<base>, #<-255..255*4>]',
  'b 2f; .balign 4; 1: .word <word>, <word>; 2: vldr {<s>,<d>}, 1b',
  '{vldm,vstm}{ia <base>,ia <base>!,db <base>!}, {<s list>,<d list>}',
  'vpush {<s list>,<d list>}; vpop <same>',
  'and <a>, <r>, #0xF0000000; vmsr fpscr, <a>; vmrs {APSR_nzcv,<r>}, fpscr',
  '{vadd,vsub,vmul,vnmul,vdiv,vmla,vmls,vnmla,vnmls,vfma,vfms,vfnma,vfnms}.f32 <s>, <s>, <s>',
  '{vabs,vneg,vsqrt}.f32 <s>, <s>',
  'vcmp{,e}.f32 <s>, {<s>,#0}; vmrs APSR_nzcv, fpscr',
  '{vcvt.f32.s32,vcvt.f32.u32,vcvt.s32.f32,vcvt.u32.f32,vcvtr.s32.f32,vcvtr.u32.f32} <s>, <s>',
  'vcvt.{f32.s32,f32.u32,s32.f32,u32.f32} s<0..31>, s<same>, #<1..32>',
  'vcvt.{f32.s16,f32.u16,s16.f32,u16.f32} s<0..31>, s<same>, #<1..16>',
]

function expand(template) {
  const choice = /\{(.*?)\}/.exec(template)
  if (!choice) return [template]
  return choice[1].split(',').flatMap((one) => expand(template.replace(choice[0], one)))
}

export const FORMS = {
  m0: ARMV6_M.flatMap(expand),
  m4: [...ARMV6_M, ...ARMV7_M, ...DSP, ...FPU].flatMap(expand),
}
