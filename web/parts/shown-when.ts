import { type RefObject, useEffect, useRef } from "react";

/** Brings an element into view when a link makes it the chosen one. */
export function useShownWhen<Element extends HTMLElement>(isChosen: boolean): RefObject<Element | null> {
  const element = useRef<Element>(null);
  useEffect(() => {
    if (!isChosen) return;
    element.current?.scrollIntoView({ block: "nearest" });
    element.current?.querySelector<HTMLElement>("[data-row]")?.focus({ preventScroll: true });
  }, [isChosen]);
  return element;
}
