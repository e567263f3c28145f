import { lazy, type ReactElement, Suspense, useEffect } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { messageOf } from '#host/errors.ts'
import { usePlace } from '../state/params.ts'
import { useRun } from '../state/run.ts'
import { Header } from './Header.tsx'
import { NoticeBar } from './NoticeBar.tsx'
import { RunBadges } from './RunBadges.tsx'
import { RunBar } from './RunBar.tsx'
import { VIEWS } from './views.ts'

const PAGES = new Map(VIEWS.map((view) => [view.path, { ...view, Page: lazy(view.load) }]))

export function App(): ReactElement | null {
  const view = PAGES.get(usePlace((place) => place.view))
  const snapshot = useRun((state) => state.snapshot)
  const hasRun = snapshot !== null

  // The view in sight loads while the first exchange runs; the others afterwards.
  useEffect(() => {
    for (const each of hasRun ? VIEWS : [view]) each?.load()
  }, [view, hasRun])

  if (!view) return null
  return (
    <>
      <title>{`${view.title} · HopeScope`}</title>
      <Header current={view.path} />
      <RunBar />
      <main>
        <NoticeBar />
        <div className="question">
          <h1>{view.question}</h1>
          {snapshot && <RunBadges snapshot={snapshot} />}
        </div>
        <ErrorBoundary
          resetKeys={[view, snapshot]}
          fallbackRender={({ error }) => (
            <p role="alert">This view could not be drawn: {messageOf(error)}</p>
          )}
        >
          <div className="view" key={view.path}>
            <Suspense>{snapshot && <view.Page snapshot={snapshot} />}</Suspense>
          </div>
        </ErrorBoundary>
      </main>
    </>
  )
}
