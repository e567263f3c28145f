import { expose } from 'comlink'
import { Lab } from './lab.ts'

const lab = new Lab()
lab.warmUp()
expose(lab)
