/** Stands for `node:fs` in the bundle. Capstone's loader asks for it, but only under Node. */
export {}
