import { useEffect } from 'preact/hooks';

const TAKES_TYPING = 'input:not([type=checkbox], [type=radio], [type=range]), select, textarea';

/** A key presses the button that names it in `aria-keyshortcuts`, so it can do only what a click could. */
export function useShortcuts(enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    const press = (event: KeyboardEvent): void => {
      const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
      if (repeat || ctrlKey || metaKey || altKey) return;
      if (target instanceof Element && target.matches(TAKES_TYPING)) return;
      const button = [...document.querySelectorAll('button')].find(
        (candidate) => candidate.getAttribute('aria-keyshortcuts') === key.toUpperCase(),
      );
      if (!button) return;
      event.preventDefault();
      button.click();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [enabled]);
}
