// Long diffs stay quick because only what is near the view is drawn. Parts keep their place in the flow, unlike the rows
// of a virtual list, so they can nest, headers can stick, and the browser holds the view still when one above it grows.
import { type ComponentProps, type ReactNode, useCallback, useState } from 'react'

type Listener = (entry: Pick<IntersectionObserverEntry, 'isIntersecting' | 'boundingClientRect'>) => void

const listeners = new WeakMap<Element, Listener>()
const observers = new WeakMap<Element, IntersectionObserver>()

function observerOf(root: Element): IntersectionObserver {
  const observer =
    observers.get(root) ??
    new IntersectionObserver((entries) => entries.forEach((entry) => listeners.get(entry.target)?.(entry)), {
      root,
      rootMargin: '600px 0px',
    })
  observers.set(root, observer)
  return observer
}

/** For one that has just been scrolled to, of which its observer would hear only after the next frame. */
export function drawNow(nearView: Element): void {
  listeners.get(nearView)?.({ isIntersecting: true, boundingClientRect: nearView.getBoundingClientRect() })
}

interface NearViewProps extends ComponentProps<'div'> {
  /** Its height in pixels until it has been drawn. */
  estimate: number
  startsNear?: boolean
}

/** Must be inside an element marked `data-scroller`. */
export function NearView({ estimate, startsNear = false, children, ...props }: NearViewProps): ReactNode {
  const [isNear, setIsNear] = useState(startsNear)
  const [height, setHeight] = useState(estimate)
  const watch = useCallback((element: HTMLDivElement) => {
    const observer = observerOf(element.closest('[data-scroller]') ?? document.body)
    listeners.set(element, ({ isIntersecting, boundingClientRect }) => {
      setIsNear(isIntersecting || element.contains(document.activeElement))
      if (element.hasChildNodes()) setHeight(boundingClientRect.height)
    })
    observer.observe(element)
    return () => observer.unobserve(element)
  }, [])
  return (
    <div {...props} ref={watch} style={isNear ? undefined : { height }}>
      {isNear && children}
    </div>
  )
}
