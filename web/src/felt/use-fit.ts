import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** What the felt gives up, one thing after another (see fit.css), and the scale of its cards from then on. */
const STEPS: [saving: string, scale: number][] = [
  ['', 1],
  ['decor', 1],
  ['', 0.85],
  ['space', 0.85],
  ['', 0.7],
  ['', 0.5],
  ['words', 0.7],
  ['', 0.5],
  ['stakes', 0.5],
  ['names', 0.5],
  ['losses', 0.5],
  ['scroll', 0.5],
];

/** By offsets, which a card that is still flying in does not change. */
function liesWithinParent(part: HTMLElement): boolean {
  const { offsetParent: parent, offsetLeft, offsetTop, offsetWidth, offsetHeight } = part;
  if (!parent) return true;
  const right = offsetLeft + offsetWidth - parent.clientWidth;
  const bottom = offsetTop + offsetHeight - parent.clientHeight;
  // Offsets are rounded.
  return Math.max(-offsetLeft, -offsetTop, right, bottom) <= 1;
}

function fit(felt: HTMLElement): void {
  const seats = felt.querySelector('.seats')!;
  const { scrollTop } = seats;
  const parts = [...felt.querySelectorAll<HTMLElement>('.felt-head > *, .seat, .seat-hands, .place')];
  felt.dataset.saves = '';
  for (const [saving, scale] of STEPS) {
    if (saving) felt.dataset.saves += ` ${saving}`;
    felt.style.setProperty('--card-scale', `${scale}`);
    if (parts.every(liesWithinParent)) break;
  }
  seats.scrollTop = scrollTop;
}

/** Gives the felt the roomiest layout in which all shows. That depends on texts and fonts, so it is measured. */
export function useFit(): RefObject<HTMLDivElement | null> {
  const felt = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => fit(felt.current!));
  useLayoutEffect(() => {
    const element = felt.current!;
    const refit = (): void => fit(element);
    // The notes on the felt are drawn by themselves. A frame later, since fitting may resize what is observed.
    const changes = new MutationObserver(refit);
    let frame = 0;
    const sizes = new ResizeObserver(() => (frame = requestAnimationFrame(refit)));
    changes.observe(element.querySelector('.felt-head')!, { subtree: true, childList: true });
    sizes.observe(element);
    return () => {
      changes.disconnect();
      sizes.disconnect();
      cancelAnimationFrame(frame);
    };
  }, []);
  return felt;
}
