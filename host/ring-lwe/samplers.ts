/** The stages of the Knuth-Yao sampler, and their entries in the catalogue. */
import type { Sampler } from '../samplers/catalogue.ts'
import { noiseOf, type ParameterSet, SETS } from './sets.ts'

/** In the order of knuth_yao_stage. Each keeps the ideas of those before it. */
export const STAGES = [
  {
    name: 'scan',
    title: 'Bit scanning',
    idea: 'At each level it looks at every row of the matrix, and each sample spends a whole random word.',
  },
  {
    name: 'trimmed',
    title: 'Trimmed words',
    idea: 'It leaves out the words of the matrix that hold only zeros.',
  },
  {
    name: 'clz',
    title: 'Skipping with clz',
    idea: 'It jumps from each 1 in a column to the next, by counting leading zeros.',
  },
  {
    name: 'pool',
    title: 'Bit pool',
    idea: 'It keeps the unused bits of a random word for the next sample.',
  },
  {
    name: 'tables',
    title: 'Lookup tables',
    idea: 'One table stands for levels 1 to 8, and another for levels 9 to 13.',
  },
  {
    name: 'bytes',
    title: 'Signed bytes',
    idea: 'One random byte looks up seven levels and the sign together. Encryption uses this stage.',
  },
] as const

export type Stage = (typeof STAGES)[number]
export type StageName = Stage['name']

/** The last stage has the plain name. */
export function knuthYao(set: ParameterSet, stage: Stage): Sampler {
  const isLast = stage === STAGES.at(-1)
  return {
    name: `knuth-yao-${set.name}${isLast ? '' : `-${stage.name}`}`,
    title: `Knuth-Yao ${set.title}${isLast ? '' : `, ${stage.title.toLowerCase()}`} (leaks)`,
    story: `An exhibit: the Gaussian noise of Ring-LWE encryption, by a walk down a tree whose time depends on the sample. ${stage.idea}`,
    entry: 'knuth-yao',
    parameter: 10 * set.number + STAGES.indexOf(stage),
    stream: 'ChaCha20',
    exact: () => noiseOf(set),
  }
}

export const KNUTH_YAO_SAMPLERS: readonly Sampler[] = SETS.flatMap((set) =>
  STAGES.toReversed().map((stage) => knuthYao(set, stage)),
)
