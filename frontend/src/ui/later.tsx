import { type ComponentType, type ReactElement, useEffect } from 'react'
import { create } from 'zustand'
import { complain } from '../state/notice.ts'

export type Later<Props> = ComponentType<Props> & { preload(): Promise<void> }

/** A component that loads on first use. React's own `lazy` holds its fallback for 300 ms. */
export function later<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  placeholder: ReactElement = <span aria-busy />,
): Later<Props> {
  const useLoaded = create<{ Loaded?: ComponentType<Props> }>(() => ({}))
  const preload = async (): Promise<void> => useLoaded.setState({ Loaded: (await load()).default })

  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it runs once, in a module
  function Component(props: Props): ReactElement {
    const Loaded = useLoaded((state) => state.Loaded)
    useEffect(() => {
      preload().catch(() => complain('A part of the page would not load. Is the server running?'))
    }, [])
    return Loaded ? <Loaded {...props} /> : placeholder
  }
  return Object.assign(Component, { preload })
}
