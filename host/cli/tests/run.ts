/** The built command line, run as a user runs it. */
import { execFile } from 'node:child_process'
import { resolve } from 'node:path'
import { expect } from 'vitest'

const PROGRAM = resolve('build/hopescope.js')

export const hopescope = (words, options = {}) =>
  new Promise((done) => {
    execFile('node', [PROGRAM, ...words], { maxBuffer: 1e8, ...options }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    )
  })

/** What a successful command prints with --json. */
export async function json(words, options) {
  const { status, stdout, stderr } = await hopescope([...words, '--json'], options)
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  return JSON.parse(stdout)
}

/** Expects a failure, with one or two lines that contain `cause`, and nothing else. */
export async function expectRefusal(words, cause, options) {
  const { status, stdout, stderr } = await hopescope([...words, '--json'], options)
  expect(stderr).toMatch(cause)
  expect(stderr).toMatch(/^error: .+\n(.+\n)?$/)
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
}
