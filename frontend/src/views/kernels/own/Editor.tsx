/** CodeMirror, with each line's cycles in the margin. Import this lazily. */
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { bracketMatching, StreamLanguage, syntaxHighlighting } from '@codemirror/language'
import { c } from '@codemirror/legacy-modes/mode/clike'
import { gasArm } from '@codemirror/legacy-modes/mode/gas'
import { lintGutter, setDiagnostics } from '@codemirror/lint'
import { EditorState, RangeSet, StateEffect, StateField, type Text } from '@codemirror/state'
import {
  EditorView,
  GutterMarker,
  gutter,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from '@codemirror/view'
import { classHighlighter } from '@lezer/highlight'
import { type ReactElement, useEffect, useRef } from 'react'
import { grouped } from '#host/peers/describe.ts'
import { percent } from '../../../ui/numbers.ts'
import type { TextFile } from './draft.ts'
import type { Notes } from './notes.ts'

class CycleCount extends GutterMarker {
  constructor(
    private readonly cycles: number,
    private readonly most: number,
  ) {
    super()
  }

  override toDOM(): Node {
    const count = document.createElement('div')
    count.textContent = grouped(this.cycles)
    count.style.backgroundSize = percent(this.cycles / this.most, 1)
    return count
  }
}

const setCounts = StateEffect.define<RangeSet<GutterMarker>>()
const counts = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (markers, { effects, changes }) =>
    effects.find((effect) => effect.is(setCounts))?.value ?? markers.map(changes),
  provide: (field) =>
    gutter({ class: 'kernels-counts', markers: ({ state }) => state.field(field) }),
})

const lineOf = (text: Text, line: number | null) =>
  text.line(Math.min(Math.max(1, line ?? 1), text.lines))

function show(view: EditorView, { messages, cycles }: Notes): void {
  const { doc } = view.state
  const most = Math.max(...cycles.values())
  const markers = [...cycles].map(([line, spent]) =>
    new CycleCount(spent, most).range(lineOf(doc, line).from),
  )
  const diagnostics = messages.map(({ line, severity, message }) => {
    const { from, to, text } = lineOf(doc, line)
    return { from: from + text.length - text.trimStart().length, to, severity, message }
  })
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: setCounts.of(RangeSet.of(markers, true)),
  })
}

interface Props {
  file: TextFile
  /** Undefined while the text is ahead of them; the last ones then move with their lines. */
  notes: Notes | undefined
  /** A new object moves the cursor to its line. */
  cursor: { line: number } | undefined
  onChange(name: string, text: string): void
}

export default function Editor({
  file: { name, text },
  notes,
  cursor,
  onChange,
}: Props): ReactElement {
  const frame = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)
  const typed = useRef<string>(null)

  useEffect(() => {
    const editor = new EditorView({ parent: frame.current ?? undefined })
    view.current = editor
    typed.current = null
    return () => editor.destroy()
  }, [])

  // Text that was not typed here is another file, with a history of its own.

  useEffect(() => {
    if (typed.current === `${name}\n${text}`) return
    typed.current = `${name}\n${text}`
    const extensions = [
      [lineNumbers(), counts, lintGutter(), history(), bracketMatching(), highlightActiveLine()],
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(/\.[ch]$/i.test(name) ? c : gasArm),
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ 'aria-label': `Text of ${name}`, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return
        typed.current = `${name}\n${state.doc}`
        onChange(name, String(state.doc))
      }),
    ]
    view.current?.setState(EditorState.create({ doc: text, extensions }))
  }, [name, text, onChange])

  useEffect(() => {
    if (view.current && notes) show(view.current, notes)
  }, [notes])

  useEffect(() => {
    if (!view.current || !cursor) return
    const { from } = lineOf(view.current.state.doc, cursor.line)
    view.current.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: 'center' }),
    })
    view.current.focus()
  }, [cursor])

  return <div ref={frame} className="kernels-editor" />
}
