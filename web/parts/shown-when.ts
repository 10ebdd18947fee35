import { type RefObject, useEffect, useRef } from "react";
import { REVISIT } from "../router.tsx";

/** Brings an element into view when a link makes it the chosen one. */
export function useShownWhen<Element extends HTMLElement>(isChosen: boolean): RefObject<Element | null> {
  const element = useRef<Element>(null);
  useEffect(() => {
    if (!isChosen) return;
    function show(): void {
      element.current?.scrollIntoView({ block: "nearest" });
      element.current?.querySelector<HTMLElement>("[data-row]")?.focus({ preventScroll: true });
    }
    show();
    addEventListener(REVISIT, show);
    return () => removeEventListener(REVISIT, show);
  }, [isChosen]);
  return element;
}
